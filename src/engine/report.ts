import { type Delivery, presentDelivery } from "../../directives/backend/report/delivery.js";
import { receiptText } from "../../directives/backend/report/receipt.js";
import { reportText } from "../../directives/backend/report/report-text.js";
import { receiptOf } from "../../directives/backend/report/run-receipt.js";
import { paragraphs } from "../../directives/backend/submissions.js";
import { InputError } from "../../resolvers/input-error.js";
import { maskSecrets } from "../../skills/secrets.js";
import { currentStepId, type RunRecord, type RunStatus } from "../runs/record.js";
import type { Session } from "./session.js";
import { stepContext } from "./step-context.js";

export interface Report extends Delivery {
  run: string;
  status: RunStatus;
  step: string;
  /** The rendered Markdown. */
  text: string;
}

export function requireWorkRun({ id, workflow }: RunRecord, what: string): void {
  if (workflow !== "work") throw new InputError("wrong-state", `run ${id} is a ${workflow} run, which has no ${what}`);
}

export function report(session: Session, record: RunRecord, prose: boolean): Report {
  requireWorkRun(record, "report");
  const { id, status } = record;
  const stage = status === "done" || status === "abandoned" ? status : "open";
  const context = stepContext(session, record, { type: "resume" });
  const whole = presentDelivery(context, stage);
  const delivery = prose ? whole : { ...whole, summary: null, plan: null, design: null };
  const receipt = stage === "abandoned" ? undefined : receiptOf(context);
  const text = paragraphs(reportText(delivery, id), receipt && receiptText(receipt));
  return { run: id, status, step: currentStepId(record), ...maskSecrets(delivery), text };
}

/** A tree that can no longer be compared has changed too, and must not keep a run from being looked at. */
export function isStale(session: Session, record: RunRecord): boolean {
  try {
    return report(session, record, false).stale;
  } catch (error) {
    if (error instanceof InputError) return true;
    throw error;
  }
}
