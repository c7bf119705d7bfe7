import { existsSync, writeFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import * as z from "zod";
import { parseJson } from "../text.js";
import { readIfThere, statOf } from "../tree/worktree.js";
import { Attempt, remove } from "./attempt.js";
import { type Command, launch } from "./launch.js";
import { livenessOf } from "./liveness.js";

export type { Command };

const resultSchema = z.object({
  exit: z.int().nullable(),
  signal: z.string().optional(),
  /** The system's code for why the program did not start. */
  error: z.string().optional(),
  timed_out: z.boolean(),
  seconds: z.number(),
  output: z.string(),
});
export type CommandResult = z.infer<typeof resultSchema>;

export interface Waiting {
  /** When to stop waiting, by `Date.now()`. */
  until: number;
  /** Ends the wait at once, as `until` would. */
  signal?: AbortSignal;
  progress(seconds: number, lastLine: string): void;
}

/** The command goes on by itself, and asking for the same job again collects it. */
export class StillRunning extends Error {}

const PROGRESS_MS = 10_000;
const MOST_STARTS = 2;
/** How long a supervisor's pulse may stop, where the system cannot say whether it lives. */
const SILENT_MS = { alive: Number.POSITIVE_INFINITY, probably: 60_000, "out-of-sight": 10_000 };

/** The machine's trouble, which says nothing of the command and may be over when it is next asked for. */
export function isPassingFault({ exit, signal, error, timed_out, output }: CommandResult): boolean {
  if (exit === 0 || timed_out) return false;
  const wasKilled = signal === "SIGKILL" || signal === "SIGTERM" || exit === 137;
  return wasKilled || error !== undefined || /\bENOSPC\b|no space left on device|disk quota exceeded/i.test(output);
}

function resultOf(attempt: Attempt): CommandResult | undefined {
  const result = resultSchema.safeParse(parseJson(readIfThere(attempt.file("result")) ?? "")).data;
  return result && { ...result, output: stripVTControlCharacters(result.output).replace(/\r\n?/g, "\n") };
}

function lastLineOf(attempt: Attempt): string {
  const tail = stripVTControlCharacters(readIfThere(attempt.file("pulse")) ?? "").trim();
  return (tail.split(/[\r\n]/).at(-1) ?? "").slice(0, 120);
}

function stateOf(attempt: Attempt): ReturnType<typeof livenessOf> {
  const supervisor = attempt.process("supervisor");
  if (supervisor) return livenessOf(supervisor);
  const starter = attempt.process("starter");
  const state = starter ? livenessOf(starter) : "ended";
  // A starter may hand over and leave between the two looks. While it prepares it has no pulse.
  if (state === "ended" && attempt.process("supervisor")) return stateOf(attempt);
  return state === "out-of-sight" ? "probably" : state;
}

/** A pause between looks, which the supervisor's end cuts short. */
class Nap {
  wake = (): void => {};

  take(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, milliseconds);
      this.wake = (): void => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}

/** `undefined` when the supervisor is gone. Its silence is counted in our own waking time, since machines sleep. */
async function collect(attempt: Attempt, waiting: Waiting, nap: Nap): Promise<CommandResult | undefined> {
  const began = Date.now();
  let [beat, silent, told] = [0, 0, began];
  for (let pause = 10; ; pause = Math.min(pause + 2, 50)) {
    // In this order, since a supervisor leaves its result and then ends.
    const state = stateOf(attempt);
    const result = resultOf(attempt);
    if (result || state === "ended") return result;
    const latest = (statOf(attempt.file("pulse")) ?? statOf(attempt.file("")))?.mtimeMs ?? 0;
    const isStale = Date.now() - latest > SILENT_MS[state];
    [beat, silent] = [latest, latest === beat ? silent + pause * (isStale ? 5 : 1) : 0];
    if (silent >= SILENT_MS[state]) return undefined;
    if (waiting.signal?.aborted || (Date.now() >= waiting.until && !isStale)) throw new StillRunning();
    if (Date.now() - told >= PROGRESS_MS) {
      told = Date.now();
      waiting.progress(Math.round((told - began) / 1000), lastLineOf(attempt));
    }
    await nap.take(pause);
  }
}

function noteDelivery(attempt: Attempt): void {
  try {
    writeFileSync(attempt.file("delivered"), "");
  } catch {
    attempt.end();
  }
}

/**
 * Some sandboxes end every process with the shell call that began it, so a command left to itself would never finish.
 * This is the `until` of the call that found a job dead; that call waits for each of its jobs to the end.
 */
let waivedDeadline: number | undefined;

/**
 * Runs a command with no shell, or joins the run of it that `folder` holds. The result stays until the folder is removed,
 * but for a passing fault, which is told once. `prepare` is called only by the one caller who has to start the command.
 */
export async function runJob(folder: string, prepare: () => Command, waiting: Waiting): Promise<CommandResult> {
  const nap = new Nap();
  const found = Attempt.latestIn(folder);
  let spent = found && existsSync(found.file("delivered")) ? found : undefined;
  for (let starts = 0, losses = 0; ; ) {
    const latest = Attempt.latestIn(folder);
    const isNeeded = !latest || (latest.id === spent?.id && latest.number === spent.number);
    if (isNeeded && waiting.signal?.aborted) throw new StillRunning();
    if (isNeeded && (starts === MOST_STARTS || losses === 50)) {
      latest?.end();
      return { exit: null, signal: "SIGKILL", timed_out: false, seconds: 0, output: "" };
    }
    const attempt = isNeeded ? Attempt.claim(folder, latest) : latest;
    if (!attempt) {
      losses += 1;
      continue;
    }
    if (isNeeded) {
      starts += 1;
      try {
        await launch(attempt, prepare, () => nap.wake());
      } catch (error) {
        attempt.end();
        throw error;
      }
    }
    const until = waiting.until === waivedDeadline ? Number.POSITIVE_INFINITY : waiting.until;
    const result = await collect(attempt, { ...waiting, until }, nap);
    if (result && isPassingFault(result)) noteDelivery(attempt);
    if (result) return result;
    if (!isNeeded && attempt.process("supervisor")) waivedDeadline = waiting.until;
    spent = attempt;
  }
}

/** Forgets every job under a folder. Those still running notice, and end their commands. */
export function stopJobs(folder: string): void {
  remove(folder);
}
