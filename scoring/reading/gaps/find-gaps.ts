import type { Gap } from "../../gaps.js";
import type { Clause, Reading } from "../reading.js";
import { isWork } from "../statements.js";
import { specificWords, substanceOf } from "../substance.js";
import { is } from "../words.js";
import { openScope, severalOutcomes } from "./breadth.js";
import { isDirection, looseDirection } from "./direction.js";
import { findPointers, gapOf, PULL } from "./outside.js";

/** What the text itself lacks. The user's answers, if any, start at `answersFrom`. */
export function findGaps(reading: Reading, answersFrom: number): Gap[] {
  const { clauses, pastes } = reading;
  const answers = clauses.filter(({ start, role }) => start >= answersFrom && role !== "chat");
  const answered = substanceOf(answers.flatMap(specificWords)) >= 1;
  const work = clauses.filter((clause) => isWork(clause) || (answered && clause.start >= answersFrom));
  const hasError = pastes.some(({ kind }) => kind === "error");
  if (work.length === 0 && !hasError)
    return [{ kind: "no-request", quotes: clauses.slice(0, 1).map(({ text }) => text) }];

  const told = clauses.filter(({ role }) => role !== "prohibition");
  const substance = substanceOf(told.flatMap(specificWords));
  const missing = hasError ? [] : whatIsMissing(reading, work, substance, answered);
  if (missing.length > 0) return missing;
  const loose = hasError ? undefined : looseDirection(work);
  return [severalOutcomes(work), loose, openScope(work, told, substance)].filter((gap) => gap !== undefined);
}

function whatIsMissing(reading: Reading, work: readonly Clause[], substance: number, answered: boolean): Gap[] {
  const pointers = answered ? [] : findPointers(reading);
  const pull = pointers.reduce((sum, { kind }) => sum + PULL[kind], 0);
  const quotes = work.slice(0, 1).map(({ text }) => text);
  if (reading.pastes.length > 0) return [];
  if (pull > substance) return pointers.map(gapOf);
  if (substance < 1 && !work.some(concernsWholeProject)) return [{ kind: "no-target", quotes }];
  return work.every(saysOnlyWhere) && substance <= 2 ? [{ kind: "no-outcome", quotes }] : [];
}

/** "what does this project do?" needs no narrower target; "improve the project" does. */
function concernsWholeProject({ role, words }: Clause): boolean {
  return role === "question" && words.some((word) => is(word, "whole"));
}

/** "fix src/cart.ts" says where, and not what is wrong. */
function saysOnlyWhere(clause: Clause): boolean {
  const { verb, words, role } = clause;
  if (role === "question" || role === "symptom" || isDirection(clause) || (verb && !is(verb, "repair"))) return false;
  return (
    !words.some((word) => is(word, "trouble")) &&
    specificWords(clause).every(({ name }) => name === "file" || name === "directory")
  );
}
