import * as z from "zod";
import type { ProjectRoot } from "../resolvers/project-root.js";
import type { RequestType } from "../scoring/classification/request-type.js";
import type { Reading } from "../scoring/reading/reading.js";
import type { Logger } from "../skills/logger.js";
import type { Model } from "../skills/model.js";
import type { Memory, Slot } from "./memory.js";
import type { RunSettings } from "./run-settings.js";
import type { WorkData } from "./work-input.js";

export const outcomeSchema = z.enum(["SUCCESS", "PARTIAL", "BLOCKED"]);
export type Outcome = z.infer<typeof outcomeSchema>;

export const runInputSchema = z.object({ kind: z.string(), data: z.record(z.string(), z.unknown()) });
export type RunInput = z.infer<typeof runInputSchema>;

export const haltSchema = z.object({
  code: z.string(),
  question: z.string(),
  /** The user may answer with an option's number, counted from 1. */
  options: z.array(z.string()).default([]),
  /** The numbers of the options that only invite a typed answer, such as "Something else: name the file". */
  needs_text: z.array(z.int()).default([]),
});
export type Halt = z.infer<typeof haltSchema>;

export const askSchema = z.object({
  /** What the agent must do now, with the command in it. */
  instruction: z.string(),
  /** The command that hands the work back. */
  command: z.string(),
  /** The key that the submission must have. */
  takes: z.string().optional(),
});
export type Ask = z.infer<typeof askSchema>;

/** Why the step runs. `resume` also repeats an `enter` whose process was killed. */
export type StepEvent =
  | { type: "enter" }
  | { type: "resume" }
  /** `heard` is set when an agent relays the answer in a host: what the user really said, or `null` for nothing yet. */
  | { type: "answer"; text: string; heard?: string | null }
  | { type: "submit"; submission: unknown };

export interface StepContext {
  event: StepEvent;
  run: {
    id: string;
    input: RunInput;
    settings: RunSettings;
    outcomes: Readonly<Record<string, Outcome>>;
    /** The halt that this step is standing at, if any. */
    halt: Halt | null;
  };
  memory: Memory;
  /** For what is too large for the record. It exists once `create` has been called. */
  folder: { path: string; create(): string };
  /** When the caller wants a reply, by `Date.now()`. Longer work goes on detached. */
  waitUntil: number;
  /** Aborted when the caller no longer waits at all. */
  signal?: AbortSignal;
  project: ProjectRoot;
  env: Readonly<Record<string, string | undefined>>;
  model: Model | undefined;
  /** The project's override of a system prompt under `skills/`, or the built-in text. */
  systemPrompt(path: string, builtIn: string): string;
  /** What the user and the agent wrote in this conversation before the request. Empty with no transcript. Store none of it. */
  earlierMessages(): string[];
  /** Those of the program that drives the run. */
  directiveSets: readonly DirectiveSet[];
  logger: Logger;
  now(): Date;
  /** How the agent reaches workgate. Through `tools`, which is MCP, it may have no shell at all. */
  door: "shell" | "tools";
  /** A subcommand on this run, as a command line or a tool call to suit the door: `command("submit")`. */
  command(subcommand: string): string;
  warn(message: string): void;
  progress(message: string): void;
}

const common = {
  /** Markdown for whoever is watching. A halt or an ask renders itself when this is absent. */
  text: z.string().optional(),
  /** Replaces the run's input. */
  input: runInputSchema.optional(),
};

export const stepResultSchema = z.union([
  z.object({ ...common, outcome: outcomeSchema.exclude(["SUCCESS"]), halt: haltSchema }),
  /** The run is over, whatever steps remain. */
  z.object({ ...common, outcome: outcomeSchema, end: z.literal(true) }),
  z.object({ ...common, outcome: z.literal("SUCCESS") }),
  /** The step fell short, and leaves it to a later one to halt. */
  z.object({ ...common, outcome: z.literal("PARTIAL"), proceed: z.literal(true) }),
  z.object({ ...common, ask: askSchema }),
  /** The step does not apply to this run, and gets no outcome. */
  z.object({ ...common, skip: z.literal(true) }),
  /** Returns to an earlier step, whose outcome and all later ones are forgotten. */
  z.object({ ...common, back: z.string() }),
  z.object({ ...common, abandon: z.literal(true) }),
]);
export type StepResult = z.input<typeof stepResultSchema>;

/**
 * A step runs at least once for each event, so it must bear being repeated.
 * Throwing an `InputError` refuses the event and leaves the run as it was.
 */
export interface Step<Context extends StepContext = StepContext> {
  id: string;
  /** Where an added step goes. With neither, it comes just before the last step. */
  before?: string;
  after?: string;
  /** It runs the project's code or commands, which a hook must never do. */
  executes?: boolean;
  /** The agent may hand in more work while the user has yet to answer this step's halt. */
  acceptsWorkWhileHalted?: boolean;
  /** The user may answer while this step waits for the agent. */
  acceptsAnswersWhileWorking?: boolean;
  run(context: Context): StepResult | Promise<StepResult>;
}

export interface ChangedFile {
  path: string;
  status: "added" | "modified" | "deleted";
}

export interface CommandOutcome {
  /** `null` when the program did not start, or was stopped. */
  exit: number | null;
  /** The head and tail of stdout and stderr. */
  output: string;
  timed_out: boolean;
}

/** What a step that is added to `work` is given. */
export interface WorkContext extends StepContext {
  /** `run.input.data`, checked and typed. */
  data: WorkData;
  /** Against the starting tree. `null` outside git. */
  changedFiles(): ChangedFile[] | null;
  /**
   * Runs a program with no shell, in `cwd` from the project's root. One that outlasts the caller's wait goes on:
   * the step is then repeated at `resume`, and gets the result.
   */
  runCommand(argv: string[], options?: { cwd?: string; seconds?: number }): Promise<CommandOutcome>;
}

/** A request for work, as the gate has read it. */
export interface SetRequest {
  text: string;
  type: RequestType;
  /** A refiner named the type, and not the word rules. */
  isRefinersType: boolean;
  /** The classifier's `domain_signals`. */
  domains: string[];
  /** The kinds of what the request leaves open. */
  gaps: string[];
  reading: Reading;
  /** The files that git tracks. It costs a process. */
  files(): string[] | undefined;
}

export interface ReportSection {
  title: string;
  lines: string[];
}

/** What one kind of work adds to a run. A run has one set at most, and research has none. */
export interface DirectiveSet<Brief = unknown> {
  name: string;
  applies(request: SetRequest): boolean;
  /** How the work looks is its point, so a criterion about looks keeps the run from Verified. */
  judgedByEye?: boolean;
  /** What the agent is asked for with its plan, or else with its summary. It comes under the slot's key. */
  brief?: {
    slot: Slot<Brief>;
    instruction: string;
    /** Lines of YAML. */
    template: string[];
    report?(brief: Brief): ReportSection[];
  };
  /** They are skipped in a run that has another set. */
  steps?: Step<WorkContext>[];
}

export interface Workflow {
  name: string;
  steps: Step[];
  /** Runs once, before the run is first stored. */
  begin?(context: StepContext): void | Promise<void>;
  /** Frees what a run held, once it is finished or abandoned. */
  release?(context: StepContext): void;
  /** The steps that a program's or a project's own become in this workflow. */
  adopt?(step: Step<WorkContext>): Step;
  stepsOfSets?(sets: readonly DirectiveSet[]): Step<WorkContext>[];
  /** Takes in the user's new words, and gives the input with which the run goes back to its first step. */
  amend?(context: StepContext, words: string): Promise<RunInput>;
  /** Whether what a finished run said has stopped being true. */
  isStale?(context: StepContext): Promise<boolean>;
  /** Gives the id of the step at which a stale run goes on. */
  reopen?(context: StepContext): Promise<string>;
  /** The run is stored only if it has to wait for somebody. */
  transient?: boolean;
}

export function defineStep<Context extends StepContext = WorkContext>(step: Step<Context>): Step<Context> {
  return step;
}
