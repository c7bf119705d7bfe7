import { createHash } from "node:crypto";
import { existsSync, lstatSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { join } from "node:path";
import { type GitEnvironment, git } from "../git.js";
import { gitFolderOf, STATE_FOLDER } from "../project-root.js";
import { sha256 } from "../sha256.js";

export interface Worktree {
  root: string;
  env: GitEnvironment;
}

/** Installed or cached, and so nobody's work, even in a project that forgot to ignore them. */
const INSTALLED_FOLDERS = ["node_modules", ".venv", "venv"];
export const CACHE_FOLDERS = [STATE_FOLDER, "__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache"];
export const NOT_WORK = [
  ...INSTALLED_FOLDERS,
  ...CACHE_FOLDERS,
  ".phpunit.cache",
  ".phpunit.result.cache",
  ".DS_Store",
];

export function isWork(path: string): boolean {
  return !path.split("/").some((name) => NOT_WORK.includes(name));
}

export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

export const LINK_MODE = "120000";
export const EXECUTABLE_MODE = "100755";
export const SUBMODULE_MODE = "160000";
/** In place of a mode: the file is known by its size and date alone. */
export const STAMPED = "stamp";

/** What a path holds, as `mode:id` with git's own modes and ids. `null` is no file. */
export type Fingerprint = string | null;

export interface FileState {
  fingerprint: Fingerprint;
  content?: Buffer;
}

export function digest(value: unknown): string {
  return sha256(JSON.stringify(value)).slice(0, 16);
}

/** A second checkout of some repository, as hosts make inside the project for their agents. */
export function isLinkedWorktree(folder: string): boolean {
  const own = gitFolderOf(folder);
  return own !== undefined && existsSync(join(own, "commondir"));
}

/** The repository checked out at `path`, if there is one. */
export function submoduleAt({ root, env }: Worktree, path: string): Worktree | undefined {
  const inner = join(root, path);
  return gitFolderOf(inner) && !isLinkedWorktree(inner) ? { root: inner, env } : undefined;
}

export function commitNamed({ root, env }: Worktree, name: string): string | null {
  return git(root, ["rev-parse", "-q", "--verify", `${name}^{commit}`], env)?.trim() ?? null;
}

function folderFingerprint(tree: Worktree, path: string): Fingerprint {
  const inner = submoduleAt(tree, path);
  return inner ? `${SUBMODULE_MODE}:${commitNamed(inner, "HEAD")}` : null;
}

export function fingerprintOf(mode: string, content: Buffer): string {
  return `${mode}:${createHash("sha1").update(`blob ${content.length}\0`).update(content).digest("hex")}`;
}

export function readIfThere(file: string): string | undefined {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return undefined;
  }
}

function contentOf(file: string, stats: Stats): Buffer | undefined {
  try {
    if (stats.isSymbolicLink()) return readlinkSync(file, "buffer");
    return stats.isFile() ? readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}

/** A file of `limit` bytes or more is not opened. */
export function readFileState(tree: Worktree, path: string, limit: number): FileState {
  const file = join(tree.root, path);
  const stats = statOf(file);
  if (!stats) return { fingerprint: null };
  if (stats.isDirectory()) return { fingerprint: folderFingerprint(tree, path) };
  const content = stats.size < limit ? contentOf(file, stats) : undefined;
  if (!content) return { fingerprint: `${STAMPED}:${stats.size}@${stats.mtimeMs}` };
  const mode = stats.isSymbolicLink() ? LINK_MODE : stats.mode & 0o100 ? EXECUTABLE_MODE : "100644";
  return { fingerprint: fingerprintOf(mode, content), content };
}
