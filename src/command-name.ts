import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { shellWord } from "../resolvers/commands/command-line.js";
import { which } from "../resolvers/commands/which.js";
import type { Environment } from "./settings/locations.js";

/** Forward slashes mean the same to sh, cmd and PowerShell. */
export function quotedPath(path: string): string {
  return shellWord(process.platform === "win32" ? path.replaceAll("\\", "/") : path);
}

/** A program that is there in any shell: npm adds its own folders to the PATH only while one of its scripts runs. */
export function findOnPath(name: string, env: Environment): string | undefined {
  return which(name, env, (folder) => isAbsolute(folder) && !folder.includes("node_modules"));
}

/** What an agent must type to run this very program: `workgate` when that is on the PATH, else its path. */
export function commandName(env: Environment = process.env, script: string = process.argv[1] ?? "workgate"): string {
  // Claude Code puts a plugin's `bin` on its agent's PATH, though not on a hook's.
  const inPlugin = env.CLAUDE_PLUGIN_ROOT && existsSync(join(env.CLAUDE_PLUGIN_ROOT, "bin", "workgate"));
  return inPlugin || findOnPath("workgate", env) ? "workgate" : `node ${quotedPath(script)}`;
}
