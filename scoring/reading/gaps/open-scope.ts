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

/** Everybody hedges once. */
function undecided(clauses: readonly Clause[]): Clause | undefined {
  const hedges = clauses.flatMap(({ words }) => words).filter((word) => is(word, "hedge"));
  return hedges.length > 1 ? clauses.find(({ words }) => has(words, "hedge")) : undefined;
}

/** "rewrite the backend", "convert the whole project", "the service has to be ported". */
function replacesMuch({ verb, words }: Clause): boolean {
  const object = verb ? objectOf(verb, words).object : words;
  if (object.some(({ name }) => name) || is(verb, "chore")) return false;
  const isLarge = has(object, "large", "whole");
  if (is(verb, "edit", "change") && !is(verb, "overhaul")) return isLarge && has(object, "totality");
  const overhauls = verb
    ? is(verb, "overhaul")
    : words.some((word) => is(word, "overhaul") && (word.inflected || !is(word, "noun")));
  return overhauls && (isLarge || has(words, "totality") || (!verb && has(words, "surface")));
}

/** "build the admin area", "create a complete dealer portal". */
function buildsMuch({ verb, words }: Clause): boolean {
  if (!verb || !is(verb, "create") || words.some(({ name }) => name && name !== "url") || has(words, "modest"))
    return false;
  const { object, rest } = objectOf(verb, words);
  const head = object.findLast((word) => !is(word, "totality") && !(isUnspaced(word.key) && is(word, "vague")));
  if (has(object, "totality"))
    return (
      (head !== undefined && !is(head, "vague", "companion", "whole")) || (is(head, "whole") && !is(verb, "chore"))
    );
  // "build the app" compiles it, and "create a React app" runs a generator.
  const isNewApp =
    is(head, "whole") && !has(object, "product") && (has(object, "indefinite") || verb.key.includes(" "));
  const hasPurpose = !has(rest, "joiner") && substanceOf(rest) >= PURPOSE;
  return (is(head, "large") || isNewApp) && !hasPurpose;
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
