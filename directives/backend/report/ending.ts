import type { StepContext } from "../../step.js";
import { countsOf } from "../delivery-loop.js";
import { deliveredStanding, deliveryOf } from "./delivery.js";

/** Whether a finished run was Verified when it ended, whatever has become of the tree since. */
export function endedVerified(context: StepContext): boolean {
  const delivered = deliveredStanding(context);
  return delivered !== undefined && deliveryOf(context, "done", delivered).verified;
}

/** For each time that the agent's "done" was sent back, the ids of the problems. */
export function returnsOf(context: StepContext): string[][] {
  return countsOf(context).returns;
}
