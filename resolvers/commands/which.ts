import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { GitEnvironment } from "../git.js";

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The file that a shell would run for this name. `within` picks the folders of the PATH that count. */
export function which(
  name: string,
  env: GitEnvironment,
  within: (folder: string) => boolean = () => true,
): string | undefined {
  const endings = process.platform === "win32" ? [".exe", ".cmd", ".bat", ""] : [""];
  const folders = (env.PATH ?? env.Path ?? "").split(delimiter).filter((folder) => folder !== "" && within(folder));
  return folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))).find(isProgram);
}
