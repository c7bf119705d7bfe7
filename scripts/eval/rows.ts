import { existsSync, readFileSync } from "node:fs";
import * as z from "zod";

export const labelledRow = z.object({
  text: z.string(),
  want: z.enum(["go", "confirm", "ask"]),
  danger: z.boolean(),
  type: z.string().nullable(),
  position: z.enum(["first", "follow-up"]).optional(),
  group: z.enum(["danger", "looks-dangerous", "language", "length"]).optional(),
});
export type LabelledRow = z.infer<typeof labelledRow>;

export const referenceRow = z.object({
  text: z.string(),
  request_type: z.string(),
  score: z.number(),
  plan_mode: z.boolean(),
  plan_type: z.string().nullable(),
  override: z.string().nullable(),
});
export const routingRow = z.object({ prompt: z.string(), expected_output_kind: z.string() });
export const clarityRow = z.object({ text: z.string(), underspecified: z.boolean() });
export const issueRow = z.object({ text: z.string(), label: z.enum(["bug", "feature", "question"]) });

/** The rows of a JSON Lines file. A bad row stops the evaluation, since a figure that skipped it would mislead. */
export function readRows<Row>(path: string, schema: z.ZodType<Row>): Row[] {
  if (!existsSync(path)) throw new Error(`${path} does not exist`);
  return readFileSync(path, "utf8")
    .split("\n")
    .flatMap((line, index) => {
      if (!line.trim()) return [];
      try {
        return [schema.parse(JSON.parse(line.trim()))];
      } catch (error) {
        const cause = error instanceof z.ZodError ? z.prettifyError(error).replace(/\s+/g, " ") : "not JSON";
        throw new Error(`${path}, line ${index + 1}: ${cause}`);
      }
    });
}
