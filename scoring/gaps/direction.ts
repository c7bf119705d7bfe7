import type { Clause, Word } from "../reading/reading.js";
import { specificWordCount, specificWordCountIn, weightOf } from "../reading/specific-words.js";
import { isWish } from "../reading/statements.js";
import { has, hasName, is } from "../reading/words.js";
import type { Gap } from "./gap.js";

/** With this much detail in its clause, a direction is a description of the work. */
const DETAILED = 7;
/** A further statement with this much in it says what the direction is about. */
const CONCRETE = 3;
const REASON = /^(?:so|so that|because|since|its|thats)$/;

/** A request that gives a direction, such as faster or prettier, and nothing that would tell when to stop. */
export function looseDirection(clauses: readonly Clause[]): Gap | undefined {
  const wishful = listsQualities(clauses);
  const loose = clauses.find((clause) => isDirection(clause) && !isBounded(clause)) ?? wishful;
  if (!loose) return undefined;
  const tasteDecides = has(loose.words, "looks");
  if (!tasteDecides && !wishful && clauses.some((clause) => clause !== loose && spellsOut(clause, loose)))
    return undefined;
  const aboutLooks = tasteDecides || (has(loose.words, "surface") && !has(loose.words, "speed"));
  return { kind: aboutLooks ? "loose-looks" : "no-measure", quotes: [loose.text] };
}

/** "simpler, more idiomatic and easier to test": each further quality adds words, and no end. */
function listsQualities(clauses: readonly Clause[]): Clause | undefined {
  const wishes = clauses.filter(isWish);
  const listing = wishes.find(({ words }) => words.filter((_, at) => isQuality(words, at)).length >= 2);
  return listing && !clauses.some(hasMeasure) && !hasName(listing.words) ? listing : undefined;
}

function isQuality(words: readonly Word[], at: number): boolean {
  return is(words[at], "better") || wantsMoreOf(words, at);
}

/** English compares what can be seen with "-er", and what is a matter of judgement with "more": "more informative". */
function wantsMoreOf(words: readonly Word[], at: number): boolean {
  const [word, next] = [words[at], words[at + 1]];
  if (words[at - 1]?.key !== "more" || !word || is(word, "preposition", "joiner") || word.key === "than") return false;
  return !/[^su]s$/i.test(word.text) && (!next || is(next, "joiner") || next.key === "more");
}

export function isDirection({ role, verb, words: all }: Clause): boolean {
  if (role === "prohibition") return false;
  const words = role === "request" ? withoutReason(all) : all;
  if (judgesLooks(words)) return true;
  // "the export is slow" is "speed up the export" in other words.
  if (role === "symptom") return is(words.at(-1), "better");
  if (role !== "request" && role !== "expectation") return false;
  if (is(verb, "improve", "overhaul")) return !is(verb, "chore");
  if (wantsMoreOf(words, words.length - 1) && specificWordCount(words) <= CONCRETE && (!verb || is(verb, "change")))
    return true;
  if (!verb) return has(words, "better");
  if (!is(verb, "change")) return is(verb, "chore") && !is(verb, "create") && has(words, "speed");
  // In "use prettier" and "give it modern date syntax" the word is the means, not the end.
  return words.some(
    (word, at) =>
      is(word, "better") &&
      words[at - 1] !== verb &&
      (word.key.includes(" ") || specificWordCount(words.slice(at + 1, at + 3)) < 2),
  );
}

/** In "widen the modal so it's easier to read", the quality is the reason for a change that is plain enough. */
function withoutReason(words: readonly Word[]): readonly Word[] {
  const reason = words.findIndex(({ key }, at) => at > 0 && (REASON.test(key) || key === "and"));
  return reason > 0 && specificWordCount(words.slice(0, reason)) >= 2 ? words.slice(0, reason) : words;
}

/** "make it pretty" and "it is ugly", but not "nothing fancy". */
function judgesLooks(words: readonly Word[]): boolean {
  return words.some((word, at) => is(word, "looks") && !has(words.slice(Math.max(at - 3, 0), at), "negation"));
}

function isBounded(clause: Clause): boolean {
  // A request about the looks of a whole site is open, however long it is.
  if (has(clause.words, "looks") && has(clause.words, "large", "whole")) return false;
  return hasMeasure(clause) || specificWordCountIn(clause) >= DETAILED || namesTheWay(clause.words);
}

function hasMeasure({ words }: Clause): boolean {
  return words.some((word) => is(word, "measure") || /^\d/.test(word.key));
}

/** "refactor the parser to use a lookup table" says how, and "improve the message when the file is missing" says where. */
function namesTheWay(words: readonly Word[]): boolean {
  const direction = words.findIndex((word) => is(word, "improve", "overhaul", "better", "looks"));
  const means = words.findIndex((word, at) => at > direction && is(word, "means", "condition", "far"));
  const way = means < 0 ? [] : words.slice(means + 1);
  // "so that it is easier to debug" is one more direction.
  if (has(way.slice(0, 4), "better")) return false;
  return REASON.test(words[means]?.key ?? "") ? specificWordCount(way) >= 2 : way.some((word) => weightOf(word) > 0);
}

/** A measure or a fault anywhere, or particulars that follow the direction. */
function spellsOut(clause: Clause, direction: Clause): boolean {
  if (clause.role === "question" || clause.role === "prohibition") return false;
  if (hasMeasure(clause)) return true;
  if (isDirection(clause) || is(clause.verb, "chore") || has(clause.words, "companion")) return false;
  const follows = clause.start > direction.start;
  if (follows && is(clause.verb, "edit", "create", "repair")) return specificWordCountIn(clause) >= 1;
  return (
    (follows || has(clause.words, "trouble")) && !has(clause.words, "speed") && specificWordCountIn(clause) >= CONCRETE
  );
}
