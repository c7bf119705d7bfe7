import { existsSync, readFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

export const STATE_FOLDER = ".workgate";
export const TEAM_SETTINGS_FILE = ".agent-project-settings.yml";
export const PERSONAL_SETTINGS_FILE = ".agent-settings.yml";

export interface ProjectRoot {
  /** The worktree's root. Outside git: the nearest folder that holds our files, else `cwd`. */
  root: string;
  cwd: string;
  git: boolean;
}

/** `from` and each folder above it, ending with `top` or the file system's root. */
export function foldersUpward(from: string, top?: string): string[] {
  const parent = dirname(from);
  return from === top || parent === from ? [from] : [from, ...foldersUpward(parent, top)];
}

/** From the root, with forward slashes. */
export function relativeFolder(root: string, folder: string): string {
  return relative(root, folder).split(sep).join("/");
}

/** The same, or `undefined` outside the root. Links are not followed. */
export function fromRoot(root: string, path: string): string | undefined {
  const inner = relativeFolder(root, path);
  return inner.split("/")[0] === ".." || isAbsolute(inner) ? undefined : inner;
}

export function isInside(root: string, path: string): boolean {
  return fromRoot(root, path) !== undefined;
}

/** The repository's own folder, if `folder` is a worktree's root. Sandboxes leave empty `.git` folders, which are none. */
export function gitFolderOf(folder: string): string | undefined {
  const own = join(folder, ".git");
  if (!existsSync(own)) return undefined;
  if (existsSync(join(own, "HEAD"))) return own;
  try {
    const named = /^gitdir: (.+)/.exec(readFileSync(own, "utf8"))?.[1];
    return named && existsSync(resolve(folder, named, "HEAD")) ? resolve(folder, named) : undefined;
  } catch {
    return undefined;
  }
}

/** Looks for `.git` itself, since asking git would cost the hook a process on every prompt. */
export function findProjectRoot(from: string): ProjectRoot {
  const cwd = resolve(from);
  const folders = foldersUpward(cwd);
  const worktree = folders.find((folder) => gitFolderOf(folder));
  if (worktree) return { root: worktree, cwd, git: true };

  // One run started in the home or the temporary folder must not make it the root of every project below it.
  const marks = [STATE_FOLDER, TEAM_SETTINGS_FILE, PERSONAL_SETTINGS_FILE];
  const aboveProjects = new Set([homedir(), tmpdir()].flatMap((folder) => foldersUpward(resolve(folder))));
  const marked = folders.find(
    (folder) => !aboveProjects.has(folder) && marks.some((mark) => existsSync(join(folder, mark))),
  );
  return { root: marked ?? cwd, cwd, git: false };
}
