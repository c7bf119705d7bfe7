import * as z from "zod";
import type { Slot } from "../../memory.js";

const offerSchema = z.object({
  label: z.string(),
  /** `invite` does nothing by itself: it tells the user what to type. */
  does: z.enum(["confirm", "answer", "add", "replace", "invite", "withdraw"]),
});
export type AmendOffer = z.infer<typeof offerSchema>;

const pendingSchema = z.object({
  /** The change, and what the user has answered about it. */
  words: z.array(z.string()),
  /** The run's own gate had yet to pass, and goes first. */
  waits: z.boolean(),
  /** What the user has settled, and is not asked again. */
  settled: z.array(z.enum(["loss", "doubt"])),
  /** The user's own word on which terms go. */
  dropped: z.array(z.int()).optional(),
  /** The refiner's submission, while its halt is shown. */
  submission: z.unknown().optional(),
  offers: z.array(offerSchema),
});
/** A change that is at the gate. The run's input stays as it was until the change has passed. */
export type Pending = z.infer<typeof pendingSchema>;

export const pendingSlot: Slot<Pending> = { key: "amending", schema: pendingSchema };

/** The criteria that came through the latest change with their tests or checks. */
export const carriedSlot: Slot<number[]> = { key: "carried", schema: z.array(z.int()) };
