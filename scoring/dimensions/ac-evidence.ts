import type { Reading } from "../reading/reading.js";
import { isWish } from "../reading/statements.js";
import { has } from "../reading/words.js";
import { type Evidence, quote, type Rating, rating } from "./evidence.js";

/** Do the prompt's own words give something to check? Criteria can fall short of them, and never add to them. */
export function acEvidence(evidence: Evidence): Rating {
  const { reading, asked, gap, missingTarget, guessedTarget, guessedOutcome, assumedBehaviour, support } = evidence;
  const guess = [guessedTarget, guessedOutcome].find((guessed) => guessed?.real);
  const silent = missingTarget ?? gap("no-outcome");
  if (gap("no-request") || (silent && !guess)) return rating(0, `${asked} gives nothing to check`);
  if (guess) return rating(1, `the checks rest on ${quote(guess.assumption)}`);
  const loose = gap("two-readings", "no-measure", "loose-looks", "open-scope");
  if (loose) return rating(1, `any check of ${quote(loose)} rests on an assumption`);
  if (support?.on === "nothing") return rating(0, `no criterion traces to the prompt: ${quote(support.criterion)}`);
  if (support?.on === "assumption") return rating(1, `${quote(support.criterion)} rests on an assumption`);
  if (assumedBehaviour) return rating(1, `the checks rest on ${quote(assumedBehaviour)}`);
  const hedged = reading.clauses.find((clause) => isWish(clause) && has(clause.words, "hedge"));
  if (hedged) return rating(1, `${quote(hedged.text)} is not sure of what it wants`);
  if (!saysWhatShouldBe(reading))
    return rating(1, `${asked} says what is wrong, and leaves what is right to be assumed`);
  return rating(2, `${asked} gives a check`);
}

/** A bare error is its own check: it has to go away. */
function saysWhatShouldBe({ clauses }: Reading): boolean {
  const asks = clauses.some(({ role, words }) => role === "request" || has(words, "should"));
  return asks || !clauses.some(({ role }) => role === "symptom");
}
