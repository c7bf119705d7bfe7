import { existsSync, mkdirSync, readlinkSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { systemErrorCode } from "../input-error.js";
import { isInside } from "../project-root.js";
import { destinationOf } from "./mirror.js";
import { entriesIn } from "./survey.js";
import { digest, statOf, textOf, type Worktree } from "./worktree.js";

const PREFIX = "workgate-scratch-";
const OWNER_FILE = ".owner";
/** A copy that an open run has not used for this long is made again if it is needed. */
const IDLE_MS = 6 * 60 * 60 * 1000;

/** `run` is the run's folder, if there is one: its copies go on from one process to the next. */
const ownerSchema = z.object({ pid: z.int().positive(), machine: z.string(), run: z.string() });

export function jsonIn<Value>(file: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(textOf(file) ?? ""));
  } catch {
    return undefined;
  }
}

function temporaryFolder({ root, env }: Worktree): string {
  const folders = [env.TMPDIR || tmpdir(), tmpdir(), "/tmp"].map((folder) => destinationOf(folder) ?? folder);
  return folders.find((folder) => !isInside(destinationOf(root) ?? root, folder)) ?? tmpdir();
}

export function scratchFolder(tree: Worktree, run: string, name: string): string {
  return join(temporaryFolder(tree), PREFIX + digest([tree.root, run, name]));
}

/** Sandboxes share a temporary folder, and number their processes apart. */
function machine(): string {
  return hostname() + (statOf("/proc/self/ns/pid") ? readlinkSync("/proc/self/ns/pid") : "");
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemErrorCode(error) !== "ESRCH";
  }
}

export function isOurs(folder: string): boolean {
  const stats = statOf(folder);
  return Boolean(stats?.isDirectory() && stats.uid === (process.getuid?.() ?? stats.uid));
}

/** Renamed first, so that nobody takes what is left of it for a copy. What will not go is swept later. */
export function removeScratch(folder: string): void {
  const doomed = `${folder.replace(/\.\d+$/, "")}.${process.pid}`;
  try {
    if (!isOurs(folder)) return;
    renameSync(folder, doomed);
    rmSync(doomed, { recursive: true, force: true, maxRetries: 3 });
  } catch (error) {
    if (!systemErrorCode(error)) throw error;
  }
}

/** Removes the copies that killed processes left, and all those of the run in the folder `ended`. */
export function sweepCopies(tree: Worktree, ended?: string): void {
  const parent = temporaryFolder(tree);
  for (const { name } of entriesIn(parent).filter(({ name }) => name.startsWith(PREFIX))) {
    const folder = join(parent, name);
    const owner = jsonIn(join(folder, OWNER_FILE), ownerSchema);
    const used = (statOf(join(folder, OWNER_FILE)) ?? statOf(folder))?.mtimeMs ?? Date.now();
    const isOrphan = owner?.machine === machine() && !isAlive(owner.pid) && !existsSync(owner.run);
    if (isOrphan || (ended && owner?.run === ended) || Date.now() - used > IDLE_MS) removeScratch(folder);
  }
}

/** Makes the folder, private, if it is not there, and notes that it is in use. */
export function claimScratch(folder: string, run: string): void {
  if (!isOurs(folder)) mkdirSync(folder, { mode: 0o700 });
  writeFileSync(join(folder, OWNER_FILE), JSON.stringify({ pid: process.pid, machine: machine(), run }));
}
