import { quotedFrom } from "../../scoring/doubts.js";
import type { Reading } from "../../scoring/reading/reading.js";
import { isWork } from "../../scoring/reading/statements.js";
import { comparable, excerpt, oneLine, verbatim } from "../wording.js";
import { constraintsOf, prohibitionsOf, withConstraintsCovered } from "./constraints.js";
import type { Criterion, HardRule } from "./criterion.js";
import { isPlatitude } from "./scans.js";
import { assumption, CRITERIA_RANGE, isStackAssumption, type Reconstruction, type RefineMode } from "./schema.js";
import type { PlanStep, Submission } from "./submission.js";

/** Agents like to say what kind of source an anchor is. */
const ANCHOR_LABEL = /^(?:constraint|prompt|assumption): /i;
const LONGEST_QUESTION = 400;

/** Blank entries go, and the rest takes its one form. The criteria keep their numbers. */
export function tidied(given: Submission): Submission {
  const lines = (texts: string[]): string[] => texts.map(oneLine).filter((text) => comparable(text) !== "");
  return {
    ...given,
    goal: oneLine(given.goal),
    // To settle a lead is to have judged the request.
    doubts: (given.doubts ?? (given.settled.length > 0 ? [] : undefined))?.map(
      ({ kind, quote, question, options }) => ({
        kind,
        quote: quote.trim(),
        question: oneLine(question).slice(0, LONGEST_QUESTION),
        options: [...new Set(lines(options).map((option) => excerpt(option, LONGEST_QUESTION)))].slice(0, 2),
      }),
    ),
    constraints: given.constraints.filter((constraint) => comparable(constraint) !== ""),
    reconstructed_ac: given.reconstructed_ac.map(({ text, anchor, kind, rule }) => ({
      text: oneLine(text),
      anchor: anchor.trim().replace(ANCHOR_LABEL, ""),
      ...(kind && { kind }),
      ...(rule && (kind ?? "diff") === "diff" && { kind: "diff", rule }),
    })),
    assumptions: lines(given.assumptions).map(assumption),
    plan: given.plan.filter(({ step }) => step.trim()),
  };
}

export function overlaps(one: string, other: string): boolean {
  return quotedFrom(one)(other) || quotedFrom(other)(one);
}

/** The user's own rule outranks the refiner's. With no kind given, only the rule's very words make it a `diff`. */
function withRule(criterion: Criterion, rules: HardRule[]): Criterion {
  const { text, anchor, kind } = criterion;
  const { rule } =
    rules.find(({ quote }) =>
      kind ? kind === "diff" && overlaps(quote, anchor || text) : comparable(quote) === comparable(anchor),
    ) ?? {};
  return rule ? { ...criterion, kind: "diff", rule } : criterion;
}

function anchored(criterion: Criterion, constraints: string[], { clauses, text }: Reading): Criterion {
  const request = clauses.find(isWork)?.text ?? text;
  const anchor = criterion.anchor || constraints.find(quotedFrom(criterion.text)) || verbatim(request);
  return { ...criterion, anchor };
}

interface Mended extends Reconstruction {
  /** For each criterion, the number that the refiner gave it. */
  numbers: number[];
}

/** Mends what is not worth a round trip: a platitude goes, and criteria past the most become assumptions. */
export function mended(draft: Submission, reading: Reading, rules: HardRule[], mode: RefineMode): Mended {
  const { constraints } = draft;
  const criteria = draft.reconstructed_ac
    .map((criterion, index) => ({ criterion, number: index + 1 }))
    .filter(({ criterion }) => !isPlatitude(criterion.text));
  const { most } = CRITERIA_RANGE[mode];
  const kept = criteria.slice(0, most);
  const surplus = criteria
    .slice(most)
    .map(({ criterion }) => assumption(`with no check of its own: ${criterion.text}`));
  return {
    goal: draft.goal,
    constraints,
    reconstructed_ac: kept.map(({ criterion }) => anchored(withRule(criterion, rules), constraints, reading)),
    numbers: kept.map(({ number }) => number),
    assumptions: mode === "max" ? [...draft.assumptions, ...surplus] : draft.assumptions.filter(isStackAssumption),
  };
}

/** A refiner may leave out a name, but never a rule of the user's. With no constraints of its own, the prompt's are listed. */
export function completed(written: Reconstruction, reading: Reading, mode: RefineMode): Reconstruction {
  const kept = written.constraints.map(comparable);
  const dropped = prohibitionsOf(reading).filter((words) => !kept.some((each) => each.includes(comparable(words))));
  const restored = { ...written, constraints: [...written.constraints, ...dropped] };
  const covered = restored.reconstructed_ac.length > 0 ? withConstraintsCovered(restored, reading, mode) : restored;
  return kept.length > 0 ? covered : { ...covered, constraints: constraintsOf(reading) };
}

/** The plan for `count` criteria, whose old `numbers` are given. Those that no step covers go to the last. */
export function renumbered(plan: PlanStep[], numbers: number[], count: number): PlanStep[] {
  const steps = plan.map(({ step, criteria }) => ({
    step: step.trim(),
    criteria: numbers.flatMap((old, index) => (index < count && criteria.includes(old) ? [index + 1] : [])),
  }));
  const covered = new Set(steps.flatMap(({ criteria }) => criteria));
  for (let number = 1; number <= count; number += 1) if (!covered.has(number)) steps.at(-1)?.criteria.push(number);
  return steps;
}
