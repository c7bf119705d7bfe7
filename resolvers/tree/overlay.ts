import { mkdirSync, readdirSync, rmdirSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Mirror, relocated } from "./mirror.js";
import type { StartingTree } from "./starting-tree.js";
import { EXECUTABLE_MODE, LINK_MODE, statOf } from "./worktree.js";

export interface OverlayFile {
  mode: string;
  content: Buffer | string;
}

/** Files to put in place of the present ones. `null` removes one. */
export type Overlay = Map<string, OverlayFile | null>;

/** These paths as they were at the start. One whose content was not kept is left out, and a copy names it among its doubts. */
export function startingFiles(start: StartingTree, paths: string[]): Overlay {
  const overlay: Overlay = new Map();
  for (const path of paths) {
    const [mode] = start.fingerprint(path)?.split(":") ?? [];
    const content = start.content(path);
    if (mode === undefined) overlay.set(path, null);
    else if (content) overlay.set(path, { mode, content });
  }
  return overlay;
}

/** The outermost of a path's parents that is there and is no folder. Nothing is written through it: a link may lead out of the copy. */
function obstacleTo(root: string, path: string): string | undefined {
  const parent = dirname(path);
  if (parent === ".") return undefined;
  return obstacleTo(root, parent) ?? (statOf(join(root, parent))?.isDirectory() === false ? parent : undefined);
}

/** As in git, a folder goes with its last file. */
export function removeFromCopy({ root }: Mirror, path: string): void {
  if (obstacleTo(root, path) || !statOf(join(root, path))) return;
  rmSync(join(root, path), { recursive: true, force: true });
  for (
    let parent = dirname(path);
    parent !== "." && readdirSync(join(root, parent)).length === 0;
    parent = dirname(parent)
  )
    rmdirSync(join(root, parent));
}

/** Clears the way for a file. A borrowed package that holds it becomes the copy's own. */
function makeRoom(mirror: Mirror, path: string): void {
  const obstacle = obstacleTo(mirror.root, path);
  if (obstacle) {
    rmSync(join(mirror.root, obstacle));
    if (statOf(join(mirror.project, obstacle))?.isDirectory()) mirror.installed(join(mirror.project, obstacle));
    makeRoom(mirror, path);
  } else {
    rmSync(join(mirror.root, path), { recursive: true, force: true });
    mkdirSync(dirname(join(mirror.root, path)), { recursive: true });
  }
}

/**
 * A date that every compiler takes for a change: later than all that it has built, and in a later second than the
 * file's `previous` date, since Python's caches go by whole seconds. So does the `make` of macOS, for everything.
 */
export function dateAfter(previous: number): number {
  const nextSecond = (time: number): number => Math.floor(time / 1000) * 1000 + 1001;
  return Math.max(nextSecond(previous), process.platform === "darwin" ? nextSecond(Date.now()) : Date.now() + 1);
}

/** Without `file`, the project's present one. */
export function writeToCopy(mirror: Mirror, path: string, file: OverlayFile | undefined, date: number): void {
  const [from, to] = [join(mirror.project, path), join(mirror.root, path)];
  makeRoom(mirror, path);
  const present = file ? undefined : statOf(from);
  if (present) mirror.file(from, present);
  else if (file?.mode === LINK_MODE) symlinkSync(relocated(String(file.content), mirror.project, mirror.root), to);
  else if (file) writeFileSync(to, file.content, { mode: file.mode === EXECUTABLE_MODE ? 0o755 : 0o644 });
  if (statOf(to)?.isFile()) utimesSync(to, date / 1000, date / 1000);
}
