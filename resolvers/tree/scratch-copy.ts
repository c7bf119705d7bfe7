import { rmSync, type Stats, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import * as z from "zod";
import type { Place } from "../commands/place.js";
import type { GitEnvironment } from "../git.js";
import { systemErrorCode } from "../input-error.js";
import { foldersUpward, isInside } from "../project-root.js";
import { seedCargoTarget } from "./cargo-target.js";
import { addPythonRedirect, cargoTarget, copyEnvironment } from "./copy-environment.js";
import { addRepository, copyTree, neighboursOf } from "./copy-tree.js";
import { destinationOf, Mirror, relocated } from "./mirror.js";
import { dateAfter, type Overlay, type OverlayFile, removeFromCopy, writeToCopy } from "./overlay.js";
import { packagesAbove } from "./packages.js";
import { claimScratch, isOurs, jsonIn, removeScratch, scratchFolder, sweepCopies } from "./scratch-folder.js";
import { startingInstall } from "./since-start.js";
import type { StartingTree } from "./starting-tree.js";
import { untrackedFiles } from "./status.js";
import { type Survey, surveyOf } from "./survey.js";
import { digest, fingerprintOf, statOf } from "./worktree.js";

export { type Overlay, startingFiles } from "./overlay.js";
export { sweepCopies } from "./scratch-folder.js";

/** The scratch copy could not be made, which says nothing about the work. */
export class ScratchError extends Error {}

/** What a file of the copy `holds` (an overlay's fingerprint, or `PRESENT`), and how it was left. */
const entrySchema = z.object({ holds: z.string().nullable(), stamp: z.string(), date: z.number() });
type Entry = z.infer<typeof entrySchema>;
/** It is there only while the copy is whole. `made` names the state of the project that was copied. */
const ledgerSchema = z.object({
  made: z.string(),
  doubts: z.array(z.string()),
  files: z.array(z.tuple([z.string(), entrySchema])),
});
type Ledger = z.infer<typeof ledgerSchema>;

const PRESENT = "present";
const CAUSES: Record<string, string> = { ENOSPC: "it is full", EDQUOT: "its quota is used up" };

function stampOf(stats: Stats | undefined): string {
  return stats && !stats.isDirectory() ? `${stats.size} ${stats.mode} ${stats.mtimeMs} ${stats.ctimeMs}` : "";
}

function fingerprintIn(file: OverlayFile | null): string | null {
  return file && fingerprintOf(file.mode, Buffer.from(file.content));
}

/** A copy of the present tree outside the project, in which files can be swapped and commands run, one at a time. */
export class ScratchCopy {
  readonly folder: string;
  readonly root: string;
  private readonly mirror: Mirror;
  private readonly ledgerFile: string;
  private knownDoubts?: string[];

  constructor(
    private readonly start: StartingTree,
    name: string,
  ) {
    const project = destinationOf(start.tree.root) ?? start.tree.root;
    // The copy lies deep enough for what the project finds above and beside itself.
    const around = [...packagesAbove(project), ...neighboursOf(project)];
    const top = foldersUpward(dirname(project)).find((folder) => around.every((path) => isInside(folder, path)));
    this.folder = scratchFolder(start.tree, start.folder, name);
    this.root = join(this.folder, (top && relative(top, project)) || basename(project) || "project");
    this.mirror = new Mirror(project, this.root);
    this.ledgerFile = join(this.folder, ".ledger");
  }

  /** The copy as the present tree with exactly `overlay` on top. What a build wrote into ignored folders stays. */
  place(overlay: () => Overlay): Place {
    return {
      root: this.root,
      scratch: this.folder,
      prepare: () => this.prepare(overlay()),
      environment: () => this.environment(),
      relocate: (word) => this.relocate(word),
    };
  }

  private prepare(overlay: Overlay): void {
    try {
      const survey = surveyOf(this.start.tree);
      const made = digest([
        this.root,
        survey.installed,
        [...survey.sources].map(([path, stats]) => path + stampOf(stats)),
      ]);
      const kept = isOurs(this.folder) ? jsonIn(this.ledgerFile, ledgerSchema) : undefined;
      const ledger = kept?.made === made ? kept : this.make(survey, made);
      rmSync(this.ledgerFile, { force: true });
      claimScratch(this.folder, this.start.folder);
      const files = new Map(ledger.files);
      if (ledger === kept) this.removeStrays(files);
      this.lay(overlay, survey, files);
      writeFileSync(this.ledgerFile, JSON.stringify({ ...ledger, files: [...files] }));
      this.knownDoubts = ledger.doubts;
    } catch (error) {
      this.remove();
      const code = systemErrorCode(error);
      throw code ? this.failure(CAUSES[code] ? `${CAUSES[code]}, ${code}` : code) : error;
    }
  }

  private failure(cause: string): ScratchError {
    return new ScratchError(
      `the project could not be copied to ${dirname(this.folder)} (${cause}); make room there, or set TMPDIR`,
    );
  }

  private make(survey: Survey, made: string): Ledger {
    const { tree, snapshot, folder } = this.start;
    this.remove();
    sweepCopies(tree);
    claimScratch(this.folder, folder);
    const doubts = copyTree(this.mirror, survey);
    addPythonRedirect(this.folder, this.mirror.project, this.root);
    seedCargoTarget(tree, cargoTarget(this.folder, this.root));
    if (!addRepository(tree, this.root, snapshot.head)) throw this.failure("git could not write there");
    const files = [...survey.sources].map(([path, { mtimeMs }]): [string, Entry] => [
      path,
      { holds: PRESENT, stamp: this.stamp(path), date: Math.min(mtimeMs, Date.now()) },
    ]);
    return { made, doubts, files };
  }

  private stamp(path: string): string {
    return stampOf(statOf(join(this.root, path)));
  }

  /** What an earlier command left among the sources must not decide the next one's result. */
  private removeStrays(files: Map<string, Entry>): void {
    for (const path of untrackedFiles({ root: this.root, env: this.start.tree.env })) {
      const isKnown = files.has(path) || path.startsWith("target/") || statOf(join(this.mirror.project, path));
      if (!isKnown) rmSync(join(this.root, path), { force: true });
    }
  }

  /** Touches only the files that differ, so that a build redoes no more than it must. */
  private lay(overlay: Overlay, { sources }: Survey, files: Map<string, Entry>): void {
    const isPresent = (path: string): boolean =>
      sources.has(path) || stampOf(statOf(join(this.mirror.project, path))) !== "";
    const stale = [...new Set([...files.keys(), ...overlay.keys()])].flatMap((path) => {
      const [file, entry] = [overlay.get(path), files.get(path)];
      const holds = file !== undefined ? fingerprintIn(file) : isPresent(path) ? PRESENT : null;
      const isRight = entry?.holds === holds && entry.stamp === this.stamp(path);
      return isRight ? [] : [{ path, file: file ?? undefined, holds, date: dateAfter(entry?.date ?? 0) }];
    });
    for (const { path, holds } of stale) if (!holds) removeFromCopy(this.mirror, path);
    for (const { path, holds, file, date } of stale) if (holds) writeToCopy(this.mirror, path, file, date);
    for (const { path, holds, date } of stale) files.set(path, { holds, stamp: this.stamp(path), date });
  }

  /** Where the copy is known to fall short of the start, a line each. Ask before `remove`, or of the object that made it. */
  doubts(): string[] {
    const { start } = this;
    const lost = start.compare().changes.filter(({ path, before }) => before !== null && !start.isKept(path));
    return [
      ...(this.knownDoubts ?? jsonIn(this.ledgerFile, ledgerSchema)?.doubts ?? []),
      ...lost.map(({ path }) => `the starting state of ${path} was not kept`),
    ];
  }

  /** The command that gives this copy the starting packages, from the cache. Run it with the starting files in place. */
  startingInstall(): string[] | undefined {
    return startingInstall(this.start, this.root);
  }

  private relocate(text: string): string {
    const names = [...new Set([this.start.tree.root, this.mirror.project])];
    return names.reduce((done, name) => relocated(done, name, this.root), text);
  }

  private environment(): GitEnvironment {
    const moved = Object.entries(this.start.tree.env).map(([name, value]) => [name, value && this.relocate(value)]);
    return copyEnvironment(Object.fromEntries(moved), this.folder, this.root);
  }

  remove(): void {
    removeScratch(this.folder);
  }
}
