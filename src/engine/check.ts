import { bindCheck, type CheckOutcome, type CheckRequest } from "../../directives/backend/check.js";
import { Memory } from "../../directives/memory.js";
import { InputError } from "../../resolvers/input-error.js";
import { isOpen, type RunRecord } from "../runs/record.js";
import { refusal } from "./drive.js";
import { requireWorkRun } from "./report.js";
import type { Session } from "./session.js";
import { stepContext } from "./step-context.js";

/** Its `status` is `unverified` while the command is still running. */
export interface CheckResult extends CheckOutcome {
  run: string;
}

export async function check(session: Session, record: RunRecord, request: CheckRequest): Promise<CheckResult> {
  requireWorkRun(record, "criteria");
  if (session.options.hook) throw new InputError("usage", "a hook runs no commands");
  const admit = (latest: RunRecord): void => {
    if (!isOpen(latest) || latest.cursor === 0) throw refusal(session, latest, "add a check to");
  };
  admit(record);
  const outcome = await bindCheck(stepContext(session, record, { type: "resume" }), request, (change) => {
    const stored = session.store.amend(record.id, session.now(), (latest) => {
      admit(latest);
      const memory = new Memory(record.id, latest.memory);
      change(memory);
      return { ...latest, memory: memory.values };
    });
    return { context: stepContext(session, stored, { type: "resume" }), ask: stored.ask };
  });
  return { run: record.id, ...outcome };
}
