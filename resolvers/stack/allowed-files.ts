import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { messageOf } from "../input-error.js";
import { isInside } from "../project-root.js";
import { FILE_LIMIT, readTextFile } from "../text.js";

/** The only files whose contents stack detection may see. */
const ALLOWED_FILES = [
  "package.json",
  "composer.json",
  "pyproject.toml",
  "requirements.txt",
  "CLAUDE.md",
  "AGENTS.md",
  ".cursorrules",
  "tsconfig.json",
] as const;

type AllowedFile = (typeof ALLOWED_FILES)[number];

/** One folder, as stack detection may see it: any file's name, and the contents of the allowed ones. */
export class StackFolder {
  constructor(
    readonly path: string,
    private readonly root: string,
    private readonly warn: (message: string) => void,
  ) {}

  has(name: string): boolean {
    return existsSync(join(this.path, name));
  }

  /** Lock files of a workspace stand at its root. */
  hasHereOrAtRoot(name: string): boolean {
    return this.has(name) || existsSync(join(this.root, name));
  }

  /** A file that cannot be read or parsed is skipped with a warning: it must not stop a run. */
  read<Value>(name: AllowedFile, parse: (text: string) => Value): Value | undefined {
    if (!this.has(name)) return undefined;
    const path = join(this.path, name);
    try {
      return parse(readTextFile(this.resolveAllowed(path), FILE_LIMIT));
    } catch (error) {
      this.warn(`stack detection skipped ${relative(this.root, path)}: ${messageOf(error).split("\n")[0]}`);
      return undefined;
    }
  }

  /** A link is followed only to another allowed file of the same project, as from CLAUDE.md to AGENTS.md. */
  private resolveAllowed(path: string): string {
    const real = realpathSync(path);
    if (!isInside(realpathSync(this.root), real) || !ALLOWED_FILES.some((allowed) => allowed === basename(real))) {
      throw new Error("it is a link to a file that may not be read");
    }
    if (!statSync(real).isFile()) throw new Error("it is not a regular file");
    return real;
  }
}
