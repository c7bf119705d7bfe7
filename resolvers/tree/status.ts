import { readFileSync } from "node:fs";
import { join } from "node:path";
import { entriesOf, git } from "../git.js";
import { gitFolderOf } from "../project-root.js";
import { isWork, NOT_WORK, statOf, submoduleAt, type Worktree } from "./worktree.js";

interface TreeStatus {
  /** `null` before the first commit. */
  head: string | null;
  /** Whatever may differ from that commit, tracked files first. A submodule's files are listed by their own paths. */
  paths: string[];
  unmerged: string[];
}

/** The fields that come before the path, by kind of entry. */
const FIELDS: Record<string, number> = { "1": 8, u: 10 };
/** More would not fit on a command line. */
const MOST_PATHSPECS = 100;

/** Files that git neither tracks nor ignores. A repository among them is listed with a closing slash, and is its own affair. */
export function untrackedFiles({ root, env }: Worktree, folders: string[] = []): string[] {
  const options = ["-z", "--others", "--exclude-standard", ...NOT_WORK.map((name) => `--exclude=${name}`)];
  const within = folders.length <= MOST_PATHSPECS ? folders : [];
  const listing = git(root, ["--literal-pathspecs", "ls-files", ...options, "--", ...within], env);
  return entriesOf(listing ?? "").filter((path) => !path.endsWith("/"));
}

/**
 * No entry is marked skip-worktree (which needs an index of version 3) or assume-unchanged (the top bit of its flags).
 * Reading the index here spares nearly every `work` a call of git.
 */
function isPlainIndex(root: string): boolean {
  try {
    const index = readFileSync(join(gitFolderOf(root) ?? root, "index"));
    if (index.readUInt32BE(4) !== 2) return false;
    let offset = 12;
    for (let left = index.readUInt32BE(8); left > 0; left -= 1) {
      const flags = index.readUInt16BE(offset + 60);
      const length = flags & 0xfff;
      if (flags & 0x8000 || index.indexOf(0, offset + 62) !== offset + 62 + length) return false;
      offset += (length + 70) & ~7;
    }
    return index.toString("latin1", offset, offset + 4) !== "link";
  } catch {
    return false;
  }
}

/** Files that git was told not to look at, but for those that a sparse checkout leaves out. */
function unwatchedFiles({ root, env }: Worktree): string[] {
  if (isPlainIndex(root)) return [];
  return entriesOf(git(root, ["ls-files", "-z", "-v"], env) ?? "")
    .filter((entry) => /^h/.test(entry) || (/^s/i.test(entry) && statOf(join(root, entry.slice(2)))))
    .map((entry) => entry.slice(2));
}

/** How a submodule's files differ from the commit that its parent has recorded, if git can tell. */
function submoduleStatus(tree: Worktree, path: string, recorded: string): Omit<TreeStatus, "head"> | undefined {
  const inner = submoduleAt(tree, path);
  const status = inner && readStatus(inner);
  if (!status?.head) return undefined;
  const listing = /^0+$/.test(recorded)
    ? ["ls-files", "-z"]
    : ["diff-tree", "-r", "-z", "--name-only", recorded, status.head];
  const moved = recorded === status.head ? "" : git(join(tree.root, path), listing, tree.env);
  if (moved === undefined) return undefined;
  const outer = (paths: string[]): string[] => paths.map((file) => `${path}/${file}`);
  return { paths: outer([...status.paths, ...entriesOf(moved)]), unmerged: outer(status.unmerged) };
}

/** One `git status`, and more only for untracked folders, submodules and unwatched files. `undefined` when git cannot tell. */
export function readStatus(tree: Worktree): TreeStatus | undefined {
  const flags = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=normal"];
  const output = git(tree.root, ["status", ...flags, "--ignore-submodules=none"], tree.env);
  if (output === undefined) return undefined;
  const entries = entriesOf(output);
  const tracked = entries.flatMap((entry) => {
    const count = FIELDS[entry.charAt(0)];
    if (!count) return [];
    const fields = entry.split(" ");
    const path = fields.slice(count).join(" ");
    if (fields[0] === "u") return { paths: [path], unmerged: [path] };
    const inner = fields[2]?.startsWith("S") && submoduleStatus(tree, path, fields[6] ?? "");
    return inner || { paths: [path], unmerged: [] };
  });
  const untracked = entries.flatMap((entry) => (entry.startsWith("? ") ? [entry.slice(2)] : [])).filter(isWork);
  const folders = untracked.filter((path) => path.endsWith("/"));
  const paths = new Set([
    ...tracked.flatMap(({ paths }) => paths),
    ...unwatchedFiles(tree),
    ...untracked.filter((path) => !path.endsWith("/")),
    ...(folders.length > 0 ? untrackedFiles(tree, folders) : []),
  ]);
  const head = entries.map((entry) => /^# branch\.oid (\w+)$/.exec(entry)?.[1]).find(Boolean) ?? null;
  return { head, paths: [...paths], unmerged: tracked.flatMap(({ unmerged }) => unmerged) };
}
