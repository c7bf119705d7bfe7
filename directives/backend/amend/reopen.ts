import { listed } from "../../../skills/wording.js";
import type { RunInput, StepContext } from "../../step.js";
import { type WorkData, withAnswer, workData } from "../../work-input.js";
import { sendBack } from "../delivery-loop.js";
import { format1Criterion } from "../format-1.js";
import { gateSlot } from "../gate/gate-state.js";
import { hardRules } from "../hard-rules.js";
import { deliveredSlot } from "../report/delivery.js";
import { acceptedSlot, proofSlot, suiteSlot } from "../run-standing.js";
import { workspaceOf } from "../run-workspace.js";
import { noteStart, releaseStart } from "../start.js";
import { taskSlot } from "../task.js";
import { hasOwnGate } from "../ticket-text.js";
import { pendingSlot } from "./pending.js";

/** Voids every result, and stops what still runs. It throws, having changed nothing, if the starting tree is lost. */
function forgetResults(context: StepContext): void {
  const { memory } = context;
  const { start, state } = workspaceOf(context);
  const lost = state.changes.filter(({ path, before }) => before !== null && !start?.isKept(path));
  if (lost.length > 0) {
    const paths = listed(lost.slice(0, 5).map(({ path }) => path));
    context.warn(`the run did not keep what ${paths} held at its start, and cannot tell how that behaved`);
  }
  releaseStart(context);
  memory.delete(deliveredSlot);
  memory.delete(acceptedSlot);
  memory.delete(proofSlot);
  memory.delete(suiteSlot);
  sendBack(context, "");
}

/** For a finished run whose tree has changed. Returns the step at which it goes on. */
export function verifyAgain(context: StepContext): string {
  forgetResults(context);
  return "test";
}

/** Format 1 kept its rules in its wording, which new words would be read into. */
function withRulesAsData(data: WorkData): WorkData {
  if (data.hard_rules) return data;
  const hard_rules = hardRules(data);
  const reconstructed_ac = data.reconstructed_ac.map((criterion) => format1Criterion(criterion, hard_rules));
  return { ...data, hard_rules, reconstructed_ac };
}

/** Until a prompt has passed the gate nothing rests on its reading, so the words join it as an answer would. */
function readAfresh(context: StepContext, data: WorkData, words: string): WorkData {
  const state = context.memory.get(gateSlot);
  // A run that ended as a question has let its starting tree go.
  if (state?.phase === "passed") noteStart(context);
  if (state) {
    const corrected = state.phase === "confirming";
    context.memory.set(gateSlot, { ...state, phase: "reconstructing", shown: null, corrected });
  }
  return data.answers.at(-1) === words ? data : withAnswer(data, words, undefined);
}

/** Makes a run ready to meet the gate again, with the user's new words. */
export function beginAmendment(context: StepContext, words: string): RunInput {
  const { run, memory } = context;
  const data = workData(run);
  const pending = memory.get(pendingSlot);
  const isTicket = hasOwnGate(context);
  const hasPassed =
    memory.get(taskSlot) !== undefined || (run.outcomes.refine === "SUCCESS" && !memory.get(gateSlot)?.plain_question);
  if (!pending && !hasPassed && !isTicket) return { ...run.input, data: readAfresh(context, data, words) };

  const waits = pending?.waits ?? !hasPassed;
  const earlier = pending?.words.filter((said) => said !== words) ?? [];
  if (!waits) forgetResults(context);
  memory.set(pendingSlot, { words: [...earlier, words], waits, settled: [], offers: [] });
  return waits ? run.input : { ...run.input, data: withRulesAsData(data) };
}
