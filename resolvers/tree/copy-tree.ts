import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { git } from "../git.js";
import { isInside } from "../project-root.js";
import { MIB, type Mirror } from "./mirror.js";
import { mirrorPackages, packagesAbove } from "./packages.js";
import { entriesIn, kindOfIgnored, type Survey } from "./survey.js";
import { readIfThere, statOf, type Worktree } from "./worktree.js";

/** For ignored files that are no packages: build output, local settings, data sets. */
const IGNORED_BUDGET = { bytes: 512 * MIB, files: 20_000 };
const MANIFESTS = [
  "package.json",
  "tsconfig.json",
  "Cargo.toml",
  "go.mod",
  "go.work",
  "pyproject.toml",
  "composer.json",
  "Gemfile",
];
const COMPILED = /\.(?:o|obj|a|lib|so(?:\.\d+)*|dylib|dll|exe)$/;

/** What the project's manifests name beside it, such as `path = "../shared"`. */
export function neighboursOf(project: string): string[] {
  const named = MANIFESTS.flatMap(
    (name) => readIfThere(join(project, name))?.match(/(?<![\w./])(?:\.\.\/)+[\w@][\w@.-]*/g) ?? [],
  );
  const paths = new Set(named.map((path) => resolve(project, path)));
  return [...paths].filter((path) => existsSync(path) && !isInside(path, project) && !path.endsWith("node_modules"));
}

/** Returns the ignored paths that there was no room for. Installed folders met on the way are added to `installed`. */
function mirrorIgnored(mirror: Mirror, paths: string[], installed: string[]): string[] {
  const left = { ...IGNORED_BUDGET };
  // One data set must not use up the room of the build output, so no path gets more than half of what is left.
  return paths.filter((top) => {
    const floor = { bytes: left.bytes / 2, files: left.files / 2 };
    const copy = (path: string, isCMake: boolean): boolean => {
      const stats = statOf(path);
      if (!stats) return true;
      if (stats.isDirectory()) {
        mirror.folder(path);
        const configured = isCMake || existsSync(join(path, "CMakeCache.txt"));
        return entriesIn(path).every((entry) => {
          const inner = join(path, entry.name);
          const kind = entry.isFile() ? "ignored" : kindOfIgnored(inner);
          if (kind === "installed") installed.push(inner);
          return kind !== "ignored" || copy(inner, configured);
        });
      }
      // CMake writes the project's path into its makefiles and its binaries. Those are rewritten, and these built anew.
      if (isCMake && (COMPILED.test(path) || (stats.isFile() && stats.mode & 0o100))) return true;
      if (left.bytes - stats.size < floor.bytes || left.files <= floor.files) return false;
      Object.assign(left, { bytes: left.bytes - stats.size, files: left.files - 1 });
      mirror.file(path, stats, isCMake);
      return true;
    };
    return !copy(join(mirror.project, top), false);
  });
}

/** Tests and build tools ask git about their project. This repository borrows objects and tags, and has no remote. */
export function addRepository({ root, env }: Worktree, copy: string, head: string | null): boolean {
  const [common, format] = git(root, ["rev-parse", "--git-common-dir", "--show-object-format"], env)?.split("\n") ?? [];
  if (!common || git(copy, ["init", "-q", "--template=", `--object-format=${format}`], env) === undefined) return false;
  const [real, own] = [resolve(root, common), join(copy, ".git")];
  const files = {
    "objects/info/alternates": join(real, "objects"),
    "info/exclude": readIfThere(join(real, "info", "exclude")),
    shallow: readIfThere(join(real, "shallow")),
    "packed-refs": git(root, ["show-ref", "--tags"], env),
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(own, name)), { recursive: true });
    if (text) writeFileSync(join(own, name), text);
  }
  return !head || git(copy, ["reset", "-q", head, "--"], env) !== undefined;
}

/** Copies a worktree with what it needs to run, and returns the doubts about the result. */
export function copyTree(mirror: Mirror, survey: Survey): string[] {
  const { project } = mirror;
  for (const path of ["", ...survey.folders]) mirror.folder(join(project, path));
  for (const [path, stats] of survey.sources) mirror.file(join(project, path), stats);
  const installed = [...survey.installed.map((path) => join(project, path)), ...packagesAbove(project)];
  const tooLarge = mirrorIgnored(mirror, survey.ignored, installed);
  const doubts = mirrorPackages(mirror, installed);
  for (const path of neighboursOf(project)) {
    mirror.folder(dirname(path));
    mirror.borrow(path);
  }
  return [...doubts, ...tooLarge.map((path) => `the ignored ${path} is too large to copy whole`)];
}
