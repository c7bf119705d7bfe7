import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import picomatch from "picomatch";

export interface ReportFile {
  file: string;
  /** Changes when the file is written again. */
  mark: string;
}

function filesUnder(path: string, ending: RegExp): string[] {
  try {
    if (statSync(path).isFile()) return [path];
    return readdirSync(path, { withFileTypes: true }).flatMap((entry) => {
      if (entry.isFile()) return ending.test(entry.name) ? join(path, entry.name) : [];
      return entry.isDirectory() && !/^(?:\.git|node_modules)$/.test(entry.name)
        ? filesUnder(join(path, entry.name), ending)
        : [];
    });
  } catch {
    return [];
  }
}

/** Each pattern is a file, or a folder or glob in which the files with this ending count. */
export function filesAt(cwd: string, patterns: string[], ending: RegExp): string[] {
  return patterns.flatMap((pattern) => {
    const { base, glob } = picomatch.scan(pattern);
    const folder = resolve(cwd, base);
    const matches = picomatch(glob || "**", { dot: true });
    return filesUnder(folder, ending).filter(
      (file) => !glob || matches(file.slice(folder.length + 1).replaceAll("\\", "/")),
    );
  });
}

export function reportFiles(cwd: string, patterns: string[]): ReportFile[] {
  const files = filesAt(cwd, patterns, /\.xml$/);
  const markOf = (file: string): string =>
    `${file} ${statSync(file, { bigint: true, throwIfNoEntry: false })?.ctimeNs}`;
  return files.sort().map((file) => ({ file, mark: markOf(file) }));
}
