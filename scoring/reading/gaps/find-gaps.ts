import type { Gap } from "../../gaps.js";
import type { Clause, Reading } from "../reading.js";
import { isNews, isWork } from "../statements.js";
import { clauseSubstance, specificWords, substanceOf } from "../substance.js";
import { has, is } from "../words.js";
import { isDirection, looseDirection } from "./direction.js";
import { openScope } from "./open-scope.js";
import { findPointers, pullOf } from "./pointers.js";
import { severalOutcomes } from "./several-outcomes.js";

/** Only this many clauses of the answers are tried as the one that fills the gap. */
const LATEST_ANSWERS = 20;

/** What the text itself lacks. The user's answers, if any, start at `answersFrom`. */
export function findGaps(reading: Reading, answersFrom: number): Gap[] {
  const { text, clauses, pastes, language, kind } = reading;
  const answers = clauses.filter(({ start, role }) => start >= answersFrom && role !== "chat");
  const answered = answers.slice(-LATEST_ANSWERS).some((answer) => standsAlone(answer, reading));
  const work = clauses.filter((clause) => isWork(clause) || (answered && clause.start >= answersFrom));
  const told = clauses.filter((clause) => clause.role !== "prohibition");
  const substance = substanceOf(
    told.filter((clause) => !isNews(clause) || clause.start >= answersFrom).flatMap(specificWords),
  );
  const quotes = (work.length > 0 ? work : clauses).slice(0, 1).map((clause) => clause.text);

  // A pasted error is a whole bug report.
  if (pastes.some((paste) => paste.kind === "error")) return [];
  if (language === "other") return substance < 2 ? [{ kind: "no-outcome", quotes }] : [];
  if (work.length === 0) return [{ kind: "no-request", quotes }];
  if (pastes.length === 0) {
    const pointers = answered ? [] : findPointers(reading, clauses);
    if (pullOf(pointers) > substance) return pointers;
    if (substance < 1 ? !work.some(suitsWholeProject) : rambles(work)) return [{ kind: "no-target", quotes }];
    if (clauses.every(saysOnlyWhere)) return [{ kind: "no-outcome", quotes }];
  }
  const loose = kind === "question" ? undefined : looseDirection(told);
  return [severalOutcomes(text, told, substance), loose, openScope(told, substance)].filter((gap) => gap !== undefined);
}

/** An answer that says something specific supplies whatever the prompt pointed at. "The other button" does not. */
function standsAlone(answer: Clause, reading: Reading): boolean {
  const pointers = findPointers(reading, [answer]).filter(({ kind }) => kind !== "no-target");
  return clauseSubstance(answer) >= Math.max(1, pullOf(pointers));
}

/** "explain the project" and "dockerize the app" need no narrower target; "improve the app" does. */
function suitsWholeProject({ role, verb, words }: Clause): boolean {
  const saysWhat =
    role === "question" || (verb !== undefined && (verb.classes.length === 0 || is(verb, "edit", "chore")));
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

/** Everyone knows what it means to update these. */
const SELF_EXPLAINING = /^(?:readme|changelog)/;

/** "fix src/cart.ts" and "change the colour" say where, and not what is wrong or what should be. */
function saysOnlyWhere(clause: Clause): boolean {
  const { verb, words, role } = clause;
  if (role === "question" || role === "symptom" || role === "expectation" || isDirection(clause)) return false;
  const specific = specificWords(clause);
  if (role === "chat" || role === "prohibition") return specific.length === 0 || has(words, "change");
  const onlyPaths = specific.every(
    ({ name, key }) => (name === "file" || name === "directory") && !SELF_EXPLAINING.test(key),
  );
  if (!verb || is(verb, "repair", "revise")) return onlyPaths && !has(words, "trouble", "implement", "steer");
  const isBareObject = words.length - words.indexOf(verb) <= 3 && !has(words, "vague");
  return is(verb, "change") && !is(verb, "edit", "create") && isBareObject && substanceOf(specific) < 2;
}
