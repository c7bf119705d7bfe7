import { createHash } from "node:crypto";
import { lstatSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { join } from "node:path";
import { entriesOf, type GitEnvironment, git } from "../git.js";
import { STATE_FOLDER } from "../project-root.js";
import { sha256 } from "../sha256.js";

export interface Worktree {
  root: string;
  env: GitEnvironment;
}

/** Installed or cached, and so nobody's work, even in a project that forgot to ignore them. */
export const INSTALLED_FOLDERS = ["node_modules", ".venv", "venv"];
export const CACHE_FOLDERS = [STATE_FOLDER, "__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache"];
const NOT_WORK = [...INSTALLED_FOLDERS, ...CACHE_FOLDERS, ".phpunit.cache", ".phpunit.result.cache", ".DS_Store"];

export function isWork(path: string): boolean {
  return !path.split("/").some((name) => NOT_WORK.includes(name));
}

export interface TreeStatus {
  /** `null` before the first commit. */
  head: string | null;
  /** Whatever may differ from that commit, tracked files first. */
  paths: string[];
}

/** The fields that come before the path, by kind of entry. */
const FIELDS: Record<string, number> = { "1": 8, u: 10 };
/** More would not fit on a command line. */
const MOST_PATHSPECS = 100;

/** A repository inside this one is listed with a closing slash, and is its own affair. */
function filesUnder({ root, env }: Worktree, folders: string[]): string[] {
  if (folders.length === 0) return [];
  const excludes = NOT_WORK.map((name) => `--exclude=${name}`);
  const within = folders.length <= MOST_PATHSPECS ? folders : [];
  const args = [
    "--literal-pathspecs",
    "ls-files",
    "-z",
    "--others",
    "--exclude-standard",
    ...excludes,
    "--",
    ...within,
  ];
  return entriesOf(git(root, args, env) ?? "").filter((path) => !path.endsWith("/"));
}

/** One `git status`, and one listing more if there are untracked folders. `undefined` when git cannot tell. */
export function readStatus(tree: Worktree): TreeStatus | undefined {
  const flags = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=normal"];
  const output = git(tree.root, ["status", ...flags], tree.env);
  if (output === undefined) return undefined;
  const entries = entriesOf(output);
  const tracked = entries.flatMap((entry) => {
    const fields = FIELDS[entry.charAt(0)];
    return fields ? [entry.split(" ").slice(fields).join(" ")] : [];
  });
  const untracked = entries.flatMap((entry) => (entry.startsWith("? ") ? [entry.slice(2)] : [])).filter(isWork);
  const folders = untracked.filter((path) => path.endsWith("/"));
  const files = untracked.filter((path) => !path.endsWith("/"));
  const head = entries.map((entry) => /^# branch\.oid (\w+)$/.exec(entry)?.[1]).find(Boolean) ?? null;
  return { head, paths: [...new Set([...tracked, ...files, ...filesUnder(tree, folders)])] };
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

function submoduleFingerprint({ root, env }: Worktree, path: string): Fingerprint {
  const inner = { root: join(root, path), env };
  const status = statOf(join(inner.root, ".git")) && readStatus(inner);
  if (!status) return null;
  const edits = status.paths.map((edited) => [edited, readFileState(inner, edited, 0).fingerprint]);
  return `${SUBMODULE_MODE}:${status.head}${edits.length > 0 ? `+${digest(edits)}` : ""}`;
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
  if (stats.isDirectory()) return { fingerprint: submoduleFingerprint(tree, path) };
  const content = stats.size < limit ? contentOf(file, stats) : undefined;
  if (!content) return { fingerprint: `${STAMPED}:${stats.size}@${stats.mtimeMs}` };
  const mode = stats.isSymbolicLink() ? LINK_MODE : stats.mode & 0o100 ? EXECUTABLE_MODE : "100644";
  const id = createHash("sha1").update(`blob ${content.length}\0`).update(content).digest("hex");
  return { fingerprint: `${mode}:${id}`, content };
}
