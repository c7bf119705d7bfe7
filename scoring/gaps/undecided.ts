import type { Clause } from "../reading/reading.js";
import { specificWordCount, specificWordCountIn } from "../reading/specific-words.js";
import { isWish } from "../reading/statements.js";
import { has, hasName, is } from "../reading/words.js";

/** An order with this many specific words stands, whatever doubts come before it. */
const PLAIN = 2;
const ALTERNATIVE = /^(?:or|oder|ou|o|или|либо)$/;
const SOME_KIND = /some (?:kind|sort)/;

/** The clause that leaves a choice open: one of two hedges, or a hedge between alternatives. Bug reports may hedge freely. */
export function undecided(clauses: readonly Clause[]): Clause | undefined {
  const hedged = clauses.filter(({ words }) => has(words, "hedge"));
  if (hedged.length === 0 || (!hedged.some(isWish) && clauses.some(isPlainOrder))) return undefined;
  const words = clauses.flatMap((clause) => clause.words);
  if (words.some((word) => is(word, "trouble") && !is(word, "vague"))) return undefined;
  if (clauses.some((clause) => clause.verb && hasName(clause.words))) return undefined;
  return words.filter((word) => is(word, "hedge")).length >= 2 ? hedged[0] : hedged.find(leavesChoiceOpen);
}

function isPlainOrder(clause: Clause): boolean {
  return is(clause.verb, "create", "edit") && specificWordCountIn(clause) >= PLAIN;
}

function leavesChoiceOpen({ verb, words }: Clause): boolean {
  // "add some kind of paywall"
  if (is(verb, "create") && words.some(({ key }) => SOME_KIND.test(key))) return specificWordCount(words) <= PLAIN + 1;
  const doubts = words.some((word) => is(word, "hedge") && !is(word, "filler"));
  return doubts && words.some(({ key }) => ALTERNATIVE.test(key));
}
