import type { RunSettings } from "../../directives/run-settings.js";
import type { RunInput, Workflow } from "../../directives/step.js";
import { InputError } from "../../resolvers/input-error.js";
import { type Mode, REFINERS, type Refiner } from "../../skills/mode.js";
import { RUN_FORMAT, type RunRecord } from "../runs/record.js";
import { newRunId } from "../runs/run-store.js";
import type { Settings } from "../settings/schema.js";
import { drive } from "./drive.js";
import type { Session } from "./session.js";
import { stepContext } from "./step-context.js";
import { addedSteps, stepList } from "./step-list.js";

interface RunStart {
  workflow: Workflow;
  input: RunInput;
  settings: Settings;
  mode: Mode;
  refiner?: Refiner;
}

export function chooseRefiner(
  session: Session,
  { settings, refiner }: Pick<RunStart, "settings" | "refiner">,
): Refiner {
  const hasModel = session.options.model !== undefined || settings.model.provider !== "none";
  if (refiner === undefined) return hasModel ? "model" : "rules";
  if (!REFINERS.includes(refiner)) throw new InputError("usage", `the refiner must be one of ${REFINERS.join(", ")}`);
  if (refiner === "model" && !hasModel)
    throw new InputError("usage", "the model refiner needs model.provider to be set");
  return refiner;
}

function fixedSettings(session: Session, start: RunStart): RunSettings {
  const { steps: _steps, ...work } = start.settings.work;
  return { mode: start.mode, refiner: chooseRefiner(session, start), ...work, classifier: start.settings.classifier };
}

async function newRecord(session: Session, start: RunStart): Promise<RunRecord> {
  const { workflow, input, settings } = start;
  const now = session.now();
  const record: RunRecord = {
    format: RUN_FORMAT,
    id: newRunId(now),
    revision: 0,
    workflow: workflow.name,
    created_at: now.toISOString(),
    updated_at: now.toISOString(),
    conversation: session.conversation ?? null,
    host: session.options.hook ?? null,
    user_reply: null,
    transcript: session.options.transcript,
    worktree: session.here === session.project ? undefined : session.here.root,
    status: "running",
    steps: workflow.adopt
      ? stepList(workflow, addedSteps(session, workflow), settings.work.steps)
      : stepList(workflow, [], []),
    cursor: 0,
    settings: fixedSettings(session, start),
    input,
    outcomes: {},
    memory: {},
    halt: null,
    ask: null,
    text: "",
  };
  const context = stepContext(session, record, { type: "enter" });
  await workflow.begin?.(context);
  return { ...record, memory: context.memory.values };
}

/** Stores a new run, so that a kill cannot lose it, and drives it to its first wait. */
export async function startRun(session: Session, start: RunStart): Promise<RunRecord> {
  for (;;) {
    const record = await newRecord(session, start);
    const stored = start.workflow.transient ? record : session.store.commit(record, session.now());
    if (stored) return drive(session, start.workflow, stored, { type: "enter" });
  }
}
