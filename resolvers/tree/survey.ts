import { type Dirent, existsSync, readdirSync, type Stats } from "node:fs";
import { basename, join } from "node:path";
import { entriesOf, git } from "../git.js";
import { CACHE_FOLDERS, isLinkedWorktree, statOf, submoduleAt, type Worktree } from "./worktree.js";

/** What a worktree holds, by paths from its root. */
export interface Survey {
  /** Files and links that git does not ignore. */
  sources: Map<string, Stats>;
  folders: string[];
  /** Folders of installed packages. */
  installed: string[];
  /** Files and folders that git ignores, but for those two kinds: installed packages and caches. */
  ignored: string[];
}

/** Installed where they are ignored. They find the project by their own place, so they cannot be linked. */
const VENDORED = ["vendor", ".yarn", ".pnp.cjs", ".pnp.loader.mjs"];
/** They would replay results of the present source. */
const CACHES = [
  ...CACHE_FOLDERS,
  ".cache",
  ".vite",
  ".turbo",
  ".nx",
  ".gradle",
  ".tox",
  ".nox",
  ".nyc_output",
  "coverage",
  "htmlcov",
];

/** What we may not read, or what has just gone, no command could use either. */
export function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

export function isPythonEnvironment(folder: string): boolean {
  return ["pyvenv.cfg", "conda-meta"].some((name) => existsSync(join(folder, name)));
}

/** The folders of packages in a Python environment. */
export function sitePackagesOf(folder: string): string[] {
  const versions = entriesIn(join(folder, "lib")).map(({ name }) => join("lib", name));
  return [...versions, "Lib"].map((lib) => join(folder, lib, "site-packages")).filter(existsSync);
}

function liesBeside(folder: string, name: string, manifests: string[]): boolean {
  return basename(folder) === name && manifests.some((manifest) => existsSync(join(folder, "..", manifest)));
}

/** Cargo's and Maven's, which their test commands make anew, and which may be gigabytes. */
function isTarget(folder: string): boolean {
  return liesBeside(folder, "target", ["Cargo.toml", "pom.xml"]);
}

/** The same for Gradle, but only where git ignores it: projects keep scripts under this name too. */
function isGradleOutput(folder: string): boolean {
  return liesBeside(folder, "build", ["build.gradle", "build.gradle.kts"]);
}

function isCache(folder: string): boolean {
  return (
    CACHES.includes(basename(folder)) ||
    folder.endsWith(join(".next", "cache")) ||
    existsSync(join(folder, "CACHEDIR.TAG"))
  );
}

/** For an ignored path, and for whatever lies inside one. */
export function kindOfIgnored(file: string): "installed" | "left-out" | "ignored" {
  const name = basename(file);
  if (name === "node_modules" || VENDORED.includes(name) || isPythonEnvironment(file)) return "installed";
  const isMadeAnew = isCache(file) || isTarget(file) || isGradleOutput(file);
  return name === ".git" || isMadeAnew || isLinkedWorktree(file) ? "left-out" : "ignored";
}

export function surveyOf(tree: Worktree): Survey {
  const survey: Survey = { sources: new Map(), folders: [], installed: [], ignored: [] };
  const ignored = new Set<string>();
  const walk = (prefix: string, repository: Worktree | undefined): void => {
    const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
    for (const path of entriesOf((repository && git(repository.root, args, tree.env)) ?? "")) {
      ignored.add(prefix + path.replace(/\/$/, ""));
    }
    for (const entry of entriesIn(join(tree.root, prefix))) {
      const path = prefix + entry.name;
      const file = join(tree.root, path);
      if (entry.name === ".git" || CACHE_FOLDERS.includes(entry.name)) continue;
      if (ignored.has(path)) {
        const kind = kindOfIgnored(file);
        if (kind !== "left-out") survey[kind].push(path);
      } else if (entry.name === "node_modules" || (!entry.isFile() && isPythonEnvironment(file))) {
        survey.installed.push(path);
      } else if (!entry.isDirectory()) {
        const stats = statOf(file);
        if (stats?.isFile() || stats?.isSymbolicLink()) survey.sources.set(path, stats);
      } else if (!isLinkedWorktree(file) && !isTarget(file)) {
        survey.folders.push(path);
        walk(`${path}/`, submoduleAt(tree, path));
      }
    }
  };
  walk("", tree);
  return survey;
}
