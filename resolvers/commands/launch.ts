import { type SpawnOptions, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import type { GitEnvironment } from "../git.js";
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

/** A git hook sets these, and with them a test's own little repository would be the user's. */
const REPOSITORY_VARIABLE =
  /^GIT_(?:DIR|COMMON_DIR|(?:IMPLICIT_)?WORK_TREE|INDEX_FILE|PREFIX|NAMESPACE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|(?:GRAFT|SHALLOW)_FILE)$/;

/**
 * The user's own, but that nothing watches for changes, takes itself for a child of the test that called us, or leaves
 * bytecode that an edit within the same second would not outdate.
 */
function commandEnvironment({ NODE_TEST_CONTEXT: _, ...env }: GitEnvironment, cwd: string): GitEnvironment {
  const own = Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLE.test(name));
  return { CI: "true", PYTHONDONTWRITEBYTECODE: "1", ...Object.fromEntries(own), PWD: cwd };
}

type Parse = (command: string, args: string[], options: SpawnOptions) => object;

/** Windows needs `npm` resolved to `npm.cmd`, and its arguments escaped. Elsewhere a command is spawned as it is. */
async function spawnable([command = "", ...args]: string[], options: SpawnOptions): Promise<object> {
  if (process.platform !== "win32") return { command, args, options };
  const { default: crossSpawn } = await import("cross-spawn");
  return (crossSpawn as unknown as { _parse: Parse })._parse(command, args, options);
}

/** Hands a command to a supervisor that outlives this process. `onEnd` is called if we are still here when it ends. */
export async function launch(
  attempt: Attempt,
  { argv, cwd, env, ...limits }: Command,
  onEnd: () => void,
): Promise<void> {
  const target = await spawnable(argv, { cwd, env: commandEnvironment(env, cwd) });
  const supervisor = spawn(process.execPath, ["-e", SUPERVISOR], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    env: { PATH: process.env.PATH, ELECTRON_RUN_AS_NODE: "1" },
    windowsHide: true,
  });
  await new Promise((resolve, reject) => supervisor.on("error", reject).on("spawn", resolve));
  // A supervisor that dies before it has read its job is found out like any other.
  supervisor.on("exit", onEnd).stdin.on("error", () => {});
  const mark = markOf(supervisor.pid as number);
  const files = { pulse: attempt.file("pulse"), result: attempt.file("result"), mark: attempt.file("command") };
  try {
    writeFileSync(attempt.file("supervisor"), JSON.stringify(mark));
    const job = JSON.stringify({ ...target, ...limits, ...files, self: mark, keep: KEEP });
    await new Promise((resolve) => supervisor.stdin.on("close", resolve).end(job));
  } catch (error) {
    supervisor.kill();
    if (limits.scratch) remove(limits.scratch);
    // The job was stopped while it was being prepared.
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }
  supervisor.unref();
}
