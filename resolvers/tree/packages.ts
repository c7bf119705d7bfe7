import { existsSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import * as z from "zod";
import { foldersUpward, isInside } from "../project-root.js";
import { destinationOf, type Mirror } from "./mirror.js";
import { entriesIn, isPythonEnvironment, sitePackagesOf } from "./survey.js";
import { statOf, textOf } from "./worktree.js";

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
  try {
    return manifestSchema.parse(JSON.parse(text ?? "{}"));
  } catch {
    return {};
  }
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

/** A linked package finds its own dependencies in the real project. That is wrong where one of them is the project's source. */
function leadBackToSource(project: string, packages: string[]): boolean {
  const links = new Set(packages.filter((path) => statOf(path)?.isSymbolicLink()));
  const own = [...links].filter((path) => isSource(project, destinationOf(path)));
  const ownNames = [...new Set(own.map((path) => path.split(`node_modules${sep}`).at(-1)?.replace(sep, "/") ?? ""))];
  const usesSource = (path: string): boolean => {
    if (STORES.includes(basename(dirname(path))))
      return ownNames.some((name) => isSource(project, destinationOf(join(path, "node_modules", name))));
    const { dependencies, peerDependencies } = packageManifest(textOf(join(path, "package.json")));
    return ownNames.some((name) => dependencies?.[name] ?? peerDependencies?.[name]);
  };
  return own.length > 0 && packages.some((path) => !links.has(path) && usesSource(path));
}

/** The folder itself is the copy's own, so the caches that tools keep in it are too. */
function mirrorNodeModules(mirror: Mirror, folder: string, links: boolean): void {
  mirror.folder(folder);
  for (const entry of entriesIn(folder)) {
    const path = join(folder, entry.name);
    if (isGroup(path)) mirrorNodeModules(mirror, path, links);
    else if (!entry.isDirectory() || entry.name === ".bin" || GENERATED.test(path)) mirror.installed(path);
    else if (entry.name.startsWith(".")) continue;
    else if (links) mirror.borrow(path);
    else mirror.installed(path);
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
  // All or none: a package that is there both ways would be loaded twice.
  const links = !isSmall(modules) && !leadBackToSource(mirror.project, packages);
  for (const path of installed) {
    if (modules.includes(path)) mirrorNodeModules(mirror, path, links);
    else if (isPythonEnvironment(path)) mirrorEnvironment(mirror, path, sitePackagesOf(path));
    else mirror.installed(path);
  }
  return packages
    .filter((path) => /^[^/]*file\+(?!.*\.tgz)/.test(basename(path)))
    .map((path) => `${basename(path)} is installed as a copy of the present source`);
}
