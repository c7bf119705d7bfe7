import type { Gap } from "../../gaps.js";
import type { Clause, Reading } from "../reading.js";
import { isWork } from "../statements.js";
import { clauseSubstance, specificWords, substanceOf } from "../substance.js";
import { has, is } from "../words.js";
import { isDirection, looseDirection } from "./direction.js";
import { openScope } from "./open-scope.js";
import { findPointers } from "./pointers.js";
import { severalOutcomes } from "./several-outcomes.js";

/** What the text itself lacks. The user's answers, if any, start at `answersFrom`. */
export function findGaps(reading: Reading, answersFrom: number): Gap[] {
  const { clauses, pastes, language } = reading;
  const isAnswer = ({ start, role }: Clause): boolean => start >= answersFrom && role !== "chat";
  const answered = substanceOf(clauses.filter(isAnswer).flatMap(specificWords)) >= 1;
  const work = clauses.filter((clause) => isWork(clause) || (answered && isAnswer(clause)));
  const told = clauses.filter(({ role }) => role !== "prohibition");
  const substance = substanceOf(told.flatMap(specificWords));
  const quotes = (work.length > 0 ? work : clauses).slice(0, 1).map(({ text }) => text);

  // A pasted error is a whole bug report.
  if (pastes.some(({ kind }) => kind === "error")) return [];
  if (language === "other") return substance < 2 ? [{ kind: "no-outcome", quotes }] : [];
  if (work.length === 0) return [{ kind: "no-request", quotes }];
  if (pastes.length === 0) {
    const pointers = answered ? [] : findPointers(reading);
    if (pointers.reduce((sum, { pull }) => sum + pull, 0) > substance) return pointers;
    if (substance < 1 ? !work.some(suitsWholeProject) : rambles(work)) return [{ kind: "no-target", quotes }];
    if (substance <= 2 && work.every(saysOnlyWhere)) return [{ kind: "no-outcome", quotes }];
  }
  const loose = reading.kind === "question" ? undefined : looseDirection(told);
  return [severalOutcomes(told, substance), loose, openScope(told, substance)].filter((gap) => gap !== undefined);
}

/** "explain the project" and "dockerize the app" need no narrower target; "improve the app" does. */
function suitsWholeProject({ role, verb, words }: Clause): boolean {
  const saysWhat = role === "question" || (verb !== undefined && (verb.classes.length === 0 || is(verb, "edit")));
  return saysWhat && has(words, "whole");
}

const LONG_WINDED = 25;
const WORDS_PER_SPECIFIC = 5;

/** Many words, none of the specific ones in the request, and no clause in which they are more than asides. */
function rambles(work: readonly Clause[]): boolean {
  if (work.reduce((sum, { words }) => sum + words.length, 0) < LONG_WINDED) return false;
  const isThin = (clause: Clause): boolean => clauseSubstance(clause) * WORDS_PER_SPECIFIC < clause.words.length;
  return (
    work.every((clause) => (clause.role === "request" ? clauseSubstance(clause) < 2 : isThin(clause))) &&
    work.some(({ role }) => role === "request")
  );
}

/** "fix src/cart.ts" and "change the colour" say where, and not what is wrong or what should be. */
function saysOnlyWhere(clause: Clause): boolean {
  const { verb, words, role } = clause;
  if (role === "question" || role === "symptom" || role === "expectation" || isDirection(clause)) return false;
  if (
    has(words, "trouble", "chore") &&
    !has(
      words.filter((word) => is(word, "trouble", "chore")),
      "vague",
    )
  )
    return false;
  const specific = specificWords(clause);
  if (verb && is(verb, "change") && !is(verb, "edit", "create")) return substanceOf(specific) < 2;
  return (
    (!verb || is(verb, "repair")) &&
    !has(words, "trouble") &&
    specific.every(({ name }) => name === "file" || name === "directory")
  );
}
