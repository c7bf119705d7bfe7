import { mkdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { StillRunning } from "../../../resolvers/commands/job.js";
import { livenessOf, markOf, processSchema } from "../../../resolvers/commands/liveness.js";
import { systemErrorCode } from "../../../resolvers/input-error.js";
import { parseJson } from "../../../resolvers/text.js";
import { readIfThere, statOf } from "../../../resolvers/tree/worktree.js";

/** A holder in another sandbox cannot be seen, so it must show signs of life. */
const SILENT_MS = 20_000;

function isAbandoned(file: string): boolean {
  const holder = processSchema.safeParse(parseJson(readIfThere(file) ?? "")).data;
  const liveness = holder && livenessOf(holder);
  if (liveness === "alive" || liveness === "ended") return liveness === "ended";
  return Date.now() - (statOf(file)?.mtimeMs ?? Date.now()) > SILENT_MS;
}

function take(file: string): boolean {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  if (isAbandoned(file)) rmSync(file, { force: true });
  try {
    writeFileSync(file, JSON.stringify(markOf(process.pid)), { flag: "wx" });
    return true;
  } catch (error) {
    if (systemErrorCode(error) === "EEXIST") return false;
    throw error;
  }
}

function touch(file: string): void {
  try {
    utimesSync(file, new Date(), new Date());
  } catch {
    // The run was abandoned, and its jobs will say so.
  }
}

/** Two callers that swapped files in one copy would each run the other's. */
export async function withLock<Value>(file: string, waitUntil: number, work: () => Promise<Value>): Promise<Value> {
  while (!take(file)) {
    if (Date.now() >= waitUntil) throw new StillRunning();
    await sleep(50);
  }
  const pulse = setInterval(() => touch(file), SILENT_MS / 10);
  try {
    return await work();
  } finally {
    clearInterval(pulse);
    rmSync(file, { force: true });
  }
}
