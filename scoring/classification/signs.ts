import type { Cue, Hint } from "../lexicons/request-cues.js";
import type { WordClass } from "../lexicons/word-classes.js";
import type { Clause, Word } from "../reading/reading.js";
import { isLeadIn } from "../reading/roles.js";
import { has, is } from "../reading/words.js";
import { type CuedClause, type CuedReading, endsInQuestionMark } from "./cues.js";
import { hintIndexFor, NATIVE } from "./lexicon-index.js";
import type { RequestType, Vote } from "./request-type.js";
import { WEIGHT } from "./weights.js";

/** The general traits of a prompt's wording, by group. A phrase sign keeps the first words that showed it. */
export interface Signs {
  /** How the prompt is built: its length, the roles of its clauses, how it opens. */
  form: Map<string, string>;
  /** The kinds of phrase that it holds. */
  phrase: Map<string, string>;
  /** The reader's word classes. */
  word: Map<string, string>;
  /** How much a phrase or a word counts, up to 1. A long text has most of them by chance. */
  strength: number;
}

/** Nearly every sentence has these, or they have voted already, so a weight for one would only fit noise. */
const UNTELLING = new Set<WordClass>([
  "plain",
  "article",
  "preposition",
  "destination",
  "means",
  "joiner",
  "filler",
  "auxiliary",
  "topic",
  "noun",
  "chat",
  "vague",
  "change",
  "edit",
  "output",
  "create",
  "companion",
]);

export const SIGN_GROUPS = ["form", "phrase", "word"] as const;
export type SignGroup = (typeof SIGN_GROUPS)[number];

/** What each sign adds to each type. */
export type SignWeights = Record<SignGroup, Record<string, Partial<Record<RequestType, number>>>>;

const FULL_STRENGTH_WORDS = 20;

const LENGTHS: [most: number, sign: string][] = [
  [5, "up to 5 words"],
  [12, "6 to 12 words"],
  [30, "13 to 30 words"],
];

const OPENINGS: [sign: string, ...WordClass[]][] = [
  ["opens with 'a'", "indefinite"],
  ["opens with 'the'", "article", "near"],
  ["opens with 'it'", "pronoun", "far"],
  ["opens with 'I'", "speaker"],
  ["opens with 'when'", "condition"],
  ["opens with a place", "preposition"],
];

/** Nothing is read into an issue, whose form says more, into a type that is declared, or into mere chat. */
export function findSigns(cued: CuedReading, votes: readonly Vote[]): Signs | undefined {
  if (cued.titleEnd > 0 || votes.some(({ weight }) => weight >= WEIGHT.projectKeyword)) return undefined;
  const clauses = spokenClauses(cued);
  if (cued.reading.pastes.length === 0 && clauses.every(({ clause }) => clause.role === "chat")) return undefined;
  const words = clauses.reduce((sum, { clause }) => sum + clause.words.length, 0);
  const strength = Math.min(1, Math.sqrt(FULL_STRENGTH_WORDS / words));
  const signs: Signs = { form: new Map(), phrase: new Map(), word: new Map(), strength };
  signs.form.set(LENGTHS.find(([most]) => words <= most)?.[1] ?? "over 30 words", "");
  for (const sign of formSigns(cued, clauses, votes)) signs.form.set(sign, "");
  for (const { clause, hits } of clauses) {
    for (const { tags, text } of hits) for (const tag of tags) if (tag !== NATIVE) note(signs.phrase, tag, text);
    noteHints(signs.phrase, clause, cued);
    for (const { classes } of clause.words)
      for (const name of classes) if (!UNTELLING.has(name)) signs.word.set(name, "");
  }
  if (clauses.every(isPlainOrder)) {
    for (const sign of ["fault", "moment"]) signs.phrase.delete(sign);
    for (const sign of ["trouble", "complaint"]) signs.word.delete(sign);
  }
  return signs;
}

/** "Retry when the upload fails" speaks of failure and reports none. */
function isPlainOrder({ clause: { role, verb } }: CuedClause): boolean {
  return role === "request" && verb !== undefined && !is(verb, "repair");
}

/** Prohibitions and what has been withdrawn say nothing of the work. */
function spokenClauses({ clauses }: CuedReading): CuedClause[] {
  const pivot = clauses.findLastIndex(({ hits }) => hits.some(({ tags }) => tags.includes("pivot")));
  return clauses.filter(({ form, clause }, position) => !form && clause.role !== "prohibition" && position >= pivot);
}

function note(signs: Map<string, string>, sign: Cue | Hint, words: string): void {
  if (!signs.has(sign)) signs.set(sign, words);
}

function noteHints(signs: Map<string, string>, clause: Clause, { folded, language, reading }: CuedReading): void {
  const scan = (from: number, to: number): void => {
    for (const { tags, start, end } of hintIndexFor(language).find(folded, from, to)) {
      for (const tag of tags) note(signs, tag, reading.text.slice(start, end));
    }
  };
  let from = clause.start;
  for (const word of clause.words) {
    if (!word.name) continue;
    scan(from, word.start);
    from = word.end;
  }
  scan(from, clause.end);
}

function formSigns({ reading, language }: CuedReading, clauses: CuedClause[], votes: readonly Vote[]): string[] {
  const signs = ["any prompt", `reads as ${reading.kind}`];
  if (!votes.some(({ action }) => action)) signs.push("no order");
  for (const { kind } of reading.pastes) signs.push(`pasted ${kind}`);
  for (const { clause } of clauses) signs.push(`${clause.role} clause`);
  for (const { kind } of reading.mentions) signs.push(`names a ${kind}`);
  const work = clauses.filter(({ clause }) => clause.role !== "chat");
  const [first, last] = [work[0], work.at(-1)];
  if (last && (last.asks || endsInQuestionMark(last.clause))) signs.push("ends on a question");
  if (first && !first.asks && !first.clause.verb && language === "en") signs.push(...remarkSigns(first.clause.words));
  return signs;
}

/** "The export is empty" reports something, and "a weekly export" asks for it. */
function remarkSigns(words: readonly Word[]): string[] {
  const head = words.find((word) => !isLeadIn(word));
  const opening = OPENINGS.find(([, ...classes]) => is(head, ...classes))?.[0] ?? "opens with a noun";
  return isNounPhrase(words) ? [opening, "opens without a verb"] : [opening];
}

/** A verb after "that" or a preposition belongs to the noun: "a command that prints the config". */
function isNounPhrase(words: readonly Word[]): boolean {
  const end = words.findIndex((word, at) => at > 0 && is(word, "far", "preposition", "question"));
  const head = end < 0 ? words : words.slice(0, end);
  const conjugated = head.slice(1, -1).some(({ inflected }) => inflected);
  return !conjugated && !has(head, "auxiliary", "should", "speaker", "pronoun", "negation");
}
