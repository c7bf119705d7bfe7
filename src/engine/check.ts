import { isDeepStrictEqual } from "node:util";
import { Memory } from "../../directives/memory.js";
import type { CheckOutcome, CheckRequest } from "../../directives/work.js";
import { InputError } from "../../resolvers/input-error.js";
import type { RunRecord } from "../runs/record.js";
import { isAtGate, isOpen } from "../runs/run-state.js";
import { refusal } from "./drive.js";
import type { Session } from "./session.js";
import { stepContext } from "./step-context.js";
import { workOf } from "./workflows.js";

/** Its `status` is `unverified` while the command is still running. */
export interface CheckResult extends CheckOutcome {
  run: string;
}

export async function check(session: Session, record: RunRecord, request: CheckRequest): Promise<CheckResult> {
  const work = await workOf(record, "criteria");
  if (session.options.hook) throw new InputError("usage", "a hook runs no commands");
  const admit = (latest: RunRecord): void => {
    if (!isOpen(latest) || isAtGate(latest)) throw refusal(session, latest, "add a check to");
    if (!isDeepStrictEqual(latest.input, record.input))
      throw new InputError("wrong-state", `the criteria of run ${record.id} changed meanwhile; nothing was bound`);
  };
  admit(record);
  const outcome = await work.check(stepContext(session, record), request, (change) => {
    const stored = session.store.amend(record.id, session.now(), (latest) => {
      admit(latest);
      const memory = new Memory(record.id, latest.memory);
      change(memory);
      return { ...latest, memory: memory.values };
    });
    return { context: stepContext(session, stored), ask: stored.ask };
  });
  return { run: record.id, ...outcome };
}
