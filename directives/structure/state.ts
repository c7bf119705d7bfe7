import * as z from "zod";
import { FLOWS, jobSchema, PASS_NAMES, type Request, requestSchema } from "../../skills/prompt-structurer/job.js";
import { type Notes, notesOf, notesSchema, notesText } from "../../skills/prompt-structurer/notes.js";
import { decisionSchema, questionSchema } from "../../skills/prompt-structurer/question.js";
import { parseStored, type Slot } from "../memory.js";
import type { RunInput, StepContext } from "../step.js";

const stateSchema = z.object({
  job: jobSchema,
  decisions: z.array(decisionSchema),
  /** The question that the run is halted on. */
  question: questionSchema.optional(),
  /** The repair cycles so far, and what the last check found. */
  repairs: z.int(),
  faults: z.array(z.string()),
  /** The agent's latest reply to each pass. */
  replies: z.partialRecord(z.enum(PASS_NAMES), z.unknown()).optional(),
  /** Several passes were handed in at once: the steps take their replies, until a check refuses them. */
  batch: z.enum(["handed", "refused"]).optional(),
  /** Why `rules` took over from the model, for the rest of the run. */
  fallback: z.string().optional(),
  tokens: notesSchema.shape.tokens,
});
export type State = z.infer<typeof stateSchema>;

export const stateSlot: Slot<State> = { key: "structure", schema: stateSchema };

export function stateOf({ memory, run }: StepContext): State {
  return memory.get(stateSlot) ?? parseStored(run.id, stateSlot.key, stateSchema, undefined);
}

export function requestOf({ run }: StepContext): Request {
  return parseStored(run.id, "input", requestSchema, run.input.data);
}

/** Kept as `input.data.result`, where every door that shows a run finds it. */
export const resultSchema = z.object({
  /** `PENDING`: the agent has a pass to hand in. */
  status: z.enum(["PASS", "BLOCKED", "FAIL", "ERROR", "REPAIR_NEEDED", "PENDING"]),
  flow: z.enum(FLOWS),
  xml: z.string().nullable(),
  notes: notesSchema,
});
export type Result = z.infer<typeof resultSchema>;

interface Standing {
  status: Result["status"];
  xml?: string;
  faults?: string[];
  stopped?: Parameters<typeof notesOf>[2]["stopped"];
}

/** Stores the state, and gives the run's input and text for where it stands. */
export function report(
  context: StepContext,
  state: State,
  { status, xml, faults = [], stopped }: Standing,
): { input: RunInput; text: string } {
  context.memory.set(stateSlot, state);
  const { job, repairs, fallback, tokens } = state;
  const refined_by: Notes["refined_by"] = fallback ? "rules" : context.run.settings.refiner;
  const notes = notesOf(job, xml ?? null, { faults, repairs, refined_by, fallback, tokens, stopped });
  const result: Result = { status, flow: job.flow, xml: xml ?? null, notes };
  const { kind, data } = context.run.input;
  const text =
    job.flow === "off" ? (xml ?? "") : [xml, notesText(status, job.flow, notes)].filter(Boolean).join("\n\n");
  return { input: { kind, data: { ...data, result } }, text };
}
