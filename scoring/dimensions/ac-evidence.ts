import type { Reading } from "../reading/reading.js";
import { isWish } from "../reading/statements.js";
import { has } from "../reading/words.js";
import { type Evidence, quote, type Verdict, verdict } from "./evidence.js";

/** Do the prompt's own words give something to check? Criteria can fall short of them, and never add to them. */
export function acEvidence({ reading, asked, gap, adrift, guessedTarget, guessedOutcome, footing }: Evidence): Verdict {
  const guess = [guessedTarget, guessedOutcome].find((guessed) => guessed?.real);
  const silent = adrift ?? gap("no-outcome");
  if (gap("no-request") || (silent && !guess)) return verdict(0, `${asked} gives nothing to check`);
  if (guess) return verdict(1, `the checks rest on ${quote(guess.assumption)}`);
  const loose = gap("no-measure", "loose-looks", "open-scope");
  if (loose) return verdict(1, `any check of ${quote(loose)} rests on an assumption`);
  if (footing?.on === "nothing") return verdict(0, `no criterion traces to the prompt: ${quote(footing.criterion)}`);
  if (footing?.on === "assumption") return verdict(1, `${quote(footing.criterion)} rests on an assumption`);
  const hedged = reading.clauses.find((clause) => isWish(clause) && has(clause.words, "hedge"));
  if (hedged) return verdict(1, `${quote(hedged.text)} is not sure of what it wants`);
  if (!saysWhatShouldBe(reading))
    return verdict(1, `${asked} says what is wrong, and leaves what is right to be assumed`);
  return verdict(2, `${asked} gives a check`);
}

/** A bare error is its own check: it has to go away. */
function saysWhatShouldBe({ clauses }: Reading): boolean {
  const asks = clauses.some(({ role, words }) => role === "request" || has(words, "should"));
  return asks || !clauses.some(({ role }) => role === "symptom");
}
