import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { commandName, findOnPath, quotedPath } from "../../command-name.js";
import type { Environment } from "../../settings/locations.js";

const IN_PROJECT = "node_modules/workgate/dist/command/workgate";

/** How a host starts workgate. Only `absolute` is bound to this machine. */
export interface Launcher {
  kind: "dependency" | "global" | "absolute";
  /** The command's script. */
  program: string;
}

function isSameFile(a: string | undefined, b: string): boolean {
  return a !== undefined && existsSync(a) && existsSync(b) && realpathSync(a) === realpathSync(b);
}

/** The form that a teammate's machine is most likely to share. `root` is absent at user scope. */
export function chooseLauncher(program: string, env: Environment, root?: string): Launcher {
  if (root && isSameFile(join(root, IN_PROJECT), program)) return { kind: "dependency", program };
  // On Windows the PATH holds a shim and not the script, and a shim cannot start without a shell.
  return { kind: isSameFile(findOnPath("workgate", env), program) ? "global" : "absolute", program };
}

/** For a host that starts it with no shell. `projectFolder` is that host's name for the project's root. */
export function launchWords({ kind, program }: Launcher, projectFolder: string): [string, ...string[]] {
  if (kind === "global") return ["workgate"];
  return ["node", kind === "dependency" ? `${projectFolder}/${IN_PROJECT}` : program];
}

/** For a shell. `projectFolder` must be safe there as it stands. */
export function launchLine({ kind, program }: Launcher, projectFolder?: string): string {
  if (kind === "global") return "workgate";
  if (kind === "absolute") return `node ${quotedPath(program)}`;
  return projectFolder ? `node ${projectFolder}/${IN_PROJECT}` : "npx --no workgate";
}

/** What the hook tells an agent to type, which an approval must match to the letter. */
export function agentCommand({ kind, program }: Launcher, root: string, env: Environment): string {
  return commandName(env, kind === "dependency" ? join(root, IN_PROJECT) : program);
}

export function serverCommand(launcher: Launcher): { command: string; args: string[] } {
  const [command, ...args] = launcher.kind === "dependency" ? ["npx", "--no", "workgate"] : launchWords(launcher, ".");
  return { command: command ?? "", args: [...args, "mcp"] };
}
