import type { GapKind } from "../../gaps.js";
import type { WordClass } from "../../lexicons/lexicon.js";
import type { Clause, Word } from "../reading.js";
import { isLeadIn } from "../roles.js";
import { isWork } from "../statements.js";
import { weightOf } from "../substance.js";
import { has, is, isAnyOf } from "../words.js";

/** A word in its place. */
export interface Site {
  word: Word;
  before?: Word;
  after?: Word;
  /** What it would describe: the next word, or the one after a mere adjective. */
  noun?: Word;
  clause: Clause;
  /** The clause's first word after any lead-in. */
  head?: Word;
  /** The clause is the prompt's first. */
  first: boolean;
  /** Something specific has been said by now, for a pronoun to stand for. */
  antecedent: boolean;
  /** A paste, or text after a colon, is at hand to be pointed at. */
  shown: boolean;
  namesFile: boolean;
}

export interface PointerRule {
  gap: GapKind;
  pull: number;
  finds(site: Site): boolean;
  quotesNext?: boolean;
}

const SHORT_OPENING = 6;

/** The first rule that fits a word is the one that counts. */
export const POINTER_RULES: readonly PointerRule[] = [
  { gap: "earlier-context", pull: 8, finds: recalls },
  { gap: "earlier-context", pull: 7, finds: picksFromList, quotesNext: true },
  { gap: "earlier-context", pull: 6, finds: steers },
  { gap: "missing-attachment", pull: 6, finds: showsNothing },
  { gap: "missing-attachment", pull: 6, finds: pointsAtUnseenError, quotesNext: true },
  { gap: "no-target", pull: 2, finds: standsForProduct },
  { gap: "no-target", pull: 6, finds: dangles },
  { gap: "no-target", pull: 7, finds: pointsAtUnnamed, quotesNext: true },
  { gap: "no-target", pull: 4, finds: pointsBack },
  { gap: "earlier-context", pull: 4, finds: leavesNounOut },
  { gap: "earlier-context", pull: 3, finds: replies },
  { gap: "earlier-context", pull: 2, finds: followsUp },
  { gap: "earlier-context", pull: 3, finds: speaksOfAgent },
  { gap: "earlier-context", pull: 3, finds: comparesWithUnnamed },
  { gap: "earlier-context", pull: 2, finds: ({ word }) => is(word, "relative") },
  { gap: "earlier-context", pull: 2, finds: ({ word }) => is(word, "again") },
];

const POINTING: WordClass[] = [
  "pronoun",
  "near",
  "far",
  "again",
  "relative",
  "earlier",
  "label",
  "ordinal",
  "attachment",
  "steer",
  "reply",
  "addressee",
  "joiner",
  "negation",
];

/** Most words fit no rule, and are spared them all. */
export function mayPoint(word: Word): boolean {
  return isAnyOf(word, POINTING) || word.key === "one";
}

/** "as you suggested", "the list above". */
function recalls(site: Site): boolean {
  return is(site.word, "earlier") && !governsObject(site);
}

/** "see the screenshot" and "the list below", but not "upload a screenshot". */
function showsNothing(site: Site): boolean {
  return is(site.word, "attachment") && !site.shown && !is(site.before, "indefinite") && !governsObject(site);
}

/** "above the list" points nowhere. */
function governsObject({ word, after }: Site): boolean {
  return is(word, "preposition") && after !== undefined && (is(after, "article", "pronoun") || weightOf(after) > 0);
}

/** "option 2" or "the second one", with no file that could hold the list. */
function picksFromList({ word, before, after, namesFile }: Site): boolean {
  if (!after || namesFile || is(before, "indefinite")) return false;
  if (is(word, "ordinal")) return is(after, "label") || after.key === "one";
  return is(word, "label") && /^(?:\d\d?|[a-dабв])$/.test(after.key);
}

/** "continue with …", but not "continue button is disabled", nor when a file says with what. */
function steers({ word, before, after, clause, first, namesFile }: Site): boolean {
  if (!is(word, "steer") || word.inflected || namesFile) return false;
  if (!after) return !is(before, "article", "preposition", "negation", "should", "auxiliary");
  const leads = (first && !before) || word === clause.verb || isLeadIn(before);
  const describes = (weightOf(after) > 0 && !after.inflected && !word.key.includes(" ")) || is(after, "trouble");
  return leads && !describes && clause.role !== "symptom";
}

/** "this error", with no error in sight. */
function pointsAtUnseenError({ word, after, shown }: Site): boolean {
  return is(word, "near") && is(after, "trouble") && is(after, "vague") && !shown;
}

/** In "it crashes on upload" and "that's wrong, …", the pronoun is the product itself or its output. */
function standsForProduct(site: Site): boolean {
  const { word, after, head, clause } = site;
  if (word !== head || clause.role === "question" || is(after, "vague")) return false;
  return dangles(site) && has(clause.words, "trouble", "negation", "again");
}

/** "it", "that" or "this thing", before anything that it could stand for. */
function dangles(site: Site): boolean {
  const { word, after, noun, antecedent } = site;
  if (antecedent || !is(word, "pronoun", "near", "far") || isSettled(site)) return false;
  return is(word, "pronoun") || !noun || weightOf(noun) === 0 || is(after, "auxiliary");
}

/** "those buttons", as the first thing named. "This button" may well be in plain view. */
function pointsAtUnnamed(site: Site): boolean {
  return is(site.word, "far") && !site.antecedent && isWork(site.clause) && !isSettled(site);
}

/** A bare "that" in the first clause stands for something before the prompt, whatever the clause has named. */
function pointsBack(site: Site): boolean {
  const { word, before, noun, clause, first } = site;
  if (!is(word, "far") || !first || !isWork(clause) || isSettled(site)) return false;
  const isRelative = word.key === "that" && before !== undefined && weightOf(before) > 0 && before !== clause.verb;
  return !isRelative && (!noun || weightOf(noun) === 0 || word.key === "thats");
}

/** "this project" and "that `parse()` call" say what they point at, and in "a function that sorts" nothing points. */
function isSettled({ word, before, after, noun, shown }: Site): boolean {
  if (shown) return true;
  if (is(word, "pronoun")) return word.key === "its" && is(before, "preposition");
  if (is(after, "whole") || is(noun, "whole") || after?.name) return true;
  const followsNoun = is(before, "vague", "whole") && !is(before, "repair", "change");
  return word.key === "that" && (followsNoun || is(after, "speaker") || after?.key === "the");
}

/** "yes, …" and "no, …", but not "no results are shown". */
function replies({ word, before, after, head, clause, first }: Site): boolean {
  // "not the icon, the text" corrects something.
  if (word.key === "not") return first && word === head && is(after, "article", "near", "far");
  const isAmbiguous = is(word, "negation", "joiner", "condition") && clause.role !== "chat";
  return is(word, "reply") && first && !before && !isAmbiguous;
}

/** "the blue one", with nothing before it that says one what. */
function leavesNounOut({ word, before, clause, first }: Site): boolean {
  if (word.key !== "one" || !first || !before) return false;
  const opening = clause.words.slice(0, SHORT_OPENING);
  return opening.includes(word) && opening[opening.indexOf(word) - 2]?.key === "the";
}

/** "and on Windows?" */
function followsUp({ word, before, clause, first }: Site): boolean {
  return is(word, "joiner") && first && !before && clause.role === "question";
}

/** "the same thing" leans harder than "the same user". */
function comparesWithUnnamed({ word, after }: Site): boolean {
  return is(word, "relative") && (!after || weightOf(after) === 0);
}

/** Outside a request, "you" is about what the agent did or said. */
function speaksOfAgent({ word, clause }: Site): boolean {
  return is(word, "addressee") && clause.role !== "request";
}
