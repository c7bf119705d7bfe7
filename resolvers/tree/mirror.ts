import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { systemErrorCode } from "../input-error.js";
import { isInside } from "../project-root.js";
import { entriesIn } from "./survey.js";
import { statOf } from "./worktree.js";

export const MIB = 1024 * 1024;
/** An installed file this large is a binary that nothing rewrites, and is linked. */
const LINKED_BYTES = 32 * MIB;
/** Where installers write down the project's own path: launchers and editable installs. */
const HOLDS_PATHS =
  /[\\/](?:\.?bin|Scripts)[\\/][^\\/]+$|\.(?:pth|egg-link)$|[\\/](?:__editable__|_editable_impl)[^\\/]*$/;

/** `text` with `to` wherever it has the path `from`, but not a longer path that starts or ends alike. */
export function relocated(text: string, from: string, to: string): string {
  const path = from.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  return text.replace(new RegExp(`(?<=^|[^\\w.-]|(?:^|\\s)-[A-Za-z])${path}(?![\\w.-])`, "g"), () => to);
}

/** Where a path leads, or `undefined` for a link that leads nowhere or to itself. */
export function destinationOf(path: string): string | undefined {
  return existsSync(path) ? realpathSync.native(path) : undefined;
}

/** Puts files of the project, named by their real paths, at the same places around a copy's root. */
export class Mirror {
  constructor(
    readonly project: string,
    readonly root: string,
  ) {}

  placeOf(path: string): string {
    return join(this.root, relative(this.project, path));
  }

  folder(path: string): void {
    mkdirSync(this.placeOf(path), { recursive: true });
  }

  /** Stands for the real thing, at no cost. */
  borrow(path: string): void {
    this.linkTo(path, path, path);
  }

  private linkTo(target: string, path: string, real: string | undefined): void {
    symlinkSync(
      target,
      this.placeOf(path),
      real && existsSync(real) && statSync(real).isDirectory() ? "junction" : "file",
    );
  }

  /** A link that leads into the project, by whatever way, leads into the copy instead. */
  private link(path: string): void {
    const text = readlinkSync(path);
    const named = resolve(realpathSync.native(dirname(path)), text);
    const real = destinationOf(path);
    const inside = isInside(this.project, path) && [named, real].find((end) => end && isInside(this.project, end));
    const keepsText = inside && resolve(dirname(this.placeOf(path)), text) === this.placeOf(inside);
    this.linkTo(keepsText ? text : inside ? this.placeOf(inside) : named, path, real);
  }

  /** A file or a link, with its date. With `relocates`, the project's path in a text becomes the copy's. */
  file(path: string, stats: Stats, relocates = false): void {
    const to = this.placeOf(path);
    try {
      if (stats.isSymbolicLink()) this.link(path);
      if (!stats.isFile()) return;
      const text = relocates && readFileSync(path, "utf8");
      if (text && !text.includes("\0") && text.includes(this.project)) {
        writeFileSync(to, relocated(text, this.project, this.root), { mode: stats.mode });
      } else copyFileSync(path, to, constants.COPYFILE_FICLONE);
      utimesSync(to, stats.atimeMs / 1000, stats.mtimeMs / 1000);
    } catch (error) {
      // What we may not read, or what has just gone, no command could have used either.
      const isUnusable = ["EACCES", "EPERM"].includes(systemErrorCode(error) ?? "") || !statOf(path);
      if (!isUnusable) throw error;
    }
  }

  /** Something installed, and all that lies in it. */
  installed(path: string): void {
    const stats = statOf(path);
    if (stats?.isDirectory()) {
      this.folder(path);
      for (const { name } of entriesIn(path)) if (name !== "__pycache__") this.installed(join(path, name));
    } else if (stats && stats.size > LINKED_BYTES && process.platform !== "win32") this.borrow(path);
    else if (stats) this.file(path, stats, stats.size < MIB && HOLDS_PATHS.test(path));
  }
}
