import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { commandName, findOnPath, quotedPath } from "../../command-name.js";
import type { Environment } from "../../settings/locations.js";
import type { Launcher } from "../host.js";

const IN_PROJECT = "node_modules/workgate/dist/command/workgate";

function isSameFile(a: string | undefined, b: string): boolean {
  return a !== undefined && existsSync(a) && existsSync(b) && realpathSync(a) === realpathSync(b);
}

export function launcherOf(kind: Launcher["kind"], program: string, env: Environment, root = ""): Launcher {
  return {
    kind,
    program,
    words(projectFolder): [string, ...string[]] {
      if (kind === "global") return ["workgate"];
      return ["node", kind === "dependency" ? `${projectFolder}/${IN_PROJECT}` : program];
    },
    line(projectFolder): string {
      if (kind === "global") return "workgate";
      if (kind === "absolute") return `node ${quotedPath(program)}`;
      return projectFolder ? `node ${projectFolder}/${IN_PROJECT}` : "npx --no workgate";
    },
    agentCommand: () => commandName(env, kind === "dependency" ? join(root, IN_PROJECT) : program),
  };
}

/** The form that a teammate's machine is most likely to share. `root` is absent at user scope. */
export function chooseLauncher(program: string, env: Environment, root?: string): Launcher {
  if (root && isSameFile(join(root, IN_PROJECT), program)) return launcherOf("dependency", program, env, root);
  // On Windows the PATH holds a shim and not the script, and a shim cannot start without a shell.
  return launcherOf(isSameFile(findOnPath("workgate", env), program) ? "global" : "absolute", program, env);
}

export function serverCommand(launcher: Launcher): { command: string; args: string[] } {
  const [command, ...args] = launcher.kind === "dependency" ? ["npx", "--no", "workgate"] : launcher.words(".");
  return { command: command ?? "", args: [...args, "mcp"] };
}
