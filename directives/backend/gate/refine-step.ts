import { findGaps } from "../../../scoring/gaps/find-gaps.js";
import { read } from "../../../scoring/reading/read.js";
import { weightOf } from "../../../scoring/reading/specific-words.js";
import { wordsOf } from "../../../scoring/reading/words.js";
import { firstOptionAssumption } from "../../../skills/refine-prompt/gap-assumptions.js";
import { mismatchAssumption } from "../../../skills/refine-prompt/mismatches.js";
import { RepositoryLookup } from "../../../skills/refine-prompt/repository-lookup.js";
import { hardRulesOf } from "../../../skills/refine-prompt/rules/hard-rules.js";
import type { RefineMode } from "../../../skills/refine-prompt/schema.js";
import { verbatim } from "../../../skills/wording.js";
import { GATE_STEP } from "../../gate-step.js";
import { haltText } from "../../halt-text.js";
import { haltOffering } from "../../offers.js";
import type { Step, StepContext, StepResult } from "../../step.js";
import { type WorkData, withAnswer, workData } from "../../work-input.js";
import { nextPhase } from "../refine.js";
import { noteHeldEdits, restartAfterHalt, startingTree } from "../start.js";
import { taskByRules, taskFrom, taskSlot } from "../task.js";
import { readGateReply } from "./gate-reply.js";
import { type GateState, gateSlot, initialGateState } from "./gate-state.js";
import { gateText } from "./gate-text.js";
import { confirmationHalt, doubtToAsk, questionHalt } from "./halts.js";
import { withEdit, withReading } from "./reading-edits.js";
import { reconstruct, type Written } from "./refiners.js";

const NOTHING_TO_DO = "This is a question, so there is nothing to change or check: it only needs an answer.";

/** Fixes what the later steps owe the request. */
function pass(context: StepContext, { task }: GateState, { confirmed_by, answers }: WorkData): void {
  if (!task || context.memory.get(taskSlot)) return;
  noteHeldEdits(context);
  if (confirmed_by === "user" || answers.length > 0) restartAfterHalt(context);
  context.memory.set(taskSlot, task);
}

/** Stores the gate's state, and gives the outcome that its phase stands for. */
function conclude(context: StepContext, state: GateState, data: WorkData): StepResult {
  context.memory.set(gateSlot, state);
  const input = { kind: context.run.input.kind, data };
  if (state.phase === "abandoned") return { abandon: true };
  if (state.phase === "passed" || !state.shown) {
    if (state.plain_question) return { outcome: "SUCCESS", input, end: true, text: NOTHING_TO_DO };
    pass(context, state, data);
    return { outcome: "SUCCESS", input };
  }

  const { code, question, offers } = state.shown;
  const halt = haltOffering(code, question, offers);
  const isQuestion = state.phase === "asking";
  return { outcome: isQuestion ? "BLOCKED" : "PARTIAL", halt, input, text: gateText(data, haltText(halt), isQuestion) };
}

function addTokens(before: WorkData["tokens"], now: WorkData["tokens"]): WorkData["tokens"] {
  return before && now ? { input: before.input + now.input, output: before.output + now.output } : (now ?? before);
}

async function score(context: StepContext, mode: RefineMode, state: GateState, before: WorkData): Promise<StepResult> {
  // A run that has only just begun has git's status in its starting tree.
  const changes = (): string[] | undefined =>
    context.event.type === "enter" ? startingTree(context)?.uncommittedPaths() : undefined;
  const repository = new RepositoryLookup(context.project, context.env, context.warn, changes);
  const { prompt, gist, answers, settled = [] } = before;
  const { classifier } = context.run.settings;
  const request = { prompt, gist, answers, mode, classifier, settled, earlier: settled.map(({ by }) => by) };
  const written = await reconstruct(context, request, repository);
  if ("ask" in written) {
    context.memory.set(gateSlot, state);
    const data = { ...before, leads: written.leads ?? before.leads };
    return { ask: written.ask, input: { kind: context.run.input.kind, data } };
  }

  const { refinement, refined_by, fallback, tokens } = written;
  const { confidence, gaps, stack, mismatches, plan } = refinement;
  const { band } = confidence;
  const phase = nextPhase(context, state.phase, {
    type: "scored",
    band,
    mode,
    loss: gaps.some(({ kind }) => kind === "loss"),
    corrected: state.corrected && !isSettledByAnswer(written, answers.at(-1) ?? ""),
  });
  const task = taskFrom(context, refinement, () => repository.names.tracked());
  const data = state.edits.reduce(withEdit, {
    ...before,
    ...refinement.reconstruction,
    request_type: task.request_type,
    hard_rules: refinement.hardRules,
    leads: refinement.leads,
    settled: refinement.settled,
    plan: plan.length > 0 ? plan : undefined,
    confidence: { ...confidence, dimensions: { ...confidence.dimensions } },
    stack: stack && { ...stack, scripts: undefined },
    confirmed_by: phase === "passed" && band === "medium" ? "automatic" : null,
    refined_by,
    fallback,
    tokens: addTokens(before.tokens, tokens),
  });
  // `mini` keeps no such assumption, and a wrong name is still worth a word.
  if (mode === "mini") for (const mismatch of mismatches) context.warn(mismatchAssumption(mismatch));

  const next = { ...state, phase, task, shown: null, plain_question: refinement.plainQuestion };
  if (phase === "passed") return conclude(context, next, data);
  if (phase === "confirming") {
    const doubt = doubtToAsk(refinement, state.asked);
    const shown = confirmationHalt(refinement, doubt);
    if (!doubt) return conclude(context, { ...next, shown }, data);
    // What is being asked is not assumed.
    const assumed = shown.quote === undefined ? undefined : firstOptionAssumption(doubt);
    const assumptions = data.assumptions.filter((line) => line !== assumed);
    return conclude(context, { ...next, shown, asked: [...state.asked, doubt.kind] }, { ...data, assumptions });
  }
  const changedFiles = (): string[] => repository.names.recentlyChanged();
  const shown = questionHalt(refinement, { asked: state.asked, answers: answers.length, changedFiles });
  return conclude(context, { ...next, shown, asked: [...state.asked, shown.code] }, data);
}

/** The rules take any long answer for a full one, and any number for a measure, so more is asked of theirs. */
function isSettledByAnswer({ refinement: { confidence, reading }, refined_by }: Written, reply: string): boolean {
  if (confidence.band !== "high" || refined_by !== "rules") return confidence.band === "high";
  return wordsOf(reply).some((word) => weightOf(word) >= 1) && findGaps(reading, reading.text.length).length === 0;
}

/** Going ahead on a low prompt agrees to the goal that was shown, and to no criterion that was not. */
function confirmed(state: GateState, data: WorkData): WorkData {
  const bestReading =
    state.phase === "asking" && !state.plain_question ? [{ text: data.goal, anchor: verbatim(data.prompt) }] : [];
  return { ...data, confirmed_by: "user", reconstructed_ac: [...data.reconstructed_ac, ...bestReading] };
}

function answer(
  context: StepContext,
  mode: RefineMode,
  state: GateState,
  data: WorkData,
  text: string,
): StepResult | Promise<StepResult> {
  const reply = readGateReply(text, state.phase, state.shown?.offers ?? [], data.assumptions);
  if (reply.type === "aside") {
    const wanted = state.shown?.offers[0]?.does === "pick" ? "picks neither reading" : "neither confirms nor corrects";
    context.warn(`that ${wanted}, so the run stays halted`);
    return conclude(context, { ...state, asides: [...state.asides, text] }, data);
  }
  const next = { ...state, phase: nextPhase(context, state.phase, reply) };
  switch (reply.type) {
    case "abandon":
      return conclude(context, next, data);
    case "confirm":
      return conclude(context, next, confirmed(state, data));
    case "pick": {
      const answered = withAnswer(data, reply.reading, state.shown?.question);
      const picked = withReading(answered, state.shown?.quote ?? data.goal, reply.reading, reply.isFirst);
      return conclude(context, next, { ...(state.plain_question ? data : picked), confirmed_by: "user" });
    }
    case "edit":
      return conclude(context, { ...next, edits: [...state.edits, reply.edit] }, withEdit(data, reply.edit));
    case "amend": {
      const amended = { ...next, shown: null, corrected: state.phase === "confirming" };
      return score(context, mode, amended, withAnswer(data, reply.text, state.shown?.question));
    }
  }
}

/** The gate: it runs before any plan or change, and never alters `raw`. */
export const refineStep: Step = {
  id: GATE_STEP,
  run(context): StepResult | Promise<StepResult> {
    const { event, run, memory } = context;
    const { mode } = run.settings;
    const data = workData(run);
    const state = memory.get(gateSlot) ?? initialGateState();
    if (state.phase === "passed") return conclude(context, state, data);
    if (mode === "off" || data.bypass) {
      const phase = nextPhase(context, state.phase, { type: "skip" });
      const reading = read(data.prompt);
      const literal: WorkData = { ...data, hard_rules: hardRulesOf(reading), confidence: { band: "high", score: 1 } };
      return conclude(context, { ...state, phase, task: taskByRules(context, reading) }, literal);
    }
    if (event.type === "answer") return answer(context, mode, state, data, event.text);
    return state.phase === "reconstructing" ? score(context, mode, state, data) : conclude(context, state, data);
  },
};
