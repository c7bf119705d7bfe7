import type { Gap } from "../../gaps.js";
import type { WordClass } from "../../lexicons/lexicon.js";
import type { Clause } from "../reading.js";
import { specificWords, substanceOf, Terms } from "../substance.js";
import { has, is } from "../words.js";

/** In a prompt with more specific words than this, several requests are the steps of one job. */
const BRIEF = 16;
const WEIGHTY: WordClass[] = ["repair", "improve", "overhaul"];

/** Requests that each stand on their own and share no word. */
export function severalOutcomes(clauses: readonly Clause[], substance: number): Gap | undefined {
  if (clauses.length < 2 || substance > BRIEF) return undefined;
  const seen = new Terms();
  const outcomes: Clause[] = [];
  for (const clause of clauses) {
    const words = specificWords(clause);
    const standsAlone = substanceOf(words) >= 1 && !words.some((word) => seen.has(word));
    if (standsAlone && isOutcome(clause) && (outcomes.length === 0 || !leansBack(clause))) outcomes.push(clause);
    seen.add(words);
  }
  return outcomes.length > 1 && differ(outcomes)
    ? { kind: "several-outcomes", quotes: outcomes.map(({ text }) => text) }
    : undefined;
}

/** The tests, docs and commit that go with a change are part of it. */
function isOutcome({ role, verb, words }: Clause): boolean {
  return (
    (role === "request" && is(verb, ...WEIGHTY, "create", "edit") && !is(verb, "chore") && !has(words, "companion")) ||
    (is(verb, "create") && role === "request" && !has(words, "companion"))
  );
}

function leansBack({ words }: Clause): boolean {
  return (
    has(words, "pronoun", "near", "far", "means") && (has(words, "pronoun", "near", "far") || has(words, "condition"))
  );
}

/** Additions and small edits in a row usually build one thing, unless the user marks one as another matter. */
function differ(outcomes: readonly Clause[]): boolean {
  const weighty = outcomes.some(({ verb }) => is(verb, ...WEIGHTY));
  return weighty || outcomes.slice(1).some(({ verb, words }) => is(verb, "create") && has(words.slice(0, 2), "aside"));
}
