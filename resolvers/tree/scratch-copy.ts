import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import type { Place } from "../commands/place.js";
import { type GitEnvironment, git } from "../git.js";
import { systemErrorCode } from "../input-error.js";
import { copyTree, relocated } from "./copy-tree.js";
import type { StartingTree } from "./starting-tree.js";
import { EXECUTABLE_MODE, LINK_MODE, readFileState, statOf } from "./worktree.js";

/** Files to put in place of the present ones. `null` removes one. */
export type Overlay = Map<string, { mode: string; content: Buffer | string } | null>;

/** The scratch copy could not be made, which says nothing about the work. */
export class ScratchError extends Error {}

/** These paths as they were at the start. */
export function startingFiles(start: StartingTree, paths: string[]): Overlay {
  return new Map(
    paths.map((path) => {
      const [mode] = start.fingerprint(path)?.split(":") ?? [];
      if (mode === undefined) return [path, null];
      const content = start.content(path);
      if (!content) throw new ScratchError(`the starting state of ${path} was not kept`);
      return [path, { mode, content }];
    }),
  );
}

export function presentFiles({ tree }: StartingTree, paths: Iterable<string>): Overlay {
  return new Map(
    [...paths].map((path) => {
      const { fingerprint, content } = readFileState(tree, path, Number.POSITIVE_INFINITY);
      return [path, fingerprint && content ? { mode: fingerprint.slice(0, 6), content } : null];
    }),
  );
}

/** A copy of the present tree outside the project, in which files can be swapped and commands run. */
export class ScratchCopy {
  readonly folder: string;
  readonly root: string;

  constructor(
    private readonly start: StartingTree,
    name: string,
  ) {
    this.folder = join(realpathSync(tmpdir()), `workgate-scratch-${name.replace(/\W/g, "")}`);
    this.root = join(this.folder, basename(start.tree.root) || "project");
  }

  place(overlay: () => Overlay): Place {
    return {
      root: this.root,
      scratch: this.folder,
      prepare: () => {
        this.remove();
        this.prepare(overlay());
      },
      environment: (cwd) => this.environment(this.start.tree.env, cwd),
      relocate: (word) => this.relocate(word),
    };
  }

  doubts(): string[] {
    return [];
  }

  startingInstall(): string[] | undefined {
    return undefined;
  }

  /** Makes the copy unless it is there, and lays `overlay` over it. */
  prepare(overlay: Overlay): void {
    try {
      const whole = join(this.folder, ".copied");
      if (!existsSync(whole)) {
        this.remove();
        mkdirSync(this.folder, { mode: 0o700 });
        copyTree(this.start.tree, this.root, this.start.snapshot.at);
        this.addRepository();
        writeFileSync(whole, "");
      }
      for (const [path, file] of overlay) if (!file) this.removeWithFolders(path);
      for (const [path, file] of overlay) if (file) this.writeFile(path, file.mode, file.content);
    } catch (error) {
      const code = systemErrorCode(error);
      throw code ? new ScratchError(`the project could not be copied to ${this.folder} (${code})`) : error;
    }
  }

  /** Tests and build tools ask git about their project. This repository borrows objects, and has no remote. */
  private addRepository(): void {
    const { tree, snapshot } = this.start;
    const env = this.environment(tree.env);
    const objects = git(tree.root, ["rev-parse", "--git-path", "objects"], tree.env)?.trim();
    if (git(this.root, ["init", "-q", "--template="], env) === undefined || !objects || !snapshot.head) return;
    writeFileSync(join(this.root, ".git", "objects", "info", "alternates"), `${resolve(tree.root, objects)}\n`);
    git(this.root, ["reset", "-q", snapshot.head, "--"], env);
  }

  /** Never through a link, which may lead out of the copy. */
  private isBehindLink(path: string): boolean {
    const parent = dirname(path);
    return parent !== "." && (Boolean(statOf(join(this.root, parent))?.isSymbolicLink()) || this.isBehindLink(parent));
  }

  private removeFile(path: string): void {
    const file = join(this.root, path);
    if (!this.isBehindLink(path) && statOf(file)) rmSync(file, { recursive: true, force: true });
  }

  /** As in git, a folder goes with its last file. */
  private removeWithFolders(path: string): void {
    this.removeFile(path);
    const parent = join(this.root, dirname(path));
    if (parent !== this.root && statOf(parent)?.isDirectory() && readdirSync(parent).length === 0)
      this.removeWithFolders(dirname(path));
  }

  private writeFile(path: string, mode: string, content: Buffer | string): void {
    if (this.isBehindLink(path)) throw new ScratchError(`${path} now lies behind a link`);
    const file = join(this.root, path);
    this.removeFile(path);
    mkdirSync(dirname(file), { recursive: true });
    if (mode === LINK_MODE) symlinkSync(this.relocate(String(content)), file);
    else writeFileSync(file, content, { mode: mode === EXECUTABLE_MODE ? 0o755 : 0o644 });
  }

  relocate(text: string): string {
    return relocated(text, this.start.tree.root, this.root);
  }

  /** Paths into the project lead into the copy, and its packages come before an editable install of the original. */
  environment(env: GitEnvironment, cwd = ""): GitEnvironment {
    const moved = Object.fromEntries(
      Object.entries(env)
        .filter(([name]) => !/^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY)$/.test(name))
        .map(([name, value]) => [name, value && this.relocate(value)]),
    );
    const packages = [...new Set([join(this.root, cwd), this.root])]
      .filter((folder) => ["pyproject.toml", "setup.py"].some((name) => existsSync(join(folder, name))))
      .flatMap((folder) => (existsSync(join(folder, "src", "__init__.py")) ? [folder] : [join(folder, "src"), folder]));
    const PYTHONPATH = [moved.PYTHONPATH, ...packages].filter(Boolean).join(delimiter);
    return { ...moved, ...(PYTHONPATH && { PYTHONPATH }) };
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
