import { InputError } from "../resolvers/input-error.js";
import { maskSecrets } from "../skills/secrets.js";
import { briefFields } from "./backend/briefs.js";
import { type Delivery, presentDelivery, type Stage } from "./backend/report/delivery.js";
import { receiptText } from "./backend/report/receipt.js";
import { reportText } from "./backend/report/report-text.js";
import { receiptOf } from "./backend/report/run-receipt.js";
import { paragraphs } from "./backend/submissions.js";
import type { StepContext } from "./step.js";
import type { Design } from "./ui/ui-set.js";

/** A directive set's brief stands under its own key, as `design` does. */
export interface WorkReport extends Delivery {
  design: Design | null;
  /** The rendered Markdown. */
  text: string;
}

/** Without `prose`, it leaves out all that the agent wrote. */
export function workReport(context: StepContext, stage: Stage, prose: boolean): WorkReport {
  const whole = presentDelivery(context, stage);
  const delivery = prose ? whole : { ...whole, summary: null, plan: null, brief: [] };
  const briefs = prose ? briefFields(context) : {};
  const receipt = stage === "abandoned" ? undefined : receiptOf(context);
  const text = paragraphs(reportText(delivery, context.run.id), receipt && receiptText(receipt));
  return { design: null, ...maskSecrets({ ...briefs, ...delivery }), text };
}

/** A tree that can no longer be compared has changed too, and must not keep a run from being looked at. */
export function isStale(context: StepContext): boolean {
  try {
    return context.run.outcomes.report !== undefined && presentDelivery(context, "done").stale;
  } catch (error) {
    if (error instanceof InputError) return true;
    throw error;
  }
}
