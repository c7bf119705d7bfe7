import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { commandLine } from "../../../resolvers/commands/command-line.js";
import { type Command, type CommandResult, runJob, stopJobs, type Waiting } from "../../../resolvers/commands/job.js";
import type { TestCommand } from "../../../resolvers/testing/test-command.js";
import { type ConfigurationEdit, configurationEdits } from "../../../resolvers/testing/test-configuration.js";
import { isCode, isRunOutput } from "../../../resolvers/testing/test-files.js";
import { type Overlay, ScratchCopy } from "../../../resolvers/tree/scratch-copy.js";
import type { Change, StartingTree } from "../../../resolvers/tree/starting-tree.js";
import { digest, type Fingerprint } from "../../../resolvers/tree/worktree.js";
import type { Slot } from "../../memory.js";
import type { StepContext } from "../../step.js";
import { wholeRequest, workData } from "../../work-input.js";
import { jobsFolder, startingTree, startOf } from "../start.js";

const fingerprint = z.string().nullable();
const byproductsSchema = z.array(z.object({ path: z.string(), was: fingerprint, left: fingerprint }));
/** What tests and checks wrote into the tree. A file counts as it `was` for as long as it stays as they `left` it. */
export const byproductsSlot: Slot<z.infer<typeof byproductsSchema>> = { key: "byproducts", schema: byproductsSchema };

export interface TreeState {
  /** What evidence is tied to. Empty outside git, where one state cannot be told from another. */
  id: string;
  changes: Change[];
  /** With the by-products. */
  everything: Change[];
  hasNewCommit: boolean;
}

export interface Timed extends TestCommand {
  seconds: number;
}

export interface ScratchResult extends CommandResult {
  root: string;
}

const MOST_RUNS = 3;
const ABOUT_GIT = /\b(?:git\b|commit|merg|rebas|squash|amend|cherry|branch|push)|коммит|提交|コミット/i;

function differences(before: Change[], after: Change[]): { path: string; was: Fingerprint; left: Fingerprint }[] {
  const found = new Map(before.map(({ path, before, after }) => [path, { path, was: after, left: before }]));
  for (const change of after) {
    const known = found.get(change.path);
    found.set(change.path, { path: change.path, was: known ? known.was : change.before, left: change.after });
  }
  return [...found.values()].filter(({ was, left }) => was !== left);
}

/** A value that must outlive this process, like the job that it belongs to. */
function kept<Value>(file: string, make: () => Value): Value {
  if (existsSync(file)) return JSON.parse(readFileSync(file, "utf8"));
  const value = make();
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.${process.pid}`, JSON.stringify(value));
  renameSync(`${file}.${process.pid}`, file);
  return value;
}

/** The project as a step sees it: what has changed, and commands run on it or on a copy. */
export class Workbench {
  readonly start: StartingTree | undefined;
  private present?: TreeState;
  private edits?: { tree: string; list: ConfigurationEdit[] };

  constructor(readonly context: StepContext) {
    this.start = startingTree(context);
  }

  /** Read once, and again after each command. */
  get state(): TreeState {
    this.present ??= this.readState();
    return this.present;
  }

  private readState(): TreeState {
    if (!this.start) return { id: "", changes: [], everything: [], hasNewCommit: false };
    const { head, changes: everything } = this.start.compare();
    const byproducts = new Map(this.context.memory.get(byproductsSlot)?.map((entry) => [entry.path, entry]));
    const changes = everything
      .map((change) => {
        const byproduct = byproducts.get(change.path);
        return byproduct?.left === change.after ? { ...change, after: byproduct.was } : change;
      })
      .filter(({ before, after }) => before !== after);
    return { id: digest(changes), changes, everything, hasNewCommit: head !== this.start.snapshot.head };
  }

  /** A commit with nothing new in it is work only where the request is about git. */
  isUntouched(): boolean {
    const { changes, hasNewCommit } = this.state;
    if (!this.start || changes.length > 0) return false;
    return !(hasNewCommit && ABOUT_GIT.test(wholeRequest(workData(this.context.run))));
  }

  configurationEdits(): ConfigurationEdit[] {
    const { id, changes } = this.state;
    if (this.start && this.edits?.tree !== id) {
      const command = startOf(this.context).test_command ?? undefined;
      this.edits = { tree: id, list: configurationEdits(this.start, changes, command) };
    }
    return this.edits?.list ?? [];
  }

  private folder(job: string): string {
    this.context.folder.create();
    return join(jobsFolder(this.context), job);
  }

  /** Jobs are kept until this is called, so that a caller who was killed finds them again. */
  forget(job: string): void {
    stopJobs(this.folder(job));
  }

  private waiting({ argv }: Timed, where = ""): Waiting {
    const progress = (seconds: number, line: string): void =>
      this.context.progress(`${commandLine(argv).slice(0, 80)}${where}: ${seconds} s${line && `: ${line}`}`);
    return { until: this.context.waitUntil, progress };
  }

  /** Runs a command in the project. If the tree changes under it, the result belongs to no state, so it runs again. */
  async run(job: string, command: Timed): Promise<{ result: CommandResult; tree: string }> {
    const { project, env } = this.context;
    const prepare = (): Command => ({ ...command, cwd: join(project.root, command.cwd), env });
    let changedBefore = new Set<string>();
    for (let runs = 1; ; runs += 1) {
      const folder = this.folder(`${job}/${runs}`);
      const isWatched = !existsSync(folder);
      const before = kept(join(folder, "tree.json"), () => this.state);
      const result = await runJob(join(folder, "job"), prepare, this.waiting(command));
      this.present = undefined;
      if (this.state.id === before.id) return { result, tree: before.id };
      // Source that changes is an edit, unless it changes at every run while the agent waits for us.
      const changed = differences(before.changes, this.state.changes);
      const isByproduct = ({ path, was }: (typeof changed)[number]): boolean =>
        (!this.start?.fingerprint(path) && (isRunOutput(path) || (was === null && !isCode(path) && isWatched))) ||
        (changedBefore.has(path) && (isWatched || !isCode(path)));
      this.noteByproducts(changed.filter(isByproduct));
      if (this.state.id === before.id || runs === MOST_RUNS) return { result, tree: before.id };
      changedBefore = new Set(changed.map(({ path }) => path));
    }
  }

  private noteByproducts(found: z.infer<typeof byproductsSchema>): void {
    if (found.length === 0) return;
    const all = [...(this.context.memory.get(byproductsSlot) ?? []), ...found];
    this.context.memory.set(byproductsSlot, [...new Map(all.map((entry) => [entry.path, entry])).values()]);
    this.present = undefined;
  }

  private copyFor(job: string): { folder: string; copy: ScratchCopy } {
    if (!this.start) throw new Error("there is no starting tree to copy");
    const folder = this.folder(`${job}/${this.state.id}`);
    return { folder, copy: new ScratchCopy(this.start, kept(join(folder, "copy.json"), randomUUID)) };
  }

  dropCopy(job: string): void {
    this.copyFor(job).copy.remove();
  }

  /**
   * Runs a command in a copy of the present tree with `overlay` on top.
   * With `reuse`, the copy stays for the next phase of the same job, or until `dropCopy`.
   */
  async runInCopy(
    job: string,
    phase: string,
    command: Timed,
    overlay: () => Overlay,
    reuse = false,
  ): Promise<ScratchResult> {
    const { folder, copy } = this.copyFor(job);
    const prepare = (): Command => {
      try {
        copy.prepare(overlay());
      } catch (error) {
        copy.remove();
        throw error;
      }
      return {
        argv: command.argv.map((word) => copy.relocate(word)),
        cwd: join(copy.root, command.cwd),
        env: copy.environment(this.context.env, command.cwd),
        seconds: command.seconds,
        scratch: copy.folder,
        keepsScratch: reuse,
      };
    };
    return { ...(await runJob(join(folder, phase), prepare, this.waiting(command, " (in a copy)"))), root: copy.root };
  }
}
