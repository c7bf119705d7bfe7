import { join, posix } from "node:path";
import { holdsNoPackages, textIn } from "../gates/project-folders.js";
import type { Change, StartingTree } from "../tree/starting-tree.js";
import { manifestReader } from "./declared.js";
import { LOCK_LIMIT, lockReader } from "./locked.js";
import { type Versions, versionIn } from "./versions.js";

interface DependencyChange {
  /** The manifest or lock, from the root. */
  manifest: string;
  name: string;
  /** `null` when it is new. */
  from: string | null;
  /** `null` when it was removed. */
  to: string | null;
  /** A manifest asks for it. Otherwise only a lock changed, as it does for the dependencies of a dependency. */
  direct: boolean;
}

function byName(versions: Versions): Map<string, string> {
  const all = new Map<string, Set<string>>();
  for (const [name, version] of versions) all.set(name, (all.get(name) ?? new Set<string>()).add(version));
  return new Map([...all].map(([name, found]) => [name, [...found].sort().join(", ")]));
}

/** A crate's features are shown only when they are what changed. */
function shortened(from?: string, to?: string): Pick<DependencyChange, "from" | "to"> {
  const [old = null, now = null] = [from, to].map((source) => source && versionIn(source));
  return old === now ? { from: from ?? null, to: to ?? null } : { from: old, to: now };
}

function changesIn(start: StartingTree, { path, before, after }: Change): DependencyChange[] {
  const direct = manifestReader(path) !== undefined;
  const read = manifestReader(path) ?? lockReader(path);
  const unread = [
    { manifest: path, name: posix.basename(path), from: before && "unknown", to: after && "unknown", direct },
  ];
  if (!read) return path.endsWith("bun.lockb") ? unread : [];
  const old =
    before === null
      ? ""
      : start
          .content(path)
          ?.toString()
          .replace(/^\uFEFF/, "");
  const now = after === null ? "" : textIn(join(start.tree.root, path), LOCK_LIMIT);
  if (old === undefined || now === undefined) return unread;
  // A first lock, which an install leaves behind, changes nothing that the manifest does not show.
  if (!direct && (before === null || after === null)) return [];
  const [from, to] = [byName(read(old)), byName(read(now))];
  return [...new Set([...from.keys(), ...to.keys()])]
    .filter((name) => from.get(name) !== to.get(name))
    .map((name) => ({ manifest: path, name, ...shortened(from.get(name), to.get(name)), direct }));
}

/** The dependencies that were added, removed or moved to another version: those of manifests, then those of locks alone. */
export function dependencyChanges(start: StartingTree, changes: Change[]): DependencyChange[] {
  const all = changes.filter(({ path }) => !holdsNoPackages(path)).flatMap((change) => changesIn(start, change));
  const declared = all.filter(({ direct }) => direct);
  const names = new Set(declared.map(({ name }) => name));
  return [...declared, ...all.filter(({ name }) => !names.has(name))];
}
