import { isDeepStrictEqual } from "node:util";
import type { RequestType } from "../../../scoring/classification/classify.js";
import type { Criterion, DiffRule } from "../../../skills/refine-prompt/criterion.js";
import type { SubmittedDoubt } from "../../../skills/refine-prompt/submission.js";
import type { WorkData } from "../../work-input.js";

/** What the work is held to: a criterion, or a hard rule that no criterion repeats. */
export interface Term {
  number: number;
  text: string;
  kind?: Criterion["kind"];
  rule?: DiffRule;
}

/** What a change does to a run's terms. Those that it does not drop stay. */
export interface Revision {
  goal: string;
  type?: RequestType;
  /** `by` is the user's words for it. */
  dropped: { number: number; by: string }[];
  added: Criterion[];
  assumptions: string[];
  plan: string[];
  doubts: SubmittedDoubt[];
}

/** The criteria come first, with their own numbers. */
export function termsOf({ reconstructed_ac, hard_rules = [] }: WorkData): Term[] {
  const rules = hard_rules
    .filter(({ rule }) => !reconstructed_ac.some((criterion) => isDeepStrictEqual(criterion.rule, rule)))
    .map(({ quote, rule }) => ({ text: quote, kind: "diff" as const, rule }));
  return [...reconstructed_ac, ...rules].map(({ text, kind, rule }, index) => ({
    number: index + 1,
    text,
    kind,
    rule,
  }));
}

export function termLines(terms: Term[]): string[] {
  return terms.map(({ number, text }) => `${number}. ${text}`);
}

/** A term that asks for something, as against one that forbids. */
export function isOutcome({ kind, rule }: Pick<Term, "kind" | "rule">): boolean {
  return rule ? rule.type === "reach" || rule.type === "version" : kind !== "keep";
}
