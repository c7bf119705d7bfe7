import { lstatSync } from "node:fs";
import { join } from "node:path";
import { entriesOf, type GitEnvironment, git } from "./git.js";
import { isOwnFile } from "./own-files.js";
import type { ProjectRoot } from "./project-root.js";

/** Enough to find the latest edit in any ordinary working tree, without a stat for each file of a vast one. */
const MOST_DATED = 500;

/** The names in a worktree, relative to its root. Git is asked once, and only for what is wanted. No file is opened. */
export class FileNames {
  private trackedNames?: string[] | null;
  private changedNames?: string[];

  constructor(
    private readonly project: ProjectRoot,
    private readonly env: GitEnvironment,
    /** The changed files, from a caller that has only just asked git for them. */
    private readonly knownChanges?: () => string[] | undefined,
  ) {}

  private list(...args: string[]): string[] | null {
    const output = this.project.git ? git(this.project.root, args, this.env) : undefined;
    return output === undefined ? null : entriesOf(output);
  }

  /** Cheap, since it reads only the index. `undefined` outside git. */
  tracked(): string[] | undefined {
    if (this.trackedNames === undefined) this.trackedNames = this.list("ls-files", "-z");
    return this.trackedNames ?? undefined;
  }

  /** Edited or new, and not committed. This walks the whole tree. */
  changed(): string[] {
    this.changedNames ??= this.knownChanges?.();
    this.changedNames ??= (this.list("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all") ?? [])
      .filter((entry) => !entry.slice(0, 2).includes("D"))
      .map((entry) => entry.slice(3));
    return this.changedNames;
  }

  all(): string[] | undefined {
    const tracked = this.tracked();
    if (!tracked) return undefined;
    const changed = new Set(this.changed());
    return changed.size === 0 ? tracked : [...changed].concat(tracked.filter((name) => !changed.has(name)));
  }

  /** The user's changed files, the last edited first. */
  recentlyChanged(): string[] {
    return this.changed()
      .filter((name) => !isOwnFile(name))
      .slice(0, MOST_DATED)
      .map((name) => ({ name, at: lstatSync(join(this.project.root, name), { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
      .sort((a, b) => b.at - a.at)
      .map(({ name }) => name);
  }
}
