import { existsSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import * as z from "zod";
import { foldersUpward, isInside } from "../project-root.js";
import { parseJson } from "../text.js";
import { destinationOf, type Mirror } from "./mirror.js";
import { entriesIn, isPythonEnvironment, sitePackagesOf } from "./survey.js";
import { readIfThere, statOf } from "./worktree.js";

/** Up to this many files, packages are copied, which is the safer way. More are linked. */
const MOST_COPIED = 500;
/** Where pnpm, npm's linked strategy, Bun and Deno keep the packages that the rest links to. */
const STORES = [".pnpm", ".store", ".bun", ".deno"];
/** Prisma generates its client into its own package. */
const GENERATED = /[\\/](?:\.prisma|@prisma[\\/+]client[^\\/]*)$/;

const names = z.record(z.string(), z.unknown()).optional();
const manifestSchema = z.object({
  version: z.string().optional(),
  dependencies: names,
  devDependencies: names,
  optionalDependencies: names,
  peerDependencies: names,
});

export function packageManifest(text: string | undefined): z.infer<typeof manifestSchema> {
  return manifestSchema.safeParse(parseJson(text ?? "")).data ?? {};
}

function isGroup(path: string): boolean {
  const name = basename(path);
  return (
    (/^@[^+]*$/.test(name) || name === "node_modules" || STORES.includes(name)) && Boolean(statOf(path)?.isDirectory())
  );
}

/** The packages in a `node_modules`, links among them, through scopes and stores. */
export function packagesIn(folder: string): string[] {
  return entriesIn(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (isGroup(path)) return packagesIn(path);
    return entry.name.startsWith(".") || entry.isFile() ? [] : [path];
  });
}

function isSmall(folders: string[]): boolean {
  let files = 0;
  const fits = (folder: string): boolean =>
    entriesIn(folder).every(
      (entry) => ++files <= MOST_COPIED && (!entry.isDirectory() || fits(join(folder, entry.name))),
    );
  return folders.every(fits);
}

function isSource(project: string, path: string | undefined): boolean {
  return path !== undefined && isInside(project, path) && !relative(project, path).split(sep).includes("node_modules");
}

/** Where the dependencies of a package really lie. A store keeps links to them; elsewhere they are looked up by name. */
function dependenciesOf(path: string): string[] {
  const nested = packagesIn(join(path, "node_modules"));
  if (STORES.includes(basename(dirname(path)))) return nested.flatMap((link) => destinationOf(link) ?? []);
  const folders = foldersUpward(path).filter((folder) => basename(folder) === "node_modules");
  return [path, ...nested].flatMap((each) => {
    const { dependencies, peerDependencies } = packageManifest(readIfThere(join(each, "package.json")));
    return Object.keys({ ...dependencies, ...peerDependencies }).flatMap((name) =>
      [join(path, "node_modules"), ...folders].flatMap((folder) => destinationOf(join(folder, name)) ?? []),
    );
  });
}

/** A linked package finds its dependencies in the real project. These would reach its source so, and must be copied. */
function usersOfSource(project: string, packages: string[]): Set<string> {
  const real = new Set(packages.filter((path) => statOf(path)?.isDirectory()));
  if (!packages.some((path) => !real.has(path) && isSource(project, destinationOf(path)))) return new Set();
  const users = new Map<string, string[]>();
  for (const path of real) {
    for (const used of dependenciesOf(path)) {
      const owner = isSource(project, used) ? project : foldersUpward(used).find((folder) => real.has(folder));
      if (owner) users.set(owner, [...(users.get(owner) ?? []), path]);
    }
  }
  const found = new Set(users.get(project));
  for (const path of found) for (const user of users.get(path) ?? []) found.add(user);
  return found;
}

/** The folder itself is the copy's own, so the caches that tools keep in it are too. */
function mirrorNodeModules(mirror: Mirror, folder: string, copied: Set<string>): void {
  mirror.folder(folder);
  for (const entry of entriesIn(folder)) {
    const path = join(folder, entry.name);
    if (isGroup(path)) mirrorNodeModules(mirror, path, copied);
    else if (!entry.isDirectory() || entry.name === ".bin" || GENERATED.test(path)) mirror.installed(path);
    else if (entry.name.startsWith(".")) continue;
    else if (copied.has(path)) mirror.installed(path);
    else mirror.borrow(path);
  }
}

/** Packages are linked. Launchers, and the records of the project's own install, are copied and lead into the copy. */
function mirrorEnvironment(mirror: Mirror, folder: string, sites: string[]): void {
  mirror.folder(folder);
  for (const entry of entriesIn(folder)) {
    const path = join(folder, entry.name);
    const isOwn = ["bin", "Scripts"].includes(entry.name) || existsSync(join(path, "direct_url.json"));
    if (sites.some((site) => isInside(path, site))) mirrorEnvironment(mirror, path, sites);
    else if (!entry.isDirectory() || isOwn) mirror.installed(path);
    else if (entry.name !== "__pycache__") mirror.borrow(path);
  }
}

/** Node looks for packages in every folder above the project, as a worktree inside another checkout relies on. */
export function packagesAbove(project: string): string[] {
  return foldersUpward(project)
    .slice(1)
    .map((folder) => join(folder, "node_modules"))
    .filter(existsSync);
}

/** Gives the copy these installed folders, and says where that falls short. */
export function mirrorPackages(mirror: Mirror, installed: string[]): string[] {
  const modules = installed.filter((path) => basename(path) === "node_modules");
  const packages = modules.flatMap(packagesIn);
  const copied = isSmall(modules) ? new Set(packages) : usersOfSource(mirror.project, packages);
  for (const path of installed) {
    if (modules.includes(path)) mirrorNodeModules(mirror, path, copied);
    else if (isPythonEnvironment(path)) mirrorEnvironment(mirror, path, sitePackagesOf(path));
    else mirror.installed(path);
  }
  return packages
    .filter((path) => /^[^/]*file\+(?!.*\.tgz)/.test(basename(path)))
    .map((path) => `${basename(path)} is installed as a copy of the present source`);
}
