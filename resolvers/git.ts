import { spawnSync } from "node:child_process";

export type GitEnvironment = Readonly<Record<string, string | undefined>>;

/** Git's output, or `undefined` when git is missing or refuses. It takes no lock that the user's own git could trip on. */
export function git(root: string, args: string[], env: GitEnvironment, input?: string): string | undefined {
  const { status, stdout } = spawnSync("git", args, {
    cwd: root,
    env: { ...env, GIT_OPTIONAL_LOCKS: "0" },
    input,
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
    windowsHide: true,
  });
  return status === 0 ? stdout : undefined;
}

/** The entries of output made with `-z`. */
export function entriesOf(output: string): string[] {
  return output === "" ? [] : output.slice(0, -1).split("\0");
}
