import * as z from "zod";
import { criterionSchema, hardRuleSchema } from "../skills/refine-prompt/criterion.js";
import { parseStored } from "./memory.js";

/** The `data` of a work run's input once the gate has seen it. A ticket's gate fills in the same fields. */
const workDataSchema = z.looseObject({
  raw: z.string(),
  prompt: z.string(),
  /** Of a ticket: its title and what it expects. */
  gist: z.string().optional(),
  bypass: z.boolean(),
  goal: z.string().default(""),
  constraints: z.array(z.string()).default([]),
  reconstructed_ac: z.array(criterionSchema).default([]),
  /** Absent from a run of format 1. */
  hard_rules: z.array(hardRuleSchema).optional(),
  assumptions: z.array(z.string()).default([]),
  /** The refiner's word on it, or else the classifier's. */
  request_type: z.string().optional(),
  /** What the word rules suspect, and no refiner has dealt with. */
  leads: z.array(z.object({ kind: z.string(), quote: z.string() })).optional(),
  /** The request's `quote` was taken to mean the words in `by`. */
  settled: z
    .array(z.object({ lead: z.string(), quote: z.string(), by: z.string(), from: z.enum(["request", "conversation"]) }))
    .optional(),
  /** Handed in with the reading. Its steps cover every criterion, counted from 1. */
  plan: z.array(z.object({ step: z.string(), criteria: z.array(z.int()) })).optional(),
  confidence: z
    .object({
      band: z.enum(["high", "medium", "low"]),
      score: z.number(),
      dimensions: z.record(z.string(), z.number()).optional(),
      reasons: z.array(z.string()).optional(),
    })
    .optional(),
  /** What the user added at the gate, kept beside `raw`. */
  answers: z.array(z.string()).default([]),
  /** The question that each answer replied to, at the same index. `null` or absent where none is known. */
  questions: z.array(z.string().nullable()).optional(),
  /** What the user changed after the gate, with the criteria and rules that came and went by it. */
  amendments: z
    .array(
      z.object({
        words: z.string(),
        added: z.array(z.string()),
        dropped: z.array(z.object({ text: z.string(), by: z.string() })),
      }),
    )
    .optional(),
  /** Who accepted the assumptions: the user, `mini` mode, or nobody because the prompt was clear. */
  confirmed_by: z.enum(["user", "automatic"]).nullable().default(null),
  /** Who wrote the reconstruction. `null` when nobody did: a bypass, or mode `off`. */
  refined_by: z.enum(["rules", "agent", "model"]).nullable().default(null),
  /** Why `rules` wrote it, when another refiner was asked to. */
  fallback: z.string().optional(),
  tokens: z.object({ input: z.number(), output: z.number() }).optional(),
});

export type WorkData = z.infer<typeof workDataSchema>;

export function workData({ id, input }: { id: string; input: { data: unknown } }): WorkData {
  return parseStored(id, "input", workDataSchema, input.data);
}

export function withAnswer<Data extends WorkData>(data: Data, answer: string, question: string | undefined): Data {
  const earlier = data.answers.map((_, index) => data.questions?.[index] ?? null);
  return { ...data, answers: [...data.answers, answer], questions: [...earlier, question ?? null] };
}

/** The request as it now stands: the prompt, every answer to it and every change. */
export function wholeRequest({ prompt, answers, amendments = [] }: WorkData): string {
  return [prompt, ...answers, ...amendments.map(({ words }) => words)].join("\n\n");
}
