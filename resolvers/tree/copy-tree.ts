import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { entriesOf, git } from "../git.js";
import { systemErrorCode } from "../input-error.js";
import { isInside } from "../project-root.js";
import { CACHE_FOLDERS, INSTALLED_FOLDERS, statOf, type Worktree } from "./worktree.js";

const MIB = 1024 * 1024;
/** For ignored files that are no dependencies, such as data sets. */
const IGNORED_BUDGET = { bytes: 512 * MIB, files: 50_000 };
/** A dependency this large is a binary that nothing rewrites, and is linked. */
const LINKED_BYTES = 32 * MIB;
const DEPENDENCIES = [...INSTALLED_FOLDERS, "vendor", ".yarn", ".pnp.cjs", ".pnp.loader.mjs"];
/** They would replay results of the present source. */
const BUILD_CACHES = [".cache", ".vite", ".turbo", ".nx", ".next", ".gradle", ".tox", "coverage", "target"];
/** Where installers write down the project's own path: launchers and editable installs. */
const HOLDS_PATHS = /(?:^|\/)(?:\.?bin|Scripts)\/[^/]+$|\.(?:pth|egg-link)$|\/(?:__editable__|_editable_impl)[^/]*$/;

type Kind = "source" | "dependency" | "ignored";

/** `text` with `to` wherever it has the path `from`, but not a longer name that starts alike. */
export function relocated(text: string, from: string, to: string): string {
  const [first = "", ...rest] = text.split(from);
  return rest.reduce((done, part) => done + (/^[\w.-]/.test(part) ? from : to) + part, first);
}

class TreeCopy {
  private readonly left = { ...IGNORED_BUDGET };
  private readonly ignored: Set<string>;
  private readonly realRoot: string;

  constructor(
    private readonly tree: Worktree,
    private readonly target: string,
    private readonly since: number,
  ) {
    const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
    this.ignored = new Set(entriesOf(git(tree.root, args, tree.env) ?? "").map((path) => path.replace(/\/$/, "")));
    this.realRoot = realpathSync(tree.root);
  }

  folder(path: string, kind: Kind): void {
    mkdirSync(join(this.target, path), { recursive: true });
    for (const name of readdirSync(join(this.tree.root, path))) {
      try {
        this.entry(path ? `${path}/${name}` : name, kind);
      } catch (error) {
        // What we may not read, or what has just gone, no command could have used either.
        if (!["EACCES", "EPERM", "ENOENT"].includes(systemErrorCode(error) ?? "")) throw error;
      }
    }
  }

  private kindOf(path: string, parent: Kind): Kind {
    const name = basename(path);
    if (parent === "dependency" || INSTALLED_FOLDERS.includes(name)) return "dependency";
    if (parent === "source" && !this.ignored.has(path)) return "source";
    const isEnvironment = existsSync(join(this.tree.root, path, "pyvenv.cfg"));
    return DEPENDENCIES.includes(name) || isEnvironment ? "dependency" : "ignored";
  }

  private entry(path: string, parent: Kind): void {
    const name = basename(path);
    const stats = statOf(join(this.tree.root, path));
    if (!stats || name === ".git" || CACHE_FOLDERS.includes(name)) return;
    const kind = this.kindOf(path, parent);
    const mayBeCache = kind === "ignored" || (name.startsWith(".") && basename(dirname(path)) === "node_modules");
    if (mayBeCache && BUILD_CACHES.includes(name)) return;
    if (stats.isSymbolicLink()) this.link(path);
    else if (stats.isDirectory()) {
      if (kind !== "ignored" || this.left.files > 0) this.folder(path, kind);
    } else if (stats.isFile() && (kind !== "ignored" || this.admits(stats))) this.file(path, kind, stats);
  }

  /** An ignored file written since the start may be built from the present source. */
  private admits({ size, mtimeMs }: Stats): boolean {
    if (mtimeMs > this.since || size > this.left.bytes || this.left.files === 0) return false;
    this.left.bytes -= size;
    this.left.files -= 1;
    return true;
  }

  private file(path: string, kind: Kind, stats: Stats): void {
    const [from, to] = [join(this.tree.root, path), join(this.target, path)];
    if (kind === "dependency" && stats.size > LINKED_BYTES && process.platform !== "win32") {
      symlinkSync(from, to);
      return;
    }
    const text = kind === "dependency" && stats.size < MIB && HOLDS_PATHS.test(path) && readFileSync(from, "utf8");
    if (text && !text.includes("\0") && text.includes(this.realRoot)) {
      writeFileSync(to, relocated(text, this.realRoot, this.target), { mode: stats.mode });
      return;
    }
    copyFileSync(from, to, constants.COPYFILE_FICLONE);
    if (kind !== "dependency") utimesSync(to, stats.atime, stats.mtime);
  }

  /** A link that leads into the real tree, by whatever way, leads into the copy instead. */
  private link(path: string): void {
    const from = join(this.realRoot, path);
    const named = resolve(dirname(from), readlinkSync(from));
    const real = existsSync(from) ? realpathSync(from) : named;
    const inside = [named, real].find((candidate) => isInside(this.realRoot, candidate));
    const type = statSync(real, { throwIfNoEntry: false })?.isDirectory() ? "junction" : "file";
    symlinkSync(inside ? join(this.target, relative(this.realRoot, inside)) : named, join(this.target, path), type);
  }
}

/** Copies a worktree with its dependencies, so that nothing done in the copy reaches the original. */
export function copyTree(tree: Worktree, target: string, since: number): void {
  new TreeCopy(tree, target, since).folder("", "source");
}
