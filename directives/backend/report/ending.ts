import * as z from "zod";
import type { Slot } from "../../memory.js";
import type { StepContext } from "../../step.js";
import { deliveredSlot, deliveryOf } from "./delivery.js";

const verdictSlot: Slot<{ verified: boolean }> = { key: "verdict", schema: z.object({ verified: z.boolean() }) };
const returnsSlot: Slot<{ returns: string[][] }> = {
  key: "loop",
  schema: z.object({ returns: z.array(z.array(z.string())).default([]) }),
};

/** Whether a finished run was Verified when it ended, whatever has become of the tree since. */
export function endedVerified(context: StepContext): boolean {
  const verdict = context.memory.get(verdictSlot);
  if (verdict) return verdict.verified;
  // Format 1 kept only what the verdict was made of.
  const delivered = context.memory.get(deliveredSlot);
  return delivered !== undefined && deliveryOf(context, "done", delivered).verified;
}

/** For each time that the agent's "done" was sent back, the ids of the problems. */
export function returnsOf({ memory }: StepContext): string[][] {
  return memory.get(returnsSlot)?.returns ?? [];
}
