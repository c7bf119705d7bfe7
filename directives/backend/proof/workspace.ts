import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { commandLine } from "../../../resolvers/commands/command-line.js";
import { stopJobs, type Waiting } from "../../../resolvers/commands/job.js";
import { projectPlace } from "../../../resolvers/commands/place.js";
import type { GitEnvironment } from "../../../resolvers/git.js";
import type { TestResult, TestRun } from "../../../resolvers/runners/results.js";
import { runTests } from "../../../resolvers/runners/run-tests.js";
import { parseJson } from "../../../resolvers/text.js";
import { type Overlay, ScratchCopy } from "../../../resolvers/tree/scratch-copy.js";
import type { StartingTree } from "../../../resolvers/tree/starting-tree.js";
import { digest } from "../../../resolvers/tree/worktree.js";
import { type Byproducts, differences, readTreeState, type TreeState, writtenByCommand } from "./present-tree.js";

export interface TimedCommand {
  argv: string[];
  cwd: string;
  seconds: number;
  junit?: string;
}

const COPIES = ["usual", "old packages", "timed before", "timed after"] as const;
type CopyName = (typeof COPIES)[number];

/** A state of the project that exists only in a copy. */
export interface Version {
  /** The same name stands for the same files, on one state of the present tree. */
  name: string;
  /** For whoever waits: "on the starting source". */
  label: string;
  overlay(): Overlay;
  /** These run in the copy first, to bring it in line with the files. */
  preparations: TimedCommand[];
  /** Which copy holds it, when it cannot share the usual one. */
  copy?: CopyName;
}

export interface CopyRun extends TestRun {
  /** What had to run before the command failed. */
  unbuilt?: true;
  /** The seconds that the preparations took. */
  preparing: number;
}

export interface RunOptions {
  only?: TestResult[];
  /** Asking for the same command again gives the same result, unless this differs. */
  attempt?: number;
}

export interface WorkspaceOptions {
  root: string;
  env: GitEnvironment;
  start: StartingTree | undefined;
  /** Holds the jobs, so that a caller who was killed or stopped waiting finds them again. */
  folder: string;
  waitUntil: number;
  signal?: AbortSignal;
  progress(message: string): void;
  byproducts: { get(): Byproducts; set(byproducts: Byproducts): void };
}

const MOST_RUNS = 3;
const fingerprint = z.string().nullable();
const notedTreeSchema = z.object({
  id: z.string(),
  changes: z.array(z.object({ path: z.string(), before: fingerprint, after: fingerprint })),
});

/** The tree on which a job began. The note must outlive this process, like the job. */
function notedTree(file: string, state: () => TreeState): z.infer<typeof notedTreeSchema> {
  const noted = existsSync(file) && notedTreeSchema.safeParse(parseJson(readFileSync(file, "utf8"))).data;
  if (noted) return noted;
  const { id, changes } = state();
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // A note that was cut short does not parse, and is written again.
  writeFileSync(file, JSON.stringify({ id, changes }));
  return { id, changes };
}

/**
 * The project as a proof sees it: what has changed, and commands run on it or on a copy.
 * Every result is kept, so a proof that `StillRunning` cut short is simply asked for again.
 */
export class Workspace {
  readonly start: StartingTree | undefined;
  private present?: TreeState;
  /** By copy: the version for which its preparations last ran. */
  private readonly prepared = new Map<string, string>();
  /** The states of the tree on which commands ran. */
  private readonly seen = new Set<string>();

  constructor(readonly options: WorkspaceOptions) {
    this.start = options.start;
  }

  /** Read once, and again after each command. */
  get state(): TreeState {
    this.present ??= readTreeState(this.start, this.options.byproducts.get());
    return this.present;
  }

  /** What the results so far speak of. It is no state's id when the tree moved between them. */
  get testedTree(): string {
    return [...this.seen].every((id) => id === this.state.id) ? this.state.id : "unsettled";
  }

  private waiting({ argv }: TimedCommand, where = ""): Waiting {
    const { waitUntil, signal, progress } = this.options;
    return {
      until: waitUntil,
      signal,
      progress: (seconds, line) =>
        progress(`${commandLine(argv).slice(0, 80)}${where}: ${seconds} s${line && `: ${line}`}`),
    };
  }

  private jobFolder(where: string[], { argv, cwd }: TimedCommand, { only, attempt = 1 }: RunOptions): string {
    return join(this.options.folder, digest([where, argv, cwd, only?.map(({ id }) => id), attempt]));
  }

  /** Runs a command in the project. If the tree changes under it, the result belongs to no state, so it runs again. */
  async run(command: TimedCommand, options: RunOptions = {}): Promise<TestRun> {
    const { root, env, byproducts } = this.options;
    let changed: Byproducts = [];
    for (let runs = 1; ; runs += 1) {
      const folder = join(this.jobFolder([], command, options), String(runs));
      const isWatched = !existsSync(folder);
      const before = notedTree(join(folder, "tree.json"), () => this.state);
      const place = projectPlace(root, env);
      const result = await runTests(join(folder, "job"), command, place, this.waiting(command), options.only);
      this.present = undefined;
      if (this.start && this.state.id !== before.id) {
        const changedNow = differences(before.changes, this.state.changes);
        const all = [...byproducts.get(), ...writtenByCommand(this.start, changedNow, changed, isWatched)];
        byproducts.set([...new Map(all.map((entry) => [entry.path, entry])).values()]);
        [changed, this.present] = [changedNow, undefined];
      }
      if (this.state.id !== before.id && runs < MOST_RUNS) continue;
      this.seen.add(before.id);
      return result;
    }
  }

  copy(name: CopyName = "usual"): ScratchCopy {
    if (!this.start) throw new Error("there is no starting tree to copy");
    return new ScratchCopy(this.start, join(this.options.folder, name));
  }

  /** Runs a command on a version. A preparation that fails stands for the command, as one that could not run. */
  async runOn(version: Version, command: TimedCommand, options: RunOptions = {}): Promise<CopyRun> {
    const { name, label, overlay, preparations, copy = "usual" } = version;
    const place = this.copy(copy).place(overlay);
    const folder = this.jobFolder([this.state.id, name], command, options);
    let preparing = 0;
    if (this.prepared.get(copy) !== name) {
      this.prepared.delete(copy);
      for (const [index, step] of preparations.entries()) {
        const made = await runTests(join(folder, String(index)), step, place, this.waiting(step, ` (${label})`));
        const could_not_run = `\`${commandLine(step.argv)}\` failed in the copy`;
        if (made.exit !== 0) return { ...made, tests: null, could_not_run, unbuilt: true, preparing };
        preparing += made.seconds;
      }
      this.prepared.set(copy, name);
    }
    const waiting = this.waiting(command, ` (${label})`);
    return { ...(await runTests(join(folder, "job"), command, place, waiting, options.only)), preparing };
  }

  /** The results stay. */
  removeCopies(): void {
    if (this.start) for (const name of COPIES) this.copy(name).remove();
    this.prepared.clear();
  }

  /** Stops what still runs, and keeps no result. */
  forget(): void {
    this.removeCopies();
    stopJobs(this.options.folder);
    this.seen.clear();
  }
}
