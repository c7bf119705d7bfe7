import type { WordClass } from "../lexicons/word-classes.js";
import { isPath } from "../reading/name-kinds.js";
import type { Clause, Word } from "../reading/reading.js";
import { isLeadIn } from "../reading/roles.js";
import { weightOf } from "../reading/specific-words.js";
import { isWork } from "../reading/statements.js";
import { has, is } from "../reading/words.js";
import type { GapKind } from "./gap.js";

/** A word, and what stands around it. */
export interface WordInContext {
  word: Word;
  /** Its place among the clause's words. */
  at: number;
  before?: Word;
  after?: Word;
  /** What it would describe: the next word, or the one after a mere adjective. */
  noun?: Word;
  clause: Clause;
  /** The clause is the prompt's first. */
  first: boolean;
  /** Something specific has been said by now, for a pronoun to stand for. */
  antecedent: boolean;
  /** Text after a colon, or a closing name, is at hand to be pointed at. */
  shown: boolean;
  namesFile: boolean;
}

/** One way in which a word points at something outside the prompt. */
export interface PointerRule {
  gap: GapKind;
  /** The classes of word that can point so. */
  on: WordClass[];
  when?(context: WordInContext): boolean;
  /** A prompt with this many specific words stands on its own all the same. The numbers of all rules found add up. */
  specificWordsNeeded: number;
  quotesNext?: boolean;
}

/** A name within this many words may still belong to a pointer. */
const NEARBY = 12;

/** The first rule that fits a word is the one that counts. */
export const POINTER_RULES: readonly PointerRule[] = [
  { gap: "earlier-context", on: ["earlier"], when: (context) => !governsObject(context), specificWordsNeeded: 8 },
  { gap: "earlier-context", on: ["label", "ordinal"], when: picksFromList, specificWordsNeeded: 7, quotesNext: true },
  { gap: "earlier-context", on: ["steer"], when: steers, specificWordsNeeded: 7 },
  { gap: "missing-attachment", on: ["attachment"], when: showsNothing, specificWordsNeeded: 6 },
  { gap: "missing-attachment", on: ["near"], when: pointsAtUnseenError, specificWordsNeeded: 6, quotesNext: true },
  { gap: "no-target", on: ["pronoun", "near", "far"], when: standsForProduct, specificWordsNeeded: 3 },
  { gap: "no-target", on: ["pronoun", "near", "far"], when: dangles, specificWordsNeeded: 6 },
  { gap: "no-target", on: ["far"], when: pointsAtUnnamed, specificWordsNeeded: 7, quotesNext: true },
  { gap: "earlier-context", on: ["reply"], when: replies, specificWordsNeeded: 4 },
  { gap: "earlier-context", on: ["addressee"], when: speaksOfAgent, specificWordsNeeded: 3 },
  { gap: "earlier-context", on: ["relative"], when: comparesWithUnnamed, specificWordsNeeded: 3 },
  { gap: "earlier-context", on: ["relative", "again"], specificWordsNeeded: 2 },
];

/** "see the screenshot" and "the list below", but not "upload a screenshot" or "update the screenshots". */
function showsNothing(context: WordInContext): boolean {
  const { word, at, before, clause, shown } = context;
  const isWorkedOn = is(clause.verb, "edit") && clause.words[at - 2] === clause.verb && word.inflected;
  return !shown && !is(before, "indefinite") && !isWorkedOn && !governsObject(context);
}

/** "above the list" points nowhere. */
function governsObject({ word, after }: WordInContext): boolean {
  return is(word, "preposition") && after !== undefined && (is(after, "article", "pronoun") || weightOf(after) > 0);
}

/** "option 2" or "the second one", with no file that could hold the list. */
function picksFromList({ word, at, before, after, clause, namesFile, antecedent }: WordInContext): boolean {
  if (!after || namesFile || is(before, "indefinite")) return false;
  if (!is(word, "ordinal")) return /^(?:\d\d?|[a-dабв])$/.test(after.key);
  if (isSourced(clause.words, at + 1) || (antecedent && clause.role === "symptom")) return false;
  return is(after, "label", "proposal") || (after.key === "one" && !antecedent);
}

/** "the first step of the wizard" and "the solution from issue 42" say where they are to be found. */
function isSourced(words: readonly Word[], at: number): boolean {
  const [link, ...source] = words.slice(at + 1, at + 4);
  return /^(?:of|from|in)$/.test(link?.key ?? "") && source.some(weightOf) && !has(source, "far", "addressee");
}

/** "continue with …", but not "continue button is disabled", nor when a file says with what. */
function steers({ word, before, after, clause, first, namesFile }: WordInContext): boolean {
  if (word.inflected || namesFile) return false;
  if (!after) return !is(before, "article", "preposition", "negation", "should", "auxiliary");
  const leads = (first && !before) || word === clause.verb || isLeadIn(before);
  const describes = (weightOf(after) > 0 && !after.inflected && !word.key.includes(" ")) || is(after, "trouble");
  return leads && !describes && clause.role !== "symptom";
}

/** "this error", with no error in sight. */
function pointsAtUnseenError(context: WordInContext): boolean {
  return is(context.after, "trouble") && is(context.after, "vague") && !explainsItself(context);
}

/** In "it crashes on upload", the pronoun is the product itself or its output, so less is missing. */
function standsForProduct(context: WordInContext): boolean {
  const { word, after, clause } = context;
  if (clause.role === "question" || is(after, "vague") || !dangles(context)) return false;
  if (word !== clause.words.find((each) => !isLeadIn(each))) return false;
  const reports = clause.role !== "request" && has(clause.words, "condition");
  return reports || has(clause.words, "trouble", "negation", "again");
}

/** "it", "that" or "this thing", before anything that it could stand for. */
function dangles(context: WordInContext): boolean {
  const { word, after, noun, antecedent } = context;
  if (antecedent || explainsItself(context)) return false;
  return is(word, "pronoun") || !noun || weightOf(noun) === 0 || is(after, "auxiliary");
}

/** "those buttons", as the first thing named. "This button" may well be in plain view. */
function pointsAtUnnamed(context: WordInContext): boolean {
  const { at, antecedent, clause } = context;
  // "that import in main.py" says where to look.
  const isPlaced = clause.words.slice(at + 1, at + NEARBY).some(({ name }) => isPath(name));
  return !antecedent && isWork(clause) && !explainsItself(context) && !isPlaced;
}

/** "this project" and "that `parse()` call" say what they point at, and in "a function that sorts" nothing points. */
function explainsItself({ word, at, before, after, noun, shown, clause, namesFile }: WordInContext): boolean {
  if (shown || (namesFile && is(word, "near") && is(after, "vague") && !is(after, "trouble"))) return true;
  // "these failures from `cargo test`" can be brought up again.
  const nearby = is(after, "trouble") ? clause.words.slice(at, at + NEARBY) : [];
  if (nearby.some(({ name }) => name === "command" || name === "quotation")) return true;
  // In "set it up so that …", what follows is all that "it" means.
  if (word.key === "it" && clause.words.slice(at + 1, at + 3).some(({ key }) => key === "so that")) return true;
  if (is(word, "pronoun")) return word.key === "its" && is(before, "preposition");
  if (is(after, "whole") || is(noun, "whole") || after?.name) return true;
  const followsNoun = is(before, "vague", "whole") && !is(before, "repair", "change");
  return word.key === "that" && (followsNoun || is(after, "speaker") || after?.key === "the");
}

/** "the same thing" leaves more unsaid than "the same user". */
function comparesWithUnnamed({ after, namesFile }: WordInContext): boolean {
  return !namesFile && (!after || weightOf(after) === 0);
}

/** "yes, …" and "good catch" open a reply. "No results are shown" does not. */
function replies({ word, before, clause, first }: WordInContext): boolean {
  const isAmbiguous = is(word, "negation", "joiner", "condition", "plain") && clause.role !== "chat";
  return first && !isAmbiguous && (!before || is(before, "chat", "filler"));
}

/** Outside a request, "you" is about what the agent did or said, unless it is about what it could do. */
function speaksOfAgent({ before, after, clause }: WordInContext): boolean {
  return clause.role !== "request" && !is(before, "condition") && !/^(?:able|can|could|know)$/.test(after?.key ?? "");
}
