import { existsSync } from "node:fs";
import { join, posix, relative, sep } from "node:path";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { isRecord } from "../document.js";
import { entriesOf, type GitEnvironment, git } from "../git.js";
import { foldersUpward, type ProjectRoot } from "../project-root.js";
import { namesIn } from "../runners/sessions.js";
import { FILE_LIMIT, readTextFile } from "../text.js";

export type Table = Record<string, unknown>;

/** The table under these keys, which is empty if there is none. */
export function tableAt(value: unknown, ...keys: string[]): Table {
  const found = keys.reduce((parent, key) => (isRecord(parent) ? parent[key] : undefined), value);
  return isRecord(found) ? found : {};
}

export function stringsIn(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

/** A manifest, as JSON or TOML by its name. One that cannot be read is empty. */
export function tableIn(name: string, text: string | undefined): Table {
  try {
    const body = (text ?? "").replace(/^\uFEFF/, "");
    return tableAt(name.endsWith(".toml") ? parseToml(body) : parseJsonc(body, [], { allowTrailingComma: true }));
  } catch {
    return {};
  }
}

export function textIn(file: string, limit: number = FILE_LIMIT): string | undefined {
  try {
    return existsSync(file) ? readTextFile(file, limit) : undefined;
  } catch {
    return undefined;
  }
}

/** A folder of the project that may hold a package. */
export class Folder {
  constructor(
    readonly root: string,
    /** From the root, with forward slashes; empty for the root itself. */
    readonly path: string,
    readonly env: GitEnvironment,
  ) {}

  has(name: string): boolean {
    return existsSync(join(this.root, this.path, name));
  }

  text(name: string): string | undefined {
    return textIn(join(this.root, this.path, name));
  }

  names(folder: string): string[] {
    return namesIn(join(this.root, this.path, folder));
  }

  table(name: string): Table {
    return tableIn(name, this.text(name));
  }

  /** A path or glob below this folder, from the root. */
  at(name: string): string {
    const path = posix.join(this.path, name).replace(/\/$/, "");
    return path === "." ? "" : path;
  }

  /** Whether `path` is this folder or lies below it. */
  holds(path: string): boolean {
    return this.path === "" || `${path}/`.startsWith(`${this.path}/`);
  }

  /** This folder and each above it, ending with the root. */
  upward(): Folder[] {
    return this.path === "" ? [this] : [this, ...new Folder(this.root, this.at(".."), this.env).upward()];
  }
}

const MANIFESTS = [
  ...[
    "package.json",
    "composer.json",
    "go.mod",
    "Cargo.toml",
    "Gemfile",
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
  ],
  ...[
    "pyproject.toml",
    "setup.py",
    "setup.cfg",
    "requirements.txt",
    "pytest.ini",
    "manage.py",
    "Makefile",
    "*.sln",
    "CMakeLists.txt",
  ],
];
const NO_PACKAGES =
  /(?:^|\/)(?:node_modules|vendor|third_party|\.venv|venv|testdata|(?:__)?(?:test-?)?fixtures?(?:__)?|__tests__|templates?)(?:\/|$)/;
const TEST_FOLDER = /(?:^|\/)tests?(?:\/|$)/;

/** Manifests here are somebody else's, or data for tests. */
export function holdsNoPackages(path: string): boolean {
  return NO_PACKAGES.test(path);
}

export interface ProjectFolders {
  /** Each before those below it. */
  all: Folder[];
  /** Without the folders of tests, which are packages only if a workspace names them. */
  standalone: Folder[];
}

/** The folders with a manifest, and those from where the user stands up to the root. */
export function projectFolders({ root, cwd, git: isGit }: ProjectRoot, env: GitEnvironment): ProjectFolders {
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--exclude=node_modules", "--"];
  const patterns = MANIFESTS.map((name) => `:(glob)**/${name}`);
  const listed = entriesOf((isGit && git(root, [...listing, ...patterns], env)) || "")
    .map((path) => path.slice(0, Math.max(path.lastIndexOf("/"), 0)))
    .filter((path) => !holdsNoPackages(path));
  const around = foldersUpward(cwd, root).map((path) => relative(root, path).split(sep).join("/"));
  const all = [...new Set([...around, ...listed])].sort().map((path) => new Folder(root, path, env));
  return { all, standalone: all.filter(({ path }) => !TEST_FOLDER.test(path)) };
}
