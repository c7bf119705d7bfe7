import * as z from "zod";

/** The tags that hold text, in the order in which they are written. A `phase` line is that phase's name. */
export const TAGS = [
  "task",
  "in_scope",
  "out_of_scope",
  "goal",
  "philosophy",
  "context",
  "phase",
  "steps",
  "output",
  "hard_rule",
  "gate",
  "anti_patterns",
  "new_finding_rule",
  "ambiguity_handling",
  "autonomy_guardrails",
  "constraints",
  "success_criteria",
] as const;
export type Tag = (typeof TAGS)[number];

const PHASE_TAGS: readonly Tag[] = ["phase", "steps", "output", "hard_rule", "gate"];

export function isInPhase(tag: Tag): boolean {
  return PHASE_TAGS.includes(tag);
}

/** The child of the root that a tag stands in. */
export function sectionOf(tag: Tag): string {
  if (isInPhase(tag)) return "phases";
  return tag === "in_scope" || tag === "out_of_scope" ? "scope" : tag;
}

export const SECTIONS: readonly string[] = [...new Set(TAGS.map(sectionOf))];

/** What a line cites when it follows from the run style or the kept terms, and from no clause. */
export const OPTIONS_ID = "options";

export const clauseIds = z.array(z.string());

export const lineSchema = z.object({
  tag: z.enum(TAGS),
  text: z.string(),
  /** The clauses that the line states or follows from. */
  from: clauseIds,
  /** Counted from 1, for the tags of a phase. */
  phase: z.int().positive().optional(),
});
export type Line = z.infer<typeof lineSchema>;

const FUNCTIONS = [
  "task",
  "in_scope",
  "out_of_scope",
  "goal",
  "philosophy",
  "context",
  "phase",
  "step",
  "output",
  "gate",
  "rule",
  "anti_pattern",
  "new_finding",
  "ambiguity",
  "autonomy",
  "criterion",
  "none",
] as const;
export type ClauseFunction = (typeof FUNCTIONS)[number];

const BINDING: readonly ClauseFunction[] = ["rule", "gate", "autonomy", "out_of_scope", "ambiguity", "new_finding"];

export const placementSchema = z.object({
  id: z.string(),
  function: z.enum(FUNCTIONS),
  phase: z.int().positive().optional(),
  /** A second job: the clause's own words for a rule that it also states. */
  rule: z.string().optional(),
});

/** A sentence of the source, or several that cannot be parted, with the function that code reads in it. */
export const clauseSchema = placementSchema.extend({
  text: z.string(),
  paragraph: z.int(),
  /** The heading that it stands under, where no tag says the same. */
  topic: z.string().optional(),
  /** The "2." of a numbered step, which other clauses may refer to. */
  marker: z.string().optional(),
});
export type Clause = z.infer<typeof clauseSchema>;

/** Nobody may reword or leave out such a clause: code could not tell whether the rule had survived. */
export function isBinding(clause: Clause): boolean {
  return BINDING.includes(clause.function) || clause.rule !== undefined;
}

/** The clause as a line states it: with its number and its topic. */
export function asStated({ marker, topic, text }: Clause): string {
  return [marker, topic && `[${topic}]`, text].filter(Boolean).join(" ");
}

export function isFromSuite({ id }: Pick<Clause, "id">): boolean {
  return id.startsWith("s");
}
