import * as z from "zod";
import { isCode, isRunOutput } from "../../../resolvers/runners/test-files.js";
import type { Change, StartingTree } from "../../../resolvers/tree/starting-tree.js";
import { digest } from "../../../resolvers/tree/worktree.js";

const fingerprint = z.string().nullable();
export const byproductsSchema = z.array(z.object({ path: z.string(), was: fingerprint, left: fingerprint }));
/** What tests and checks wrote into the tree. A file counts as it `was` for as long as it stays as they `left` it. */
export type Byproducts = z.infer<typeof byproductsSchema>;

export interface TreeState {
  /** What evidence is tied to. Empty outside git, where one state cannot be told from another. */
  id: string;
  changes: Change[];
  /** With the by-products. */
  everything: Change[];
  conflicts: string[];
  /** Paths that commits from elsewhere changed. They count as the start. */
  pulled: string[];
  hasNewCommit: boolean;
}

export function readTreeState(start: StartingTree | undefined, known: Byproducts): TreeState {
  if (!start) return { id: "", changes: [], everything: [], conflicts: [], pulled: [], hasNewCommit: false };
  const { head, changes: everything, conflicts, pulled } = start.compare();
  const byproducts = new Map(known.map((entry) => [entry.path, entry]));
  const changes = everything
    .map((change) => {
      const byproduct = byproducts.get(change.path);
      return byproduct?.left === change.after ? { ...change, after: byproduct.was } : change;
    })
    .filter(({ before, after }) => before !== after);
  // What was pulled in can break the work as well as an edit can.
  const id = digest(pulled.length > 0 ? [changes, pulled.map((path) => start.fingerprint(path))] : changes);
  return { id, changes, everything, conflicts, pulled, hasNewCommit: head !== start.snapshot.head };
}

export function differences(before: Change[], after: Change[]): Byproducts {
  const found = new Map(before.map(({ path, before, after }) => [path, { path, was: after, left: before }]));
  for (const change of after) {
    const known = found.get(change.path);
    found.set(change.path, { path: change.path, was: known ? known.was : change.before, left: change.after });
  }
  return [...found.values()].filter(({ was, left }) => was !== left);
}

/**
 * Of what changed while a command ran, what the command wrote. Source that changes is an edit, unless it changes at
 * every run while the agent waits for us, which `isWatched` says.
 */
export function writtenByCommand(
  start: StartingTree,
  changed: Byproducts,
  changedLastTime: Byproducts,
  isWatched: boolean,
): Byproducts {
  const again = new Set(changedLastTime.map(({ path }) => path));
  return changed.filter(
    ({ path, was }) =>
      (!start.fingerprint(path) && (isRunOutput(path) || (was === null && !isCode(path) && isWatched))) ||
      (again.has(path) && (isWatched || !isCode(path))),
  );
}
