import * as z from "zod";
import { REQUEST_TYPES } from "../../scoring/classification/request-type.js";
import { DOUBT_KINDS } from "../../scoring/doubts.js";
import { CRITERION_KINDS, diffRuleSchema } from "./criterion.js";

/** In YAML, `- assumes: x` is a one-key map and `- 404` is a number, and agents write both for text. */
const line = z.union(
  [
    z.string(),
    z.union([z.number(), z.boolean()]).transform(String),
    z
      .record(z.string(), z.union([z.string(), z.number()]))
      .refine((map) => Object.keys(map).length === 1)
      .transform((map) => Object.entries(map).flat().join(": ")),
  ],
  {
    error: ({ input }) =>
      input === undefined ? "it is missing" : "expected text: put a line that holds a colon in quotes",
  },
);
const optionalLine = line.nullish().transform((text) => text ?? "");

/** A list that is left out is empty, and a lone item is a list of one. */
function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.preprocess((value) => [value ?? []].flat(), z.array(item).max(200));
}

/** An entry that is only text fills its main field. */
function textAs(field: string): (value: unknown) => unknown {
  return (value) => (typeof value === "string" ? { [field]: value } : value);
}

const criterion = z.object({
  text: line,
  anchor: optionalLine,
  kind: z.enum(CRITERION_KINDS).optional().catch(undefined),
  rule: diffRuleSchema.optional().catch(undefined),
});
const doubt = z.object({
  kind: z.enum(DOUBT_KINDS),
  quote: optionalLine,
  question: optionalLine,
  options: listOf(line),
});
const planStep = z.object({ step: line, criteria: listOf(z.coerce.number()).catch([]) });

/** What a refiner hands in. Whatever is only a matter of form is taken. */
export const submissionSchema = z.object({
  goal: z.string().trim().min(1),
  type: z.enum(REQUEST_TYPES).optional().catch(undefined),
  /** `[]` says that nothing needs asking. Without the key, the refiner has not said. */
  doubts: listOf(z.preprocess(textAs("kind"), doubt)).optional(),
  settled: listOf(z.object({ lead: z.string(), by: line })),
  constraints: listOf(line),
  reconstructed_ac: listOf(z.preprocess(textAs("text"), criterion)),
  assumptions: listOf(line),
  plan: listOf(z.union([planStep, line.transform((step) => ({ step, criteria: [] as number[] }))])),
});
export type Submission = z.infer<typeof submissionSchema>;
export type SubmittedDoubt = z.infer<typeof doubt>;
export type PlanStep = z.infer<typeof planStep>;

export const SUBMISSION_SHAPE =
  "{goal: text, type, doubts: [{kind, quote, question, options}], reconstructed_ac: [{text, anchor, kind}], assumptions: [text], plan: [text]}";

const texts = z.array(z.string());

/** The same in its plain form, which a provider can hold a model to. */
export const modelReplySchema = z.object({
  goal: z.string().trim().min(1),
  type: z.enum(REQUEST_TYPES).optional(),
  doubts: z
    .array(
      z.object({
        kind: z.enum(DOUBT_KINDS),
        quote: z.string(),
        question: z.string().optional(),
        options: texts.optional(),
      }),
    )
    .optional(),
  settled: z.array(z.object({ lead: z.string(), by: z.string() })).optional(),
  constraints: texts.optional(),
  reconstructed_ac: z
    .array(z.object({ text: z.string(), anchor: z.string(), kind: z.enum(CRITERION_KINDS).optional() }))
    .optional(),
  assumptions: texts.optional(),
  plan: z.array(z.object({ step: z.string(), criteria: z.array(z.number()).optional() })).optional(),
});
