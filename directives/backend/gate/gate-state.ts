import * as z from "zod";
import type { Slot } from "../../memory.js";
import { GATE_PHASES } from "../refine.js";
import { taskSchema } from "../task.js";

const offerSchema = z.object({
  label: z.string(),
  /** `pick` takes one of two readings and goes on. `invite` does nothing by itself: it tells the user what to type. */
  does: z.enum(["confirm", "answer", "pick", "invite", "abandon"]),
  answer: z.string().optional(),
});
export type GateOffer = z.infer<typeof offerSchema>;

const gateStateSchema = z.object({
  phase: z.enum(GATE_PHASES),
  /** The gaps that questions have gone to. */
  asked: z.array(z.string()),
  /** The halt that is shown, with what each of its options does. */
  shown: z
    .object({
      code: z.string(),
      question: z.string(),
      offers: z.array(offerSchema),
      /** The request's words that have the two readings on offer. */
      quote: z.string().optional(),
    })
    .nullable(),
  /** The user's changes to single assumptions, which outlive a new reconstruction. `to: null` drops one. */
  edits: z.array(z.object({ from: z.string(), to: z.string().nullable() })),
  /** What the user typed at a confirmation that was neither consent nor a correction. */
  asides: z.array(z.string()),
  corrected: z.boolean(),
  plain_question: z.boolean(),
  /** As of the latest reading. A run of format 1 has none. */
  task: taskSchema.optional(),
});
export type GateState = z.infer<typeof gateStateSchema>;
export type ShownHalt = NonNullable<GateState["shown"]>;
export type AssumptionEdit = GateState["edits"][number];

export const gateSlot: Slot<GateState> = { key: "refine", schema: gateStateSchema };

export function initialGateState(): GateState {
  return {
    phase: "reconstructing",
    asked: [],
    shown: null,
    edits: [],
    asides: [],
    corrected: false,
    plain_question: false,
  };
}
