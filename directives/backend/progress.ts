import * as z from "zod";
import type { Slot } from "../memory.js";
import type { StepContext } from "../step.js";

const progressSchema = z.object({
  /** The agent has been told once that nothing changed. */
  told_no_change: z.boolean().default(false),
  test_repairs: z.int().default(0),
  verify_repairs: z.int().default(0),
  /** Digests of the faults that verify last named, and of those that the agent has handed back unmended. */
  named: z.string().default(""),
  seen: z.string().default(""),
  /** How often the run has gone back for fresh evidence since it last waited for somebody. */
  rewinds: z.int().default(0),
  /** What the user said in sending the work back. */
  feedback: z.string().default(""),
});
/** What keeps the loops between the steps finite. */
export type Progress = z.infer<typeof progressSchema>;

const progressSlot: Slot<Progress> = { key: "progress", schema: progressSchema };

export const MOST_REPAIRS = 3;

export function progressOf({ memory }: StepContext): Progress {
  return memory.get(progressSlot) ?? progressSchema.parse({});
}

export function noteProgress(context: StepContext, change: Partial<Progress>): void {
  context.memory.set(progressSlot, { ...progressOf(context), ...change });
}

/** The user wants more work, so every count starts again. */
export function sendBack({ memory }: StepContext, feedback: string): { back: string } {
  memory.set(progressSlot, progressSchema.parse({ feedback }));
  return { back: "implement" };
}
