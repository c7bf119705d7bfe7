import * as z from "zod";
import { parseStored } from "../../directives/memory.js";
import { type Result, resultSchema } from "../../directives/structure/state.js";
import { structureWorkflow } from "../../directives/structure/workflow.js";
import { firstIssue } from "../../resolvers/document.js";
import { InputError } from "../../resolvers/input-error.js";
import { requireText, resolvePrompt } from "../../resolvers/prompt.js";
import { MODES, type Mode, type Refiner } from "../../skills/mode.js";
import { RUN_STYLES } from "../../skills/prompt-structurer/job.js";
import { checkEngineOptions } from "../engine/options.js";
import { type RunView, runView } from "../engine/run-view.js";
import { type EngineOptions, Session } from "../engine/session.js";
import { startRun } from "../engine/start-run.js";
import { isOpen } from "../runs/run-state.js";
import { outboundMode } from "../settings/schema.js";

export interface StructureRequest {
  runStyle?: (typeof RUN_STYLES)[number];
  /** The suite's conventions as prose, or one of its prompts as XML: the text, not a path. */
  suite?: string;
  /** Kept exactly as spelt. */
  terms?: string[];
  /** What to change in the text, which is then an XML prompt. */
  change?: string;
  /** Outranks `prompt_optimization.outbound`. */
  mode?: Mode;
  refiner?: Refiner;
}

export type StructureOptions = StructureRequest & Omit<EngineOptions, "steps">;

export interface StructureResult extends Result, Pick<RunView, "halt" | "next" | "text"> {
  /** The run to answer or submit to. `null` when it ended at once, and so was never stored. */
  run: string | null;
}

const optionsSchema = z.object({
  runStyle: z.enum(RUN_STYLES).optional(),
  terms: z.array(z.string().trim().min(1, "a term is empty").max(200)).max(200).default([]),
  mode: z.enum(MODES).optional(),
});

/** The result that a structure run holds, once a pass has reported. */
export function structureResult({ run, input, status, halt, next, text }: RunView, isStored = true): StructureResult {
  const result = parseStored(run, "result", resultSchema, input.data.result);
  return { ...result, run: isStored || status !== "done" ? run : null, halt, next, text };
}

/** A conversation has one run, which its hooks watch. Structuring a prompt must not take the place of open work. */
function isAtWork({ store, conversation }: Session): boolean {
  try {
    const run = conversation && store.ofConversation(conversation);
    return run ? isOpen(run) && run.workflow !== structureWorkflow.name : false;
  } catch (error) {
    // A run that cannot be read here may be a newer version's, and still open.
    if (error instanceof InputError) return true;
    throw error;
  }
}

/** Starts a structure run, and drives it until it ends or needs the user or the agent. */
export async function startStructure(
  session: Session,
  text: string | undefined,
  request: StructureRequest = {},
): Promise<RunView> {
  const parsed = optionsSchema.safeParse(request);
  if (!parsed.success) throw new InputError("usage", firstIssue(parsed.error));
  const { runStyle, terms, mode } = parsed.data;
  const { settings } = session.loadSettings({ prompt_optimization: { outbound: mode } });
  const change = request.change === undefined ? undefined : requireText(request.change, "the change");
  const suite = request.suite === undefined ? undefined : requireText(request.suite, "the suite context");
  // A change with nothing to change is a question for the user, and no usage error.
  const isMissing = change !== undefined && (text === undefined || text === "");
  const { prompt, bypass } = isMissing
    ? { prompt: "", bypass: false }
    : resolvePrompt(text, { bypassPrefix: settings.prompt_optimization.bypass_prefix }).data;
  const input = { kind: "structure", data: { prompt, run_style: runStyle, suite, terms, change } };
  const start = {
    workflow: structureWorkflow,
    input,
    settings,
    mode: bypass ? "off" : outboundMode(settings),
    refiner: request.refiner,
  } as const;
  if (change && (suite || runStyle)) session.warn("a revision leaves the suite context and the run style aside");
  const owner = isAtWork(session) ? new Session({ ...session.options, conversation: null }) : session;
  return runView(owner, await startRun(owner, start));
}

/** `structurePrompt` for a door that has its own session. */
export async function structureInSession(
  session: Session,
  text: string | undefined,
  request?: StructureRequest,
): Promise<StructureResult> {
  return structureResult(await startStructure(session, text, request), false);
}

/** Turns prose into an XML prompt contract, or revises one. A halt is answered with `createEngine().answer`. */
export async function structurePrompt(text: string, options: StructureOptions = {}): Promise<StructureResult> {
  return structureInSession(new Session(checkEngineOptions(options)), text, options);
}
