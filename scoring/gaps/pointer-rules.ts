import type { WordClass } from "../lexicons/word-classes.js";
import type { Word } from "../reading/reading.js";
import { isLeadIn } from "../reading/roles.js";
import { weightOf } from "../reading/specific-words.js";
import { isWork } from "../reading/statements.js";
import { has, is, isAnyOf } from "../reading/words.js";
import type { PointerRule, Site } from "./site.js";
import { asksWhatAgentDid, TURN_RULES } from "./turn-rules.js";

const SHORT_OPENING = 6;
/** A name within this many words may still belong to a pointer. */
const NEARBY = 12;

/** The first rule that fits a word is the one that counts. */
export const POINTER_RULES: readonly PointerRule[] = [
  { gap: "earlier-context", pull: 8, finds: recalls },
  { gap: "earlier-context", pull: 7, finds: picksFromList, quotesNext: true },
  { gap: "earlier-context", pull: 7, finds: steers },
  { gap: "missing-attachment", pull: 6, finds: showsNothing },
  { gap: "missing-attachment", pull: 6, finds: pointsAtUnseenError, quotesNext: true },
  { gap: "no-target", pull: 3, finds: standsForProduct },
  { gap: "no-target", pull: 6, finds: dangles },
  { gap: "no-target", pull: 7, finds: pointsAtUnnamed, quotesNext: true },
  { gap: "no-target", pull: 4, finds: pointsBack },
  { gap: "earlier-context", pull: 4, finds: leavesNounOut },
  { gap: "earlier-context", pull: 3, finds: namesProposal },
  ...TURN_RULES,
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
  "chat",
  "aside",
  "proposal",
  "since",
  "auxiliary",
];

/** Most words fit no rule, and are spared them all. */
export function mayPoint(word: Word): boolean {
  return isAnyOf(word, POINTING) || word.key === "one" || asksWhatAgentDid(word);
}

/** "as you suggested", "the list above". */
function recalls(site: Site): boolean {
  return is(site.word, "earlier") && !governsObject(site);
}

/** "see the screenshot" and "the list below", but not "upload a screenshot" or "update the screenshots". */
function showsNothing(site: Site): boolean {
  const { word, at, before, clause, shown } = site;
  const isWorkedOn = is(clause.verb, "edit") && clause.words[at - 2] === clause.verb && word.inflected;
  return is(word, "attachment") && !shown && !is(before, "indefinite") && !isWorkedOn && !governsObject(site);
}

/** "above the list" points nowhere. */
function governsObject({ word, after }: Site): boolean {
  return is(word, "preposition") && after !== undefined && (is(after, "article", "pronoun") || weightOf(after) > 0);
}

/** "option 2" or "the second one", with no file that could hold the list. */
function picksFromList({ word, at, before, after, clause, namesFile, antecedent }: Site): boolean {
  if (!after || namesFile || is(before, "indefinite")) return false;
  if (!is(word, "ordinal")) return is(word, "label") && /^(?:\d\d?|[a-dабв])$/.test(after.key);
  if (isSourced(clause.words, at + 1) || (antecedent && clause.role === "symptom")) return false;
  return is(after, "label", "proposal") || (after.key === "one" && !antecedent);
}

/** "the first step of the wizard" and "the solution from issue 42" say where they are to be found. */
function isSourced(words: readonly Word[], at: number): boolean {
  const [link, ...source] = words.slice(at + 1, at + 4);
  return /^(?:of|from|in)$/.test(link?.key ?? "") && source.some(weightOf) && !has(source, "far", "addressee");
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
function pointsAtUnseenError(site: Site): boolean {
  return is(site.word, "near") && is(site.after, "trouble") && is(site.after, "vague") && !isSettled(site);
}

/** In "it crashes on upload" and "that's wrong, …", the pronoun is the product itself or its output. */
function standsForProduct(site: Site): boolean {
  const { word, after, head, clause } = site;
  if (word !== head || clause.role === "question" || is(after, "vague")) return false;
  const reports = clause.role !== "request" && has(clause.words, "condition");
  return dangles(site) && (reports || has(clause.words, "trouble", "negation", "again"));
}

/** "it", "that" or "this thing", before anything that it could stand for. */
function dangles(site: Site): boolean {
  const { word, after, noun, antecedent } = site;
  if (antecedent || !is(word, "pronoun", "near", "far") || isSettled(site)) return false;
  return is(word, "pronoun") || !noun || weightOf(noun) === 0 || is(after, "auxiliary");
}

/** "those buttons", as the first thing named. "This button" may well be in plain view. */
function pointsAtUnnamed(site: Site): boolean {
  const { word, at, antecedent, clause } = site;
  // "that import in main.py" says where to look.
  const isPlaced = clause.words.slice(at + 1, at + NEARBY).some(({ name }) => name === "file" || name === "directory");
  return is(word, "far") && !antecedent && isWork(clause) && !isSettled(site) && !isPlaced;
}

/** A bare "that" in the first clause stands for something before the prompt, whatever the clause has named. */
function pointsBack(site: Site): boolean {
  const { word, before, noun, clause, first } = site;
  if (!is(word, "far") || !first || !isWork(clause) || isSettled(site)) return false;
  const isRelative = word.key === "that" && before !== undefined && weightOf(before) > 0 && before !== clause.verb;
  return !isRelative && (!noun || weightOf(noun) === 0 || word.key === "thats");
}

/** "this project" and "that `parse()` call" say what they point at, and in "a function that sorts" nothing points. */
function isSettled({ word, at, before, after, noun, shown, clause, namesFile }: Site): boolean {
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

/** "the same thing" leans harder than "the same user". */
function comparesWithUnnamed({ word, after, namesFile }: Site): boolean {
  return is(word, "relative") && !namesFile && (!after || weightOf(after) === 0);
}

/** "the blue one" or "a different one", with nothing before it that says one what. */
function leavesNounOut({ word, at, before, after, clause, first }: Site): boolean {
  if (word.key !== "one" || !before || is(before, "preposition", "auxiliary") || (after && weightOf(after) > 0))
    return false;
  if (after?.key === "of" || !is(clause.words[at - 2], "article")) return false;
  return (first && at < SHORT_OPENING) || !clause.words.slice(Math.max(at - SHORT_OPENING, 0), at - 1).some(weightOf);
}

/** "implement the plan", "skip the docker part". A file can hold a plan. */
function namesProposal({ word, at, after, clause, namesFile }: Site): boolean {
  if (!is(word, "proposal") || namesFile || word === clause.verb || clause.role !== "request") return false;
  if (is(clause.verb, "chore") || (after && (weightOf(after) > 0 || is(after, "vague")))) return false;
  if (isSourced(clause.words, at)) return false;
  const opener = clause.words.slice(Math.max(at - 3, 0), at).findLast((each) => is(each, "article", "preposition"));
  return is(opener, "article") && !is(opener, "indefinite");
}
