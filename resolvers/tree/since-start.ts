import type { StartingTree } from "./starting-tree.js";

export function rebuiltSinceStart(_start: StartingTree): string[] {
  return [];
}

export function installedSinceStart(start: StartingTree): boolean {
  return start.compare().changes.some(({ path }) => /lock/.test(path));
}
