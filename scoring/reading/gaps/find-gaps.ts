import type { Gap } from "../../gaps.js";
import type { Clause, Reading } from "../reading.js";
import { isNews, isWork } from "../statements.js";
import { clauseSubstance, specificWords, substanceOf } from "../substance.js";
import { has, is } from "../words.js";
import { looseDirection } from "./direction.js";
import { openScope } from "./open-scope.js";
import { findPointers, pullOf } from "./pointers.js";
import { severalOutcomes } from "./several-outcomes.js";
import { lacksOutcome, lacksTarget } from "./unsaid.js";

/** Only this many clauses of the answers are tried as the one that fills the gap. */
const LATEST_ANSWERS = 20;
/** Answers with this many specific words have said what an open request is to cover. */
const FULL_ANSWER = 4;

/** What the text itself lacks. The user's answers, if any, start at `answersFrom`. */
export function findGaps(reading: Reading, answersFrom: number): Gap[] {
  const { text, clauses, pastes, language, kind } = reading;
  // A pasted error is a whole bug report.
  if (pastes.some((paste) => paste.kind === "error")) return [];

  const isAnswer = ({ start }: Clause): boolean => start >= answersFrom;
  const answers = clauses
    .filter(isAnswer)
    .slice(-LATEST_ANSWERS)
    .filter((answer) => standsAlone(answer, reading));
  const asked = clauses.filter((clause) => !isAnswer(clause));
  const work = clauses.filter((clause) => isWork(clause) || answers.includes(clause));
  const told = clauses.filter(({ role }) => role !== "prohibition");
  const substance = substanceIn(told.filter((clause) => (isAnswer(clause) ? answers.length > 0 : !isNews(clause))));
  const quotes = (work.length > 0 ? work : clauses).slice(0, 1).map((clause) => clause.text);

  const pointers = answers.length > 0 || pastes.length > 0 ? [] : findPointers(reading, asked);

  // With no lexicon, too little is understood to call a prompt hopeless.
  if (language === "other") return substance < Math.max(2, pullOf(pointers)) ? [{ kind: "no-outcome", quotes }] : [];
  if (work.length === 0) return [{ kind: "no-request", quotes }];
  if (pastes.length === 0) {
    if (pullOf(pointers) > substance + (work.some(namesItsAction) ? 1 : 0)) return pointers;
    if (lacksTarget(clauses, work, substance)) return [{ kind: "no-target", quotes }];
    if (lacksOutcome(clauses)) return [{ kind: "no-outcome", quotes }];
  }
  const isSettled = kind === "question" || substanceIn(answers) >= FULL_ANSWER;
  const open = isSettled ? [] : [looseDirection(told), openScope(told, substance)];
  return [severalOutcomes(text, asked, substance), ...open].filter((gap) => gap !== undefined);
}

/** "centre" or "rename" says as much as a specific word does, if it has an object of its own. */
function namesItsAction(clause: Clause): boolean {
  return is(clause.verb, "edit") && clauseSubstance(clause) >= 1 && !has(clause.words, "pronoun", "near", "far");
}

function substanceIn(clauses: readonly Clause[]): number {
  return substanceOf(clauses.flatMap(specificWords));
}

/** An answer that says something specific supplies whatever the prompt pointed at. "The other button" does not. */
function standsAlone(answer: Clause, reading: Reading): boolean {
  if (answer.words.some(({ name }) => name)) return true;
  const pointers = findPointers(reading, [answer]).filter(({ kind }) => kind !== "no-target");
  return clauseSubstance(answer) >= Math.max(1, pullOf(pointers));
}
