import { spawnSync } from "node:child_process";

export type GitEnvironment = Readonly<Record<string, string | undefined>>;

const REPOSITORY_VARIABLE =
  /^GIT_(?:DIR|(?:IMPLICIT_)?WORK_TREE|(?:INDEX|GRAFT|SHALLOW)_FILE|COMMON_DIR|PREFIX|(?:ALTERNATE_)?OBJECT_DIRECTOR(?:Y|IES))$/;

/** Without what a git hook exports, which would point every git at the hook's repository, wherever it runs. */
export function withoutRepository(env: GitEnvironment): GitEnvironment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLE.test(name)));
}

/** Git's output, or `undefined` when git is missing or refuses. It takes no lock that the user's own git could trip on. */
export function gitBytes(root: string, args: string[], env: GitEnvironment, input?: string): Buffer | undefined {
  const { status, stdout } = spawnSync("git", args, {
    cwd: root,
    env: { ...withoutRepository(env), GIT_OPTIONAL_LOCKS: "0" },
    input,
    maxBuffer: Number.POSITIVE_INFINITY,
    windowsHide: true,
  });
  return status === 0 ? stdout : undefined;
}

export function git(root: string, args: string[], env: GitEnvironment, input?: string): string | undefined {
  return gitBytes(root, args, env, input)?.toString();
}

/** The entries of output made with `-z`. */
export function entriesOf(output: string): string[] {
  return output === "" ? [] : output.slice(0, -1).split("\0");
}
