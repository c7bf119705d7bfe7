import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import type { Environment } from "./settings/locations.js";

/** Double quotes and forward slashes mean the same to sh, cmd and PowerShell. */
export function quotedPath(path: string): string {
  const portable = process.platform === "win32" ? path.replaceAll("\\", "/") : path;
  if (/^[\w./:@+-]+$/.test(portable)) return portable;
  return /["$`\\!]/.test(portable) ? `'${portable.replaceAll("'", "'\\''")}'` : `"${portable}"`;
}

export function findOnPath(name: string, env: Environment): string | undefined {
  // npm adds its own folders to the PATH only while one of its scripts runs.
  const folders = (env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !folder.includes("node_modules"));
  return folders.map((folder) => join(folder, name)).find((file) => existsSync(file));
}

/** What an agent must type to run this very program: `workgate` when that is on the PATH, else its path. */
export function commandName(env: Environment, script: string): string {
  // Claude Code puts a plugin's `bin` on its agent's PATH, though not on a hook's.
  const inPlugin = env.CLAUDE_PLUGIN_ROOT && existsSync(join(env.CLAUDE_PLUGIN_ROOT, "bin", "workgate"));
  return inPlugin || findOnPath("workgate", env) ? "workgate" : `node ${quotedPath(script)}`;
}
