import type { Gap } from "../../gaps.js";
import type { Clause, Word } from "../reading.js";
import { substanceOf } from "../substance.js";
import { isUnspaced } from "../tokens.js";
import { has, is } from "../words.js";

/** A prompt with this many specific words has spelt its scope out. */
const SPELT_OUT = 20;
/** "a module that parses cron lines" says what the thing does. */
const PURPOSE = 3;

/** A request to build or replace something large, or one that leaves the scope to the agent. */
export function openScope(clauses: readonly Clause[], substance: number): Gap | undefined {
  const asked = clauses.filter(({ role }) => role === "request" || role === "expectation");
  if (asked.length === 0) return undefined;
  const undertaking = asked.find((clause) => replacesMuch(clause) || (substance < SPELT_OUT && buildsMuch(clause)));
  const open = undertaking ?? clauses.find(({ words }) => has(words, "latitude"));
  return open && { kind: "open-scope", quotes: [open.text] };
}

function replacesMuch({ verb, words }: Clause): boolean {
  const overhaul = words.find(
    (word) => is(word, "overhaul") && (word === verb || !is(word, "noun") || /ed$/i.test(word.text)),
  );
  if (!overhaul) return false;
  const object = overhaul === verb ? objectOf(overhaul, words).object : words;
  return (
    !object.some(({ name }) => name) && (has(object, "totality", "large", "whole", "surface") || has(words, "totality"))
  );
}

function buildsMuch({ verb, words }: Clause): boolean {
  if (!verb || !is(verb, "create", "change")) return false;
  const { object, rest } = objectOf(verb, words);
  const head = object.findLast((word) => !is(word, "totality"));
  if (!head || words.some(({ name }) => name && name !== "url")) return false;
  if (is(verb, "change") && !is(verb, "create"))
    return (
      has(object, "totality") &&
      has(object, "large", "whole") &&
      has(object, "indefinite", "totality") &&
      !has(rest, "means")
    );
  if (has(object, "totality")) return !is(head, "vague", "companion");
  const hasPurpose = rest[0]?.key !== "with" && substanceOf(rest) >= PURPOSE;
  return is(head, "large", "whole") && !hasPurpose;
}

/** The words from the verb to the first preposition, and the rest. Where the verb comes last, its object is before it. */
function objectOf(verb: Word, words: readonly Word[]): { object: Word[]; rest: Word[] } {
  const telling = (word: Word): boolean => !is(word, "plain", "filler", "asking", "again");
  const at = words.indexOf(verb);
  const after = words.slice(at + 1);
  if (isUnspaced(verb.text) && !after.some(telling)) return { object: words.slice(0, at).filter(telling), rest: [] };
  const cut = after.findIndex(
    (word, index) =>
      index > 0 && (is(word, "preposition", "means", "condition", "far", "joiner", "question") || word.key === "que"),
  );
  return cut < 0
    ? { object: after.filter(telling), rest: [] }
    : { object: after.slice(0, cut).filter(telling), rest: after.slice(cut) };
}
