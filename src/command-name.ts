import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Environment } from "./settings/locations.js";

/** Double quotes and forward slashes mean the same to sh, cmd and PowerShell. */
export function quotedPath(path: string): string {
  const portable = process.platform === "win32" ? path.replaceAll("\\", "/") : path;
  if (/^[\w./:@+-]+$/.test(portable)) return portable;
  return /["$`\\!]/.test(portable) ? `'${portable.replaceAll("'", "'\\''")}'` : `"${portable}"`;
}

/** What an agent must type to run this very program: `workgate` when that is on the PATH, else its path. */
export function commandName(env: Environment, script: string): string {
  // npm adds its own folders to the PATH only while one of its scripts runs.
  const folders = (env.PATH ?? "").split(delimiter).filter((folder) => folder && !folder.includes("node_modules"));
  return folders.some((folder) => existsSync(join(folder, "workgate"))) ? "workgate" : `node ${quotedPath(script)}`;
}
