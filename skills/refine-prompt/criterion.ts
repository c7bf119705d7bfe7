import * as z from "zod";

/** What it takes to show that a criterion holds. */
export const CRITERION_KINDS = ["change", "keep", "diff", "measure", "look"] as const;
export type CriterionKind = (typeof CRITERION_KINDS)[number];

const pathRuleSchema = z.object({
  type: z.literal("paths"),
  /** Paths and globs. A bare word counts only where the project has a folder of that name. */
  targets: z.array(z.string()),
  exceptions: z.array(z.string()).default([]),
  /** `only`: nothing but the targets may change. `existing`: new files are allowed. */
  bans: z.enum(["any", "deletion", "existing", "only"]),
  /** The rule says nothing beyond these paths. */
  whole: z.boolean().default(true),
});

/** What the diff alone can decide. */
export const diffRuleSchema = z.discriminatedUnion("type", [
  pathRuleSchema,
  /** The diff touches each of these paths. */
  z.object({ type: z.literal("reach"), paths: z.array(z.string()).min(1) }),
  /** No other sort of file changes. */
  z.object({ type: z.literal("files"), allowed: z.enum(["none", "tests", "documents"]) }),
  z.object({ type: z.literal("no-new-dependency") }),
  /** The manifest, the lock and what is installed agree on it. With no `version`, it has moved. */
  z.object({ type: z.literal("version"), name: z.string(), version: z.string().optional() }),
]);
export type DiffRule = z.infer<typeof diffRuleSchema>;

/** A rule of the user's that is held against the diff, whether or not a criterion repeats it. */
export const hardRuleSchema = z.object({ quote: z.string(), rule: diffRuleSchema });
export type HardRule = z.infer<typeof hardRuleSchema>;

export const criterionSchema = z.object({
  text: z.string(),
  /** The prompt's own words, or the assumption, that the criterion comes from. */
  anchor: z.string(),
  /** Without one, the evidence decides. */
  kind: z.enum(CRITERION_KINDS).optional(),
  rule: diffRuleSchema.optional(),
});
export type Criterion = z.infer<typeof criterionSchema>;
