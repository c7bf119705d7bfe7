import { spawnSync } from "node:child_process";
import { closeSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export type GitEnvironment = Readonly<Record<string, string | undefined>>;

const REPOSITORY_VARIABLE =
  /^GIT_(?:DIR|(?:IMPLICIT_)?WORK_TREE|(?:INDEX|GRAFT|SHALLOW)_FILE|COMMON_DIR|PREFIX|(?:ALTERNATE_)?OBJECT_DIRECTOR(?:Y|IES))$/;

/** Without what a git hook exports, which would point every git at the hook's repository, wherever it runs. */
export function withoutRepository(env: GitEnvironment): GitEnvironment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLE.test(name)));
}

/**
 * An open file that holds `text`, or `undefined` where none can be written. Node ends a child's piped input by
 * shutting down a socket, which Codex's sandbox forbids, and git would then wait for ever.
 */
function inputFile(text: string): number | undefined {
  const path = join(tmpdir(), `workgate-${process.pid}-${Math.random().toString(36).slice(2)}`);
  try {
    try {
      writeFileSync(path, text, { flag: "wx", mode: 0o600 });
      return openSync(path, "r");
    } finally {
      rmSync(path, { force: true });
    }
  } catch {
    return undefined;
  }
}

/** Git's output, or `undefined` when git is missing or refuses. It takes no lock that the user's own git could trip on. */
export function gitBytes(root: string, args: string[], env: GitEnvironment, input?: string): Buffer | undefined {
  const file = input === undefined ? undefined : inputFile(input);
  const { status, stdout } = spawnSync("git", args, {
    cwd: root,
    env: { ...withoutRepository(env), GIT_OPTIONAL_LOCKS: "0" },
    ...(file === undefined && input !== undefined ? { input } : { stdio: [file ?? "ignore", "pipe", "pipe"] }),
    maxBuffer: Number.POSITIVE_INFINITY,
    windowsHide: true,
  });
  if (file !== undefined) closeSync(file);
  return status === 0 ? stdout : undefined;
}

export function git(root: string, args: string[], env: GitEnvironment, input?: string): string | undefined {
  return gitBytes(root, args, env, input)?.toString();
}

/** The entries of output made with `-z`. */
export function entriesOf(output: string): string[] {
  return output === "" ? [] : output.slice(0, -1).split("\0");
}
