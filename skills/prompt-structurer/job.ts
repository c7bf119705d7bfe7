import * as z from "zod";
import { LANGUAGE_CODES } from "../../scoring/lexicons/languages.js";
import { clauseIds, clauseSchema, lineSchema, placementSchema } from "./contract.js";
import { questionSchema } from "./question.js";

export const PASS_NAMES = [
  "semantic-decomposer",
  "philosophy-constraints-classifier",
  "implicit-behavior-surfacer",
  "anti-pattern-synthesizer",
  "success-criteria-builder",
  "xml-prompt-assembler",
] as const;
export type PassName = (typeof PASS_NAMES)[number];

export interface Fault {
  /** The earliest pass that can mend it. */
  pass: PassName;
  message: string;
}

export const RUN_STYLES = ["interactive", "autonomous"] as const;
export const FLOWS = ["revision", "suite", "full", "light", "off"] as const;

export const requestSchema = z.object({
  prompt: z.string(),
  run_style: z.enum(RUN_STYLES).optional(),
  suite: z.string().optional(),
  terms: z.array(z.string()).default([]),
  change: z.string().optional(),
});
export type Request = z.infer<typeof requestSchema>;

/** New words for an entry of the existing XML. An empty text removes it. */
const editSchema = z.object({ entry: z.string(), text: z.string() });
export type Edit = z.infer<typeof editSchema>;

const reasoned = z.array(z.object({ clause: z.string(), reason: z.string() }));
const derived = { text: z.string(), from: clauseIds };

const GAP_KINDS = ["ambiguity", "new_findings", "autonomy", "gates", "empty_output", "traceability"] as const;

/** What each pass yields. */
export const YIELDS = {
  "semantic-decomposer": z.object({ clauses: z.array(placementSchema) }),
  "philosophy-constraints-classifier": z.object({
    philosophy: clauseIds,
    constraints: clauseIds,
    hard_rules: clauseIds,
    ambiguities: z.array(z.object({ clause: z.string(), words: z.string() })),
  }),
  "implicit-behavior-surfacer": z.object({
    /** A `default` goes into the contract, and a `follow_up` only into the notes. */
    gaps: z.array(z.object({ kind: z.enum(GAP_KINDS), as: z.enum(["default", "follow_up"]), ...derived })),
  }),
  "anti-pattern-synthesizer": z.object({
    anti_patterns: z.array(z.object({ ...derived, criterion: z.string().optional() })),
  }),
  "success-criteria-builder": z.object({ criteria: z.array(z.object(derived)), uncovered: reasoned }),
  "xml-prompt-assembler": z.object({
    lines: z.array(lineSchema),
    edits: z.array(editSchema),
    omitted: reasoned,
    assumptions: z.array(z.string()),
    follow_ups: z.array(z.string()),
  }),
} as const;
export type Yield<Name extends PassName> = z.infer<(typeof YIELDS)[Name]>;

const revisionSchema = z.object({
  xml: z.string(),
  change: z.string(),
  /** The edits that code could work out from the change. */
  edits: z.array(editSchema),
  /** The sections whose entries may be edited. */
  sections: z.array(z.string()),
  /** The change is in words that only a model or the agent can carry out. */
  is_open: z.boolean(),
  /** The contract has anti-patterns and criteria, which must keep up with its rules. */
  is_full: z.boolean(),
});
export type Revision = z.infer<typeof revisionSchema>;

/** All that the passes work on, and what they have yielded so far. */
export const jobSchema = z.object({
  flow: z.enum(FLOWS),
  passes: z.array(z.enum(PASS_NAMES)),
  /** Why the other passes do not run. */
  omitted_because: z.string(),
  language: z.enum([...LANGUAGE_CODES, "other"]),
  root: z.string(),
  run_style: z.enum(RUN_STYLES).optional(),
  terms: z.array(z.string()),
  clauses: z.array(clauseSchema),
  losses: z.array(z.string()),
  wants_backing: z.boolean(),
  revision: revisionSchema.optional(),
  /** What code found missing or contradictory. The first pass reports it, and no model is asked. */
  obstacle: questionSchema.optional(),
  /** The user's words that they overruled at a halt. */
  overruled: z.array(z.object({ clause: z.string(), text: z.string(), reason: z.string() })),
  yields: z.object(YIELDS).partial(),
});
export type Job = z.infer<typeof jobSchema>;
