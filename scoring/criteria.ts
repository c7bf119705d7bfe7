import type { Reading, Word } from "./reading/reading.js";
import { Terms, termsOf, weightOf } from "./reading/specific-words.js";
import { wordsOf } from "./reading/words.js";

export type Criterion = string | { text: string; anchor?: string };

/** What the best of a refiner's criteria rests on, and its text. */
export interface CriterionSupport {
  on: "prompt" | "assumption" | "nothing";
  criterion: string;
}

/** Criteria count for the words they share with the prompt, never for their number or their phrasing. */
export function supportOf(
  criteria: readonly Criterion[],
  assumptions: readonly string[],
  reading: Reading,
): CriterionSupport | undefined {
  if (criteria.length === 0) return undefined;
  const prompt = termsOf(reading);
  const assumed = new Terms(assumptions.flatMap(specific));
  const supports = criteria.map((criterion): CriterionSupport => {
    const { text, anchor = "" } = typeof criterion === "string" ? { text: criterion } : criterion;
    const own = specific(text);
    // An anchor lends nothing to a criterion that says nothing.
    const words = own.length > 0 ? [...own, ...specific(anchor)] : [];
    const restsOn = (terms: Terms): boolean => words.some((word) => terms.has(word));
    return { on: restsOn(prompt) ? "prompt" : restsOn(assumed) ? "assumption" : "nothing", criterion: text };
  });
  return supports.find(({ on }) => on === "prompt") ?? supports.find(({ on }) => on === "assumption") ?? supports[0];
}

function specific(line: string): Word[] {
  return wordsOf(line).filter((word) => weightOf(word) > 0 || word.classes.includes("whole"));
}
