import type { Gap } from "../../gaps.js";
import type { WordClass } from "../../lexicons/lexicon.js";
import type { Clause } from "../reading.js";
import { specificWords, substanceOf, Terms } from "../substance.js";
import { has, is } from "../words.js";

/** In a prompt with more specific words than this, several requests are the steps of one job. */
const BRIEF = 16;
const WEIGHTY: WordClass[] = ["repair", "improve", "overhaul", "upgrade"];

/** Requests that each stand on their own and share no word. */
export function severalOutcomes(text: string, clauses: readonly Clause[], substance: number): Gap | undefined {
  if (clauses.length < 2 || substance > BRIEF) return undefined;
  const seen = new Terms();
  const outcomes: Clause[] = [];
  for (const clause of clauses) {
    const words = specificWords(clause);
    const standsAlone = substanceOf(words) >= 1 && !words.some((word) => seen.has(word));
    if (standsAlone && isOutcome(clause) && (outcomes.length === 0 || !leansBack(clause))) outcomes.push(clause);
    seen.add(words);
  }
  return differ(outcomes, text) ? { kind: "several-outcomes", quotes: outcomes.map(({ text }) => text) } : undefined;
}

/** The tests, docs and commit that go with a change are part of it. */
function isOutcome({ role, verb, words }: Clause): boolean {
  const changes = is(verb, ...WEIGHTY, "create") || (is(verb, "edit") && !is(verb, "chore"));
  return role === "request" && changes && !has(words, "companion");
}

function leansBack({ words }: Clause): boolean {
  return has(words, "pronoun", "near", "far");
}

/**
 * Additions and small edits in a row usually build one thing, unless the user marks one as another matter.
 * A second request with no "and" before it, as in "fix the crash, add a null check", says how to do the first.
 */
function differ(outcomes: readonly Clause[], text: string): boolean {
  const [first, second] = outcomes;
  if (!first || !second) return false;
  const later = outcomes.slice(1);
  if (later.some(({ verb, words }) => !is(verb, "edit") && has(words.slice(0, 2), "aside"))) return true;
  const elaborates =
    later.length === 1 && !is(second.words[0], "joiner") && /^[,:]\s*$/.test(text.slice(first.end, second.start));
  return !elaborates && outcomes.some(({ verb }) => is(verb, ...WEIGHTY));
}
