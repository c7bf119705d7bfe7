import type { Gap } from "../../gaps.js";
import type { Clause, Word } from "../reading.js";
import { substanceOf } from "../substance.js";
import { isUnspaced } from "../tokens.js";
import { has, is } from "../words.js";

/** A prompt with this many specific words has spelt its scope out. */
const SPELT_OUT = 25;
/** "a module that parses cron lines" says what the thing does. */
const PURPOSE = 3;

/** A request to build or replace something large, or one that leaves the scope to the agent. */
export function openScope(clauses: readonly Clause[], substance: number): Gap | undefined {
  const asked = clauses.filter(({ role }) => role === "request" || role === "expectation");
  if (asked.length === 0) return undefined;
  const open =
    asked.find(replacesMuch) ??
    clauses.find(({ words }) => has(words, "latitude")) ??
    (substance < SPELT_OUT ? (asked.find(buildsMuch) ?? undecided(clauses)) : undefined);
  return open && { kind: "open-scope", quotes: [open.text] };
}

/** Everybody hedges once, and guesses at the cause of a fault. */
function undecided(clauses: readonly Clause[]): Clause | undefined {
  const words = clauses.flatMap((clause) => clause.words);
  const hedges = words.filter((word) => is(word, "hedge"));
  if (hedges.length < 2 || words.some((word) => is(word, "trouble") && !is(word, "vague"))) return undefined;
  return clauses.find((clause) => has(clause.words, "hedge"));
}

/** "rewrite the backend", "convert the whole project to TypeScript", "the service has to be ported". */
function replacesMuch({ verb, words }: Clause): boolean {
  if (!verb) {
    const overhauls = words.some((word) => is(word, "overhaul") && (word.inflected || !is(word, "noun")));
    return overhauls && has(words, "large", "whole", "totality", "surface") && !words.some(({ name }) => name);
  }
  const { object, rest } = objectOf(verb, words);
  if (is(verb, "chore") || object.some(({ name }) => name)) return false;
  if (is(verb, "overhaul")) return is(object.at(-1), "large", "whole") || has(words, "totality");
  return is(verb, "edit", "change") && has(object, "totality") && has(object, "large", "whole") && is(rest[0], "means");
}

/** "build the admin area", "we need a complete dealer portal". */
function buildsMuch(clause: Clause): boolean {
  const { words } = clause;
  const verb = is(clause.verb, "create") ? clause.verb : wordOfWanting(clause);
  if (!verb || has(words, "modest") || words.some(({ name }) => name && name !== "url")) return false;
  const { object, rest } = objectOf(verb, words);
  const head = object.findLast((word) => !is(word, "totality") && !(isUnspaced(word.key) && is(word, "vague")));
  if (has(object, "large") && has(words, "totality")) return true;
  // "build the app" compiles it, and "create a React app" runs a generator.
  if (is(head, "whole") && (is(verb, "chore") || has(object, "product"))) return false;
  if (has(object, "totality")) return head !== undefined && !is(head, "vague", "companion");
  const hasPurpose = !has(rest, "joiner") && substanceOf(rest) >= PURPOSE;
  return is(head, "large", "whole") && !hasPurpose;
}

/** In "we need a portal", the wanting stands in for the verb. */
function wordOfWanting({ verb, words }: Clause): Word | undefined {
  if (verb && !is(verb, "change")) return undefined;
  return words.find((word, at) => (is(word, "asking") || word === verb) && is(words[at + 1], "indefinite", "totality"));
}

/** The words from the verb to the first preposition, and the rest. Where the verb comes last, its object is before it. */
function objectOf(verb: Word, words: readonly Word[]): { object: Word[]; rest: Word[] } {
  const telling = (word: Word): boolean => !is(word, "plain", "filler", "asking", "again");
  const at = words.indexOf(verb);
  const after = words.slice(at + 1);
  if (isUnspaced(verb.text) && !after.some(telling)) return { object: words.slice(0, at).filter(telling), rest: [] };
  const end = after.findIndex(
    (word, index) => index > 0 && is(word, "preposition", "means", "condition", "far", "joiner", "question"),
  );
  const cut = end < 0 ? after.length : end;
  return { object: after.slice(0, cut).filter(telling), rest: after.slice(cut) };
}
