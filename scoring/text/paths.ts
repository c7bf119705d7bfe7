export function lastPart(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Empty for a name at the root. */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}
