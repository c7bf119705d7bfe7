import * as z from "zod";

const texts = z.array(z.string());
const number = z.int().min(1).max(999);

const usualKeys = z.object({
  goal: z.string(),
  type: z.string().describe("The request's type."),
  doubts: z
    .array(z.object({ kind: z.string(), quote: z.string(), question: z.string(), options: texts }).partial())
    .describe("Empty when nothing needs asking."),
  settled: z.array(z.object({ lead: z.string(), by: z.string() })),
  reconstructed_ac: z.array(z.object({ text: z.string(), anchor: z.string(), kind: z.string() }).partial()),
  constraints: texts,
  assumptions: texts,
  plan: z.array(z.object({ step: z.string(), criteria: z.array(number) })),
  summary: z.string(),
  evidence: z
    .array(z.object({ criterion: number, test: z.string() }))
    .describe("For each criterion, the name of a test that shows it."),
});

/** The keys are shown to the agent, and checked only by the step that asked: a project's own step may want any shape. */
export const submissionSchema = z.looseObject({}).meta({
  description: "Only the keys that `next` asks for.",
  properties: z.toJSONSchema(usualKeys, { io: "input" }).properties,
});
