import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { livenessOf, markOf, processSchema } from "../commands/liveness.js";
import { systemErrorCode } from "../input-error.js";
import { isInside } from "../project-root.js";
import { parseJson } from "../text.js";
import { destinationOf } from "./mirror.js";
import { entriesIn } from "./survey.js";
import { digest, readIfThere, statOf, type Worktree } from "./worktree.js";

const PREFIX = "workgate-scratch-";
const OWNER_FILE = ".owner";
/** A copy that an open run has not used for this long is made again if it is needed. */
const IDLE_MS = 6 * 60 * 60 * 1000;

/** `run` is the run's folder, if there is one: its copies go on from one process to the next. */
const ownerSchema = z.object({ process: processSchema, run: z.string() });

export function jsonIn<Value>(file: string, schema: z.ZodType<Value>): Value | undefined {
  return schema.safeParse(parseJson(readIfThere(file) ?? "")).data;
}

function temporaryFolder({ root, env }: Worktree): string {
  const folders = [env.TMPDIR || tmpdir(), tmpdir(), "/tmp"].map((folder) => destinationOf(folder) ?? folder);
  return folders.find((folder) => !isInside(destinationOf(root) ?? root, folder)) ?? tmpdir();
}

export function scratchFolder(tree: Worktree, run: string, name: string): string {
  return join(temporaryFolder(tree), PREFIX + digest([tree.root, run, name]));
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
    const isOrphan = owner && livenessOf(owner.process) === "ended" && !existsSync(owner.run);
    if (isOrphan || (ended && owner?.run === ended) || Date.now() - used > IDLE_MS) removeScratch(folder);
  }
}

/** Makes the folder, private, if it is not there, and notes that it is in use. */
export function claimScratch(folder: string, run: string): void {
  if (!isOurs(folder)) mkdirSync(folder, { mode: 0o700 });
  writeFileSync(join(folder, OWNER_FILE), JSON.stringify({ process: markOf(process.pid), run }));
}
