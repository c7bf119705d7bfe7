import type { StepEvent, Workflow } from "../../directives/step.js";
import { InputError } from "../../resolvers/input-error.js";
import { currentStepId, type RunRecord } from "../runs/record.js";
import { isOpen, isStopped } from "../runs/run-state.js";
import { applyResult } from "./apply-result.js";
import { afterEvent } from "./lifecycle.js";
import type { Session } from "./session.js";
import { stepContext } from "./step-context.js";
import { currentStep } from "./step-list.js";

/** Says why a run does not take a command, and what it does take. */
export function refusal(session: Session, record: RunRecord, action: string): InputError {
  const command = (name: string): string => `\`${session.command(name, record.id)}\``;
  const state = {
    running: `it is in the middle of ${currentStepId(record)}; run ${command("resume")}`,
    awaiting_agent: `it asks the user nothing, and waits for \`${record.ask?.command}\``,
    halted: `it is halted until the user replies with ${command("answer <reply>")}`,
    done: "it is finished",
    abandoned: "it was abandoned, which is final",
  }[record.status];
  return new InputError("wrong-state", `cannot ${action} run ${record.id}: ${state}`);
}

/** Whether the run's step takes an answer although it has asked nothing. */
export async function takesAnswerUnasked(session: Session, workflow: Workflow, record: RunRecord): Promise<boolean> {
  const isWorking = record.status === "running" || record.status === "awaiting_agent";
  return isWorking && Boolean((await currentStep(session, workflow, record))?.acceptsAnswersWhileWorking);
}

/** One step's turn. Returns `undefined` when this process may not run it. */
async function runStep(
  session: Session,
  workflow: Workflow,
  record: RunRecord,
  event: StepEvent,
  waitUntil: number,
): Promise<RunRecord | undefined> {
  const interrupts = event.type === "answer" && (await takesAnswerUnasked(session, workflow, record));
  const running =
    event.type === "enter" ? record : afterEvent(record, { type: interrupts ? "resume" : event.type }, session.logger);
  if (!running) throw refusal(session, record, event.type);
  const step = await currentStep(session, workflow, record);
  if (!step) return undefined;
  if (event.type === "submit" && record.halt && !step.acceptsWorkWhileHalted)
    throw refusal(session, record, "submit to");
  if (step.executes && session.options.hook) return undefined;

  const context = stepContext(session, record, event, waitUntil);
  const result = await step.run(context);
  const next = applyResult({ ...running, memory: context.memory.values }, result, session.logger);
  // The user's reply is kept while the same halt is shown, and so is their "skip" while the work goes on.
  const isSameHalt = event.type === "resume" && next.halt?.id === record.halt?.id;
  const isAtWork = event.type !== "answer" && isOpen(next) && !isStopped(record) && !isStopped(next);
  return isSameHalt || isAtWork ? { ...next, user_reply: record.user_reply } : next;
}

function commit(session: Session, workflow: Workflow, record: RunRecord): RunRecord | undefined {
  const waits = isOpen(record) && record.status !== "running";
  return workflow.transient && record.revision === 0 && !waits ? record : session.store.commit(record, session.now());
}

/**
 * Gives an event to the run's step, and goes on until the run waits or ends. Each step's result is committed before the next starts.
 * When another process commits first, the event is tried again on what it stored, if `admit` still lets it in.
 */
export async function drive(
  session: Session,
  workflow: Workflow,
  start: RunRecord,
  first: StepEvent,
  admit: (record: RunRecord) => void = () => {},
): Promise<RunRecord> {
  let record = start;
  let event = first;
  let said = "";
  const waitUntil = session.waitUntil();
  for (;;) {
    if (event.type !== "enter") admit(record);
    const next = await runStep(session, workflow, record, event, waitUntil);
    if (!next) return record;
    const text = isOpen(next) || next.status === "done" ? [said, next.text].filter(Boolean).join("\n\n") : next.text;
    const committed = commit(session, workflow, { ...next, text });
    if (committed) {
      if (!isOpen(committed)) workflow.release?.(stepContext(session, committed, event));
      if (committed.status !== "running") return committed;
      [record, event, said] = [committed, { type: "enter" }, text];
      continue;
    }
    const latest = session.store.load(record.id);
    const carriesInput = event.type === "answer" || event.type === "submit";
    if (!carriesInput && latest.status !== "running") return latest;
    if (carriesInput && latest.cursor !== record.cursor) {
      throw new InputError(
        "wrong-state",
        `run ${record.id} moved on to ${currentStepId(latest)} meanwhile; nothing was changed`,
      );
    }
    record = latest;
  }
}
