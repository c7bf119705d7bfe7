import { constants, copyFileSync, mkdirSync, utimesSync } from "node:fs";
import { join, resolve } from "node:path";
import { MIB } from "./mirror.js";
import { entriesIn } from "./survey.js";
import { readIfThere, statOf, type Worktree } from "./worktree.js";

/** About two seconds of copying, against minutes of compiling. */
const BUDGET = 1024 * MIB;
const PARTS = ["deps", "build", ".fingerprint"];

/** With its dates, by which Cargo knows that it is up to date. Returns the bytes. */
function copyDated(from: string, to: string): number {
  const stats = statOf(from);
  if (stats?.isDirectory()) {
    mkdirSync(to);
    return entriesIn(from).reduce((sum, { name }) => sum + copyDated(join(from, name), join(to, name)), 0);
  }
  if (!stats?.isFile()) return 0;
  copyFileSync(from, to, constants.COPYFILE_FICLONE);
  utimesSync(to, stats.atimeMs / 1000, stats.mtimeMs / 1000);
  return stats.size;
}

/** The crates that come from a registry or from git. The workspace's own have no `source`. */
function foreignCrates(root: string): Set<string> {
  const lock = readIfThere(join(root, "Cargo.lock")) ?? "";
  const crates = [...lock.matchAll(/^name = "(.+)"\r?\nversion = .*\r?\n(source)?/gm)];
  const own = new Set(crates.filter(([, , source]) => !source).map(([, name]) => name));
  return new Set(crates.flatMap(([, name = ""]) => (own.has(name) ? [] : [name])));
}

/** Gives a copy's `target` the compiled dependencies, newest first, and nothing built from the project's own source. */
export function seedCargoTarget({ root, env }: Worktree, target: string): void {
  const foreign = foreignCrates(root);
  if (foreign.size === 0) return;
  const configured = /^target-dir *= *["'](.+)["']/m.exec(readIfThere(join(root, ".cargo", "config.toml")) ?? "")?.[1];
  const [from, to] = [resolve(root, env.CARGO_TARGET_DIR ?? configured ?? "target", "debug"), join(target, "debug")];
  const hashOf = (name: string): string | undefined => /-([0-9a-f]{16})(?:\.|$)/.exec(name)?.[1];
  const units = entriesIn(join(from, ".fingerprint"))
    .filter(({ name }) => foreign.has(name.slice(0, -17)))
    .map(({ name }) => ({ hash: hashOf(name), at: statOf(join(from, ".fingerprint", name))?.mtimeMs ?? 0 }))
    .sort((a, b) => b.at - a.at);
  const files = new Map(units.map(({ hash }): [string | undefined, string[]] => [hash, []]));
  for (const part of units.length > 0 ? PARTS : []) {
    mkdirSync(join(to, part), { recursive: true });
    for (const { name } of entriesIn(join(from, part))) files.get(hashOf(name))?.push(join(part, name));
  }
  let left = BUDGET;
  for (const paths of files.values()) {
    if (left > 0) for (const path of paths) left -= copyDated(join(from, path), join(to, path));
  }
}
