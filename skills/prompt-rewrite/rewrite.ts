import * as z from "zod";

const metadataSchema = z.object({
  intent: z.enum(["question", "task", "creative", "analysis", "debugging", "conversation"]),
  domain: z.enum(["coding", "writing", "analysis", "research", "general", "system-admin"]),
  complexity: z.enum(["simple", "moderate", "complex"]),
  clarity: z.enum(["clear", "ambiguous", "vague"]),
});

export const rewriteSchema = z.object({ rewritten: z.string().trim().min(1), metadata: metadataSchema });

export type RewriteMetadata = z.output<typeof metadataSchema>;

export interface Rewrite {
  rewritten: string;
  /** `null` when the original was passed through. */
  metadata: RewriteMetadata | null;
  /** Rules found nothing to add: `rewritten` holds only the prompt's own words. */
  nothing_to_add?: true;
}
