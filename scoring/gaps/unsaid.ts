import { isPath } from "../reading/name-kinds.js";
import type { Clause, Word } from "../reading/reading.js";
import { specificWordCount, specificWordCountIn, specificWords } from "../reading/specific-words.js";
import { has, hasName, is } from "../reading/words.js";
import { isUnspaced } from "../text/letters.js";
import { isDirection } from "./direction.js";

/** Up to this many specific words only name an area, and say nothing of the result. */
const AN_AREA = 3;
/** One name, or two plain words. */
const A_PLACE = 2;
const LONG_WINDED = 25;
const WORDS_PER_SPECIFIC = 5;
/** To update one of these files is an outcome in itself. */
const SELF_EXPLAINING = /^(?:readme|changelog)/;

/** Nothing specific is left once the everyday words are taken out. */
export function lacksTarget(clauses: readonly Clause[], work: readonly Clause[], specificCount: number): boolean {
  if (specificCount < 1) return !work.some(suitsWholeProject);
  return (specificCount < 2 && namesOnlyAKind(clauses)) || rambles(clauses, work) || onlySetsTheScene(clauses, work);
}

/** "add a button", "the form doesn't work": a project has many. "It seems to hang" names not even that. */
function namesOnlyAKind(clauses: readonly Clause[]): boolean {
  const isBare = (clause: Clause): boolean =>
    clause.role !== "question" &&
    !is(clause.verb, "edit") &&
    specificWords(clause).every((word) => is(word, "part") || (clause.role === "symptom" && is(word, "trouble")));
  return clauses.every(isBare);
}

/** "You are a senior engineer. Follow SOLID. Now begin." says how to work, and not on what. */
function onlySetsTheScene(clauses: readonly Clause[], work: readonly Clause[]): boolean {
  const isManner = (clause: Clause): boolean =>
    specificWordCountIn(clause) === 0 || is(clause.verb, "change") || has(clause.words, "persona", "addressee");
  const namesSomething = clauses.some(({ words }) => hasName(words));
  return (
    !namesSomething &&
    clauses.some(({ words }) => has(words, "persona")) &&
    work.every(isManner) &&
    work.some((clause) => specificWordCountIn(clause) === 0)
  );
}

/** "explain the project" and "dockerize the app" need no narrower target; "improve the app" does. */
function suitsWholeProject({ role, verb, words }: Clause): boolean {
  const saysWhat = role === "question" || verb?.classes.length === 0 || is(verb, "edit", "chore");
  // Git knows which changes there are to review.
  const readsChanges = is(verb, "inspect") && words.some(({ key, inflected }) => key === "change" && inflected);
  return readsChanges || (saysWhat && has(words, "whole"));
}

/** Many words around a request that names nothing, with the few specific ones scattered among them as asides. */
function rambles(clauses: readonly Clause[], work: readonly Clause[]): boolean {
  if (clauses.some(({ words }) => hasName(words))) return false;
  // Chinese and Japanese are cut into shorter words and clauses, so neither can be counted.
  const length = clauses.reduce((sum, { words }) => sum + words.filter(({ key }) => !isUnspaced(key)).length, 0);
  if (length < LONG_WINDED || !work.some(({ role }) => role === "request")) return false;
  return work.every((clause) => {
    const specificCount = specificWordCountIn(clause);
    if (clause.role === "request")
      return specificCount < 2 && (specificCount < 1 || !is(clause.verb, "edit", "create"));
    return specificCount < 2 || specificCount * WORDS_PER_SPECIFIC < clause.words.length;
  });
}

/** "fix src/cart.ts" and "change the colour" say where, and not what is wrong or what should be. */
export function lacksOutcome(clauses: readonly Clause[]): boolean {
  return clauses.every(saysOnlyWhere);
}

/** "the redirect thing is weird" tells of no fault that could be seen to be gone. */
function onlyVoicesUnease(words: readonly Word[], specific: readonly Word[]): boolean {
  const faults = words.filter((word) => is(word, "trouble", "negation", "condition") && !is(word, "vague"));
  return faults.length > 0 && faults.every((word) => is(word, "unease")) && specificWordCount(specific) <= A_PLACE;
}

function saysOnlyWhere(clause: Clause): boolean {
  const { verb, words, role } = clause;
  if (role === "question" || role === "expectation" || isDirection(clause)) return false;
  const specific = specificWords(clause);
  if (role === "symptom") return onlyVoicesUnease(words, specific);
  // "take care of it" adds nothing to what came before.
  if (is(verb, "change") && specific.length === 0) return true;
  if (role === "chat" || role === "prohibition") return specific.length === 0 || has(words, "change");
  if (!verb || is(verb, "repair", "revise")) {
    const isMerePlace = ({ name, key }: Word): boolean => isPath(name) && !SELF_EXPLAINING.test(key);
    return specific.every(isMerePlace) && !has(words, "trouble", "implement", "steer", "indefinite");
  }
  if (is(verb, "approach")) return specificWordCount(specific) <= AN_AREA && !hasName(specific);
  // The one specific word has to be the object, not the result, as it is in "make the text darker".
  const object = words.slice(words.indexOf(verb) + 1);
  const isBareObject =
    is(object[0], "article") && !is(object[1], "chore") && specific[0] === object[1] && !has(object, "means");
  return (
    is(verb, "change") &&
    !is(verb, "edit", "create") &&
    isBareObject &&
    specificWordCount(specific) < 2 &&
    object.slice(2).every((word) => is(word, "vague", "filler"))
  );
}
