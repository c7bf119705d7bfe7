import { type SpawnOptions, spawn } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import * as z from "zod";
import type { GitEnvironment } from "../git.js";
import { statOf } from "../tree/worktree.js";
import { SUPERVISOR } from "./supervisor.js";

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

export interface Command {
  argv: string[];
  cwd: string;
  env: GitEnvironment;
  seconds: number;
  /** A folder to remove afterwards or, with `keepsScratch`, only if the job is stopped. */
  scratch?: string;
  keepsScratch?: boolean;
}

export interface Waiting {
  /** When to stop waiting, by `Date.now()`. */
  until: number;
  progress(seconds: number, lastLine: string): void;
}

/** The command goes on by itself, and asking for the same job again collects it. */
export class StillRunning extends Error {}

/** Characters kept from each end of the output. */
const KEEP = 2_000_000;
const SILENT_MS = 10_000;
const PROGRESS_MS = 10_000;

/** Runners neither watch nor colour, and take themselves for nobody's child. */
function commandEnvironment({ NODE_TEST_CONTEXT: _, FORCE_COLOR: __, ...env }: GitEnvironment): GitEnvironment {
  // Otherwise one file that could never be imported would hide the result of every other.
  const PYTEST_ADDOPTS = `${env.PYTEST_ADDOPTS ?? ""} --continue-on-collection-errors`.trim();
  return { CI: "true", ...env, NO_COLOR: "1", PYTHONDONTWRITEBYTECODE: "1", PYTEST_ADDOPTS };
}

type Parse = (command: string, args: string[], options: SpawnOptions) => object;

/** Windows needs `npm` resolved to `npm.cmd`, and its arguments escaped. Elsewhere a command is spawned as it is. */
async function spawnable([command = "", ...args]: string[], options: SpawnOptions): Promise<object> {
  if (process.platform !== "win32") return { command, args, options };
  const { default: crossSpawn } = await import("cross-spawn");
  return (crossSpawn as unknown as { _parse: Parse })._parse(command, args, options);
}

/** The job's own folder, named afresh at each start, so that a stopped supervisor can never report for its successor. */
function attemptIn(folder: string): string | undefined {
  const [name] = existsSync(folder) ? readdirSync(folder).sort() : [];
  return name && join(folder, name);
}

async function start(folder: string, { argv, cwd, env, ...limits }: Command): Promise<void> {
  const target = await spawnable(argv, { cwd, env: { ...commandEnvironment(env), PWD: cwd } });
  const attempt = join(folder, `${Date.now()}-${process.pid}`);
  const files = { pulse: join(attempt, "pulse"), result: join(attempt, "result.json") };
  mkdirSync(attempt, { recursive: true });
  writeFileSync(files.pulse, "");
  const supervisor = spawn(process.execPath, ["-e", SUPERVISOR], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    env: { PATH: process.env.PATH, ELECTRON_RUN_AS_NODE: "1" },
    windowsHide: true,
  });
  await new Promise((resolve, reject) => {
    supervisor.on("error", reject).stdin.on("error", reject);
    supervisor.stdin.end(JSON.stringify({ ...target, ...limits, ...files, keep: KEEP }), () => resolve(undefined));
  });
  supervisor.unref();
}

function readIfThere(file: string): string | undefined {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return undefined;
  }
}

function lastLineIn(pulse: string): string {
  return (
    stripVTControlCharacters(readIfThere(pulse) ?? "")
      .trim()
      .split(/[\r\n]/)
      .at(-1) ?? ""
  ).slice(0, 120);
}

/** `undefined` when the supervisor is gone. Its silence is counted in our own waking time, since machines sleep. */
async function collect(attempt: string, waiting: Waiting): Promise<CommandResult | undefined> {
  const pulse = join(attempt, "pulse");
  const began = Date.now();
  let [beat, silent, told] = [0, 0, began];
  for (let pause = 10; silent < SILENT_MS; pause = Math.min(pause + 2, 200)) {
    const stored = readIfThere(join(attempt, "result.json"));
    if (stored !== undefined) {
      const result = resultSchema.parse(JSON.parse(stored));
      return { ...result, output: stripVTControlCharacters(result.output).replace(/\r\n?/g, "\n") };
    }
    const latest = statOf(pulse)?.mtimeMs;
    if (latest === undefined) return undefined;
    const isStale = Date.now() - latest > SILENT_MS;
    [beat, silent] = [latest, latest === beat ? silent + pause * (isStale ? 5 : 1) : 0];
    if (Date.now() >= waiting.until && !isStale) throw new StillRunning();
    if (Date.now() - told >= PROGRESS_MS) {
      told = Date.now();
      waiting.progress(Math.round((told - began) / 1000), lastLineIn(pulse));
    }
    await sleep(pause);
  }
  return undefined;
}

const MOST_STARTS = 2;

/**
 * Runs a command with no shell, or joins the run of it that `folder` holds. The result stays until the folder is removed.
 * `prepare` is called only when the command has to be started.
 */
export async function runJob(folder: string, prepare: () => Command, waiting: Waiting): Promise<CommandResult> {
  for (let starts = 0; ; ) {
    if (!attemptIn(folder)) {
      if (starts++ === MOST_STARTS) return { exit: null, signal: "SIGKILL", timed_out: false, seconds: 0, output: "" };
      await start(folder, prepare());
    }
    const attempt = attemptIn(folder);
    const result = attempt && (await collect(attempt, waiting));
    if (result) return result;
    if (attempt) stopJobs(attempt);
  }
}

/** Forgets every job under a folder. Those still running notice, and end their commands. */
export function stopJobs(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
