import type { Clause, Reading } from "../reading/reading.js";
import { specificWordCount, specificWordCountIn, specificWords } from "../reading/specific-words.js";
import { isNews, isWork } from "../reading/statements.js";
import { has, hasName, is } from "../reading/words.js";
import { looseDirection } from "./direction.js";
import type { Gap } from "./gap.js";
import { openScope } from "./open-scope.js";
import { findPointers, specificWordsNeeded } from "./pointers.js";
import { severalOutcomes } from "./several-outcomes.js";
import { lacksOutcome, lacksTarget } from "./unsaid.js";

/** Only this many clauses of the answers are tried as the one that fills the gap. */
const LATEST_ANSWERS = 20;
/** Answers with this many specific words have said what an open request is to cover. */
const FULL_ANSWER = 4;
/** A direction with no more specific words than this cannot have named a measure. */
const BARE_DIRECTION = 4;

/** What the text itself lacks. The user's answers, if any, start at `answersFrom`. */
export function findGaps(reading: Reading, answersFrom: number): Gap[] {
  const { text, clauses, mentions, pastes, language, kind } = reading;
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
  const specificCount = specificCountOf(
    told.filter((clause) => (isAnswer(clause) ? answers.length > 0 : !isNews(clause))),
  );
  const quotes = (work.length > 0 ? work : clauses).slice(0, 1).map((clause) => clause.text);

  // Whatever the words point at may be in the paste, or in the picture that the host attached.
  const showsSomething = pastes.length > 0 || mentions.some((mention) => mention.kind === "picture");
  const pointers = answers.length > 0 || showsSomething ? [] : findPointers(reading, asked);

  if (language === "other") return gapsOfUnknownLanguage(told, specificWordsNeeded(pointers), specificCount, quotes);
  if (work.length === 0) return [{ kind: "no-request", quotes }];
  if (!showsSomething) {
    if (specificWordsNeeded(pointers) > specificCount + (work.some(namesItsAction) ? 1 : 0)) return pointers;
    if (lacksTarget(clauses, work, specificCount)) return [{ kind: "no-target", quotes }];
    if (lacksOutcome(clauses)) return [{ kind: "no-outcome", quotes }];
  }
  const isSettled = kind === "question" || specificCountOf(answers) >= FULL_ANSWER;
  const open = isSettled ? [] : [looseDirection(told), openScope(told, specificCount)];
  return [severalOutcomes(text, asked, specificCount), ...open].filter((gap) => gap !== undefined);
}

/** "centre the logo" and "add a filter" say as much by their verb as by one more specific word. */
function namesItsAction(clause: Clause): boolean {
  const { verb, words } = clause;
  const acts = is(verb, "edit") || (is(verb, "create") && has(words, "indefinite"));
  return acts && specificWordCountIn(clause) >= 1 && !has(words, "pronoun", "near", "far");
}

/** With no lexicon too little is understood, so only gaps of the medium band are given. */
function gapsOfUnknownLanguage(
  told: readonly Clause[],
  needed: number,
  specificCount: number,
  quotes: string[],
): Gap[] {
  if (specificCount < Math.max(2, needed)) return [{ kind: "no-outcome", quotes }];
  const words = told.flatMap((clause) => clause.words);
  const isLoose = has(words, "improve", "better") && !words.some(({ name, key }) => name || /^\d/.test(key));
  return isLoose && specificCount <= BARE_DIRECTION ? [{ kind: "no-measure", quotes }] : [];
}

function specificCountOf(clauses: readonly Clause[]): number {
  return specificWordCount(clauses.flatMap(specificWords));
}

/** An answer that says something specific supplies whatever the prompt pointed at. "The other button" does not. */
function standsAlone(answer: Clause, reading: Reading): boolean {
  if (hasName(answer.words)) return true;
  const pointers = findPointers(reading, [answer]).filter(({ kind }) => kind !== "no-target");
  return specificWordCountIn(answer) >= Math.max(1, specificWordsNeeded(pointers));
}
