import type { Gate } from "./gate.js";
import type { Folder } from "./project-folders.js";

export interface PackageCommand {
  kind: Gate["kind"];
  argv: string[];
  /** Tells it from the package's other commands of its kind. */
  label?: string;
  optional?: boolean;
}

/** What one language has in one folder. */
export interface Package {
  folder: Folder;
  language: string;
  commands: PackageCommand[];
  /** The folders of the packages that it uses directly. */
  uses: string[];
  /** Files outside it that bear on it, such as its workspace's lock, as globs from the root. */
  shared: string[];
}

/** The files with these names in every folder above a package. */
export function filesAbove(folder: Folder, names: string[]): string[] {
  return folder
    .upward()
    .slice(1)
    .flatMap((above) => names.filter((name) => above.has(name)).map((name) => above.at(name)));
}
