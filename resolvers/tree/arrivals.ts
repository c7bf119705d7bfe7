import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { git } from "../git.js";
import { gitFolderOf } from "../project-root.js";
import { reflogFile, type Snapshot } from "./snapshot.js";
import { commitNamed, type Worktree } from "./worktree.js";

/** What differs between these commits came from elsewhere. `null` is the empty tree. */
export interface Arrival {
  from: string | null;
  to: string;
}

interface Move {
  commit: string;
  action: string;
}

const MOST_MOVES = 2000;
/** Reflog entries that move to a commit which was there already. Any other entry made its commit in this worktree. */
const MAKES_NO_COMMIT =
  /^(?:checkout|reset|clone|Branch): |^initial pull|^(?:merge|pull|rebase)\b[^(]*(?:: [Ff]ast-forward(?:$| \()|\((?:start|finish|abort|reset)\): )/;

/** By the reflog's length, since its dates cannot order what happened in one second. `undefined` when it was rewritten. */
function countOfMoves(tree: Worktree, { head, reflog }: Snapshot): number | undefined {
  const file = reflogFile(tree);
  if (reflog === undefined || !existsSync(file)) return undefined;
  const added = readFileSync(file).subarray(reflog).toString();
  return added.startsWith(head ?? "0000000") ? added.split("\n").length - 1 : undefined;
}

/** How HEAD has moved since the snapshot, in order. */
function movesSince(tree: Worktree, snapshot: Snapshot): Move[] {
  const count = countOfMoves(tree, snapshot);
  const options = [`-${count ?? MOST_MOVES}`, "--no-show-signature", "--date=unix", "--format=%H %gd %gs"];
  const log = git(tree.root, ["log", "-g", ...options, "HEAD", "--"], tree.env) ?? "";
  return [...log.matchAll(/^(\w+) \S*\{(\d+)\} (.*)$/gm)]
    .filter(([, , seconds]) => count !== undefined || Number(seconds) >= Math.floor(snapshot.at / 1000))
    .map(([, commit = "", , action = ""]) => ({ commit, action }))
    .reverse();
}

/** The commit that the present branch's work began from: the snapshot's, unless another branch was checked out. */
function baseAfter(moves: Move[], start: string | null): string | null {
  const bases = new Map([[start, start]]);
  let base = start;
  for (const { commit, action } of moves) {
    if (action.startsWith("checkout: ")) base = bases.has(commit) ? (bases.get(commit) ?? null) : commit;
    bases.set(commit, base);
  }
  return base;
}

/** The other side of a merge that is not committed yet. */
export function mergeHead(tree: Worktree): string | null {
  return existsSync(join(gitFolderOf(tree.root) ?? tree.root, "MERGE_HEAD")) ? commitNamed(tree, "MERGE_HEAD") : null;
}

/**
 * What was pulled, merged, rebased in or checked out since the snapshot, oldest first. The reflog tells which commits
 * were made here: authors and remote branches cannot, since an agent commits as the user, and pushes.
 */
export function arrivalsSince(tree: Worktree, snapshot: Snapshot, heads: [string, ...string[]]): Arrival[] {
  const moves = movesSince(tree, snapshot);
  // Without a reflog nothing tells a pull from a commit.
  if (moves.length === 0 && heads[0] !== snapshot.head) return [];
  const base = baseAfter(moves, snapshot.head);
  const listing = git(
    tree.root,
    ["rev-list", "--topo-order", "--reverse", "--parents", ...heads, ...(base ? [`^${base}`] : []), "--"],
    tree.env,
  );
  const lines = (listing?.match(/.+/g) ?? []).map((line) => line.split(" "));
  const parents = new Map(lines.map(([commit = "", ...rest]) => [commit, rest]));
  const own = new Set(moves.filter(({ action }) => !MAKES_NO_COMMIT.test(action)).map(({ commit }) => commit));
  const joined = new Set([...heads, ...[...own].flatMap((commit) => parents.get(commit) ?? [])]);
  const waiting = new Set([...parents.keys()].filter((commit) => !own.has(commit)));

  const arrivals: Arrival[] = base && base !== snapshot.head ? [{ from: snapshot.head, to: base }] : [];
  for (const to of [...waiting].filter((commit) => joined.has(commit))) {
    const reached = new Set([to]);
    const known: string[] = [];
    for (const commit of reached) {
      if (waiting.delete(commit)) for (const parent of parents.get(commit) ?? []) reached.add(parent);
      else known.push(commit);
    }
    const from = known.length > 1 ? git(tree.root, ["merge-base", to, ...known], tree.env)?.trim() : known[0];
    arrivals.push({ from: from ?? null, to });
  }
  return arrivals;
}
