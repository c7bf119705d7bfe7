import * as z from "zod";
import { criterionSchema } from "./criterion.js";

export type { Criterion } from "./criterion.js";

/** What every refiner writes. */
export const reconstructionSchema = z.object({
  goal: z.string(),
  constraints: z.array(z.string()),
  reconstructed_ac: z.array(criterionSchema),
  assumptions: z.array(z.string()),
});
export type Reconstruction = z.infer<typeof reconstructionSchema>;

/** In YAML, `- assumes: x` is a one-key map rather than text, and agents write it all the time. */
const line = z.union(
  [z.string(), z.strictObject({ assumes: z.string() }).transform(({ assumes }) => `assumes: ${assumes}`)],
  "expected text: put a line that holds a colon in quotes",
);

function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .array(item)
    .max(200)
    .nullish()
    .transform((items) => items ?? []);
}

const submittedCriterion = z.union(
  [z.string().transform((text) => ({ text, anchor: "" })), z.object({ text: z.string(), anchor: line.default("") })],
  "expected {text, anchor}",
);

/** The same as an agent hands it in, where an empty list may be left out. */
export const submissionSchema: z.ZodType<Reconstruction> = z.object({
  goal: z.string().trim().min(1),
  constraints: listOf(z.string()),
  reconstructed_ac: listOf(submittedCriterion),
  assumptions: listOf(line),
});

export const SUBMISSION_SHAPE =
  "{goal: text, constraints: [text], reconstructed_ac: [{text, anchor}], assumptions: [text]}";

export const CRITERIA_RANGE = { mini: { least: 1, most: 3 }, max: { least: 3, most: 7 } } as const;

/** The modes in which the skill runs at all. */
export type RefineMode = keyof typeof CRITERIA_RANGE;

export function assumption(text: string): string {
  return `assumes: ${text.trim().replace(/^(?:- )?assumes?:\s*/i, "")}`;
}

export function isStackAssumption(line: string): boolean {
  return /^assumes: stack\s*=/i.test(line);
}
