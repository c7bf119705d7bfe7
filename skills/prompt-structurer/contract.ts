import * as z from "zod";

/** The tags that hold text, in the order in which they are written. A `phase` line is that phase's name. */
export const TAGS = [
  "front_matter",
  "title",
  "task",
  "in_scope",
  "out_of_scope",
  "goal",
  "philosophy",
  "context",
  "section",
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

/** The tags whose lines are written for a rule that stands elsewhere. */
export const DEPENDENT_TAGS: readonly Tag[] = ["anti_patterns", "success_criteria"];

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
  /** The author's heading. */
  name: z.string().optional(),
  text: z.string(),
  /** The clauses that the line states or follows from. */
  from: clauseIds,
  /** Counted from 1, for the tags of a phase. */
  phase: z.int().positive().optional(),
});
export type Line = z.infer<typeof lineSchema>;

const TAG_BY_FUNCTION = {
  front_matter: "front_matter",
  title: "title",
  task: "task",
  in_scope: "in_scope",
  out_of_scope: "out_of_scope",
  goal: "goal",
  philosophy: "philosophy",
  context: "context",
  /** What it is for cannot be told, so it stays as it is. */
  section: "section",
  phase: "phase",
  step: "steps",
  output: "output",
  gate: "gate",
  rule: "constraints",
  anti_pattern: "anti_patterns",
  new_finding: "new_finding_rule",
  ambiguity: "ambiguity_handling",
  autonomy: "autonomy_guardrails",
  criterion: "success_criteria",
  none: undefined,
} as const;
export type ClauseFunction = keyof typeof TAG_BY_FUNCTION;
export const TAG_OF: Record<ClauseFunction, Tag | undefined> = TAG_BY_FUNCTION;
const FUNCTIONS = Object.keys(TAG_OF) as ClauseFunction[];

/** What a line is for, by the tag that it stands in. */
export function functionOfTag(tag: string): ClauseFunction | undefined {
  if (tag === "hard_rule") return "rule";
  return tag === "phases" || tag === "phase" ? "step" : FUNCTIONS.find((own) => TAG_OF[own] === tag);
}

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
  /** It is or holds a section, a list, a table or code, and keeps its layout. */
  is_block: z.boolean().optional(),
  /** The heading that it stands under, or the question that it answers. */
  topic: z.string().optional(),
  /** The "2." of a numbered step, in a run of format 1. */
  marker: z.string().optional(),
});
export type Clause = z.infer<typeof clauseSchema>;

/** Nobody may reword or leave out such a clause: code could not tell whether the rule had survived. */
export function isBinding(clause: Clause): boolean {
  return BINDING.includes(clause.function) || clause.rule !== undefined || clause.is_block === true;
}

/** The clause as a line states it: with its number and its topic. */
export function asStated({ marker, topic, text }: Clause): string {
  return [marker, topic && `[${topic}]`, text].filter(Boolean).join(" ");
}

export function isFromSuite({ id }: Pick<Clause, "id">): boolean {
  return id.startsWith("s");
}
