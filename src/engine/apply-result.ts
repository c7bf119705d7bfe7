import { haltText } from "../../directives/halt-text.js";
import { stepResultSchema } from "../../directives/step.js";
import { sha256 } from "../../resolvers/sha256.js";
import type { Logger } from "../../skills/logger.js";
import { currentStepId, type RunRecord } from "../runs/record.js";
import { afterEvent, type LifecycleEvent } from "./lifecycle.js";

function move(record: RunRecord, event: LifecycleEvent, logger: Logger): RunRecord {
  const next = afterEvent(record, event, logger);
  if (!next) throw new Error(`step "${currentStepId(record)}" asked to ${event.type}, which the run cannot do here`);
  return next;
}

function outcomesBefore({ outcomes, steps }: RunRecord, cursor: number): RunRecord["outcomes"] {
  const earlier = steps.slice(0, cursor).map(({ id }) => id);
  return Object.fromEntries(Object.entries(outcomes).filter(([id]) => earlier.includes(id)));
}

/** The record, finished or not, back at an earlier step. */
export function reopened(record: RunRecord, to: number, logger: Logger): RunRecord {
  const cleared = {
    ...record,
    outcomes: outcomesBefore(record, to),
    halt: null,
    ask: null,
    user_reply: null,
    text: "",
  };
  return move(cleared, { type: "reopen", to }, logger);
}

/** The record of a running step, once that step has returned `returned`. */
export function applyResult(record: RunRecord, returned: unknown, logger: Logger): RunRecord {
  const step = currentStepId(record);
  const { data: result } = stepResultSchema.safeParse(returned);
  if (!result) {
    throw new Error(`step "${step}" must return {outcome: "SUCCESS"}, {outcome, halt}, {ask} or {skip: true}`);
  }
  const base: RunRecord = {
    ...record,
    input: result.input ?? record.input,
    outcomes: { ...outcomesBefore(record, record.cursor), ...("outcome" in result && { [step]: result.outcome }) },
    halt: null,
    ask: null,
    user_reply: null,
    text: result.text ?? "",
  };

  if ("halt" in result) {
    const text = result.text ?? haltText(result.halt);
    const id = sha256(JSON.stringify([step, result.halt, text])).slice(0, 12);
    return move({ ...base, text, halt: { ...result.halt, id } }, { type: "halt" }, logger);
  }
  if ("ask" in result) {
    return move({ ...base, text: result.text ?? result.ask.instruction, ask: result.ask }, { type: "ask" }, logger);
  }
  if ("back" in result) {
    const to = record.steps.findIndex(({ id }) => id === result.back);
    return move({ ...base, outcomes: outcomesBefore(record, to) }, { type: "rewind", to }, logger);
  }
  if ("abandon" in result) return abandoned({ ...base, outcomes: record.outcomes }, logger);
  return move(base, { type: "end" in result ? "finish" : "advance" }, logger);
}

export function abandoned(record: RunRecord, logger: Logger): RunRecord {
  return move(
    { ...record, halt: null, ask: null, user_reply: null, text: `Run ${record.id} is abandoned.` },
    { type: "abandon" },
    logger,
  );
}
