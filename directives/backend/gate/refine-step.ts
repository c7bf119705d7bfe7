import { unguardedLosses } from "../../../skills/refine-prompt/gap-assumptions.js";
import { mismatchAssumption } from "../../../skills/refine-prompt/mismatches.js";
import { isPlainQuestion } from "../../../skills/refine-prompt/refine.js";
import type { RefineMode } from "../../../skills/refine-prompt/schema.js";
import { Surroundings } from "../../../skills/refine-prompt/surroundings.js";
import { verbatim } from "../../../skills/wording.js";
import { haltText } from "../../halt-text.js";
import type { Step, StepContext, StepResult } from "../../step.js";
import { type WorkData, workData } from "../../work-input.js";
import { nextPhase } from "../refine.js";
import { startingTree } from "../start.js";
import { readGateReply, withEdit } from "./gate-reply.js";
import { type GateState, gateSlot, initialGateState } from "./gate-state.js";
import { gateText } from "./gate-text.js";
import { confirmationHalt, questionHalt } from "./halts.js";
import { reconstruct } from "./refiners.js";

/** Stores the gate's state, and gives the outcome that its phase stands for. */
function conclude({ memory, run }: StepContext, state: GateState, data: WorkData): StepResult {
  memory.set(gateSlot, state);
  const input = { kind: run.input.kind, data };
  if (state.phase === "abandoned") return { abandon: true };
  if (state.phase === "passed" || !state.shown)
    return { outcome: "SUCCESS", input, ...(state.plain_question && { end: true }) };

  const { code, question, offers } = state.shown;
  const needs_text = offers.flatMap(({ does }, index) => (does === "invite" ? [index + 1] : []));
  const halt = { code, question, options: offers.map(({ label }) => label), needs_text };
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
  const surroundings = new Surroundings(context.project, context.env, context.warn, changes);
  const written = await reconstruct(context, { prompt: before.prompt, answers: before.answers, mode }, surroundings);
  if ("instruction" in written) {
    context.memory.set(gateSlot, state);
    return { ask: written, input: { kind: context.run.input.kind, data: before } };
  }

  const { refinement, refined_by, fallback, tokens } = written;
  const { confidence, reading, stack, mismatches } = refinement;
  const { band } = confidence;
  const phase = nextPhase(state.phase, {
    type: "scored",
    band,
    mode,
    loss: unguardedLosses(reading).length > 0,
    corrected: state.corrected,
  });
  const data: WorkData = {
    ...before,
    ...state.edits.reduce(withEdit, refinement.reconstruction),
    confidence: { ...confidence, dimensions: { ...confidence.dimensions } },
    stack: stack && { ...stack, scripts: undefined },
    confirmed_by: phase === "passed" && band === "medium" ? "automatic" : null,
    refined_by,
    fallback,
    tokens: addTokens(before.tokens, tokens),
  };
  // `mini` keeps no such assumption, and a wrong name is still worth a word.
  if (mode === "mini") for (const mismatch of mismatches) context.warn(mismatchAssumption(mismatch));

  const next = { ...state, phase, shown: null, plain_question: isPlainQuestion(reading) };
  if (phase === "passed") return conclude(context, next, data);
  if (phase === "confirming") return conclude(context, { ...next, shown: confirmationHalt(refinement) }, data);
  const changedFiles = (): string[] => surroundings.names.recentlyChanged();
  const shown = questionHalt(refinement, { asked: state.asked, answers: before.answers.length, changedFiles });
  return conclude(context, { ...next, shown, asked: [...state.asked, shown.code] }, data);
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
    context.warn("that neither confirms nor corrects, so the run stays halted");
    return conclude(context, { ...state, asides: [...state.asides, text] }, data);
  }
  const next = { ...state, phase: nextPhase(state.phase, reply) };
  switch (reply.type) {
    case "abandon":
      return conclude(context, next, data);
    case "confirm":
      return conclude(context, next, confirmed(state, data));
    case "edit":
      return conclude(context, { ...next, edits: [...state.edits, reply.edit] }, withEdit(data, reply.edit));
    case "amend": {
      const amended = { ...next, shown: null, corrected: state.phase === "confirming" };
      return score(context, mode, amended, { ...data, answers: [...data.answers, reply.text] });
    }
  }
}

/** The gate: it runs before any plan or change, and never alters `raw`. */
export const refineStep: Step = {
  id: "refine",
  run(context): StepResult | Promise<StepResult> {
    const { event, run, memory } = context;
    const { mode } = run.settings;
    const data = workData(run);
    const state = memory.get(gateSlot) ?? initialGateState();
    if (state.phase === "passed") return conclude(context, state, data);
    if (mode === "off" || data.bypass) {
      const phase = nextPhase(state.phase, { type: "skip" });
      return conclude(context, { ...state, phase }, { ...data, confidence: { band: "high", score: 1 } });
    }
    if (event.type === "answer") return answer(context, mode, state, data, event.text);
    return state.phase === "reconstructing" ? score(context, mode, state, data) : conclude(context, state, data);
  },
};
