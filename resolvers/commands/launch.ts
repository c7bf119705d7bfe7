import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type GitEnvironment, withoutRepository } from "../git.js";
import { type Attempt, remove } from "./attempt.js";
import { markOf } from "./liveness.js";
import { SUPERVISOR } from "./supervisor.js";

export interface Command {
  argv: string[];
  cwd: string;
  env: GitEnvironment;
  seconds: number;
  /** A folder to remove afterwards or, with `keepsScratch`, only if the job is stopped. */
  scratch?: string;
  keepsScratch?: boolean;
}

/** Characters kept from each end of the output. */
const KEEP = 2_000_000;

/**
 * The user's own, but that nothing watches for changes, takes itself for a child of the test that called us, or leaves
 * bytecode that an edit within the same second would not outdate.
 */
function commandEnvironment({ NODE_TEST_CONTEXT: _, ...env }: GitEnvironment, cwd: string): GitEnvironment {
  return { CI: "true", PYTHONDONTWRITEBYTECODE: "1", ...withoutRepository(env), PWD: cwd };
}

type Parse = (command: string, args: string[], options: SpawnOptions) => object;

/** Windows needs `npm` resolved to `npm.cmd`, and its arguments escaped. Elsewhere a command is spawned as it is. */
async function spawnable([command = "", ...args]: string[], options: SpawnOptions): Promise<object> {
  if (process.platform !== "win32") return { command, args, options };
  const { default: crossSpawn } = await import("cross-spawn");
  return (crossSpawn as unknown as { _parse: Parse })._parse(command, args, options);
}

async function handOver(
  supervisor: ChildProcess,
  attempt: Attempt,
  { argv, cwd, env, ...limits }: Command,
): Promise<void> {
  const target = await spawnable(argv, { cwd, env: commandEnvironment(env, cwd) });
  const self = markOf(supervisor.pid as number);
  try {
    writeFileSync(attempt.file("supervisor"), JSON.stringify(self));
  } catch (error) {
    if (limits.scratch) remove(limits.scratch);
    // The job was stopped while it was being prepared.
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return;
    throw error;
  }
  const files = { pulse: attempt.file("pulse"), result: attempt.file("result"), mark: attempt.file("command") };
  const job = JSON.stringify({ ...target, ...limits, ...files, self, keep: KEEP });
  await new Promise((resolve) => supervisor.stdin?.write(job, resolve));
}

/** Gives a command to a supervisor that outlives this process. `onEnd` is called if we are still here when it ends. */
export async function launch(attempt: Attempt, prepare: () => Command, onEnd: () => void): Promise<void> {
  // It starts up while the command is being prepared.
  const supervisor = spawn(process.execPath, ["-e", SUPERVISOR], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    env: { PATH: process.env.PATH, ELECTRON_RUN_AS_NODE: "1" },
    windowsHide: true,
  });
  await once(supervisor, "spawn");
  // One that dies before it has read its job is found out like any other.
  supervisor.on("exit", onEnd).stdin.on("error", () => {});
  try {
    await handOver(supervisor, attempt, prepare());
  } finally {
    // With no job, it leaves.
    supervisor.stdin.destroy();
    supervisor.unref();
  }
}
