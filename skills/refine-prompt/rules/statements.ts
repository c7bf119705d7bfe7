import type { RequestType } from "../../../scoring/classification/classify.js";
import type { Clause, Reading, Word } from "../../../scoring/reading/reading.js";
import { specificWordCount } from "../../../scoring/reading/specific-words.js";
import { has, is } from "../../../scoring/reading/words.js";
import { verbatim } from "../../wording.js";
import { type Purpose, purposeOf, substanceIn } from "./purpose.js";
import { type Sentence, sentencesOf } from "./sentences.js";

/** A stretch of the prompt that can be read on its own: a sentence, or one of the orders in it. */
export interface Statement {
  purpose: Purpose;
  /** Word for word, less the politeness that leads into it. */
  text: string;
  /** Where `text` is put together from two places, the part of it that stands in the prompt. */
  anchor?: string;
  words: Word[];
  verb: Word | undefined;
  substance: number;
  listed: boolean;
}

const MOST_WORDS = 120;
const WANTS: Purpose[] = ["request", "question", "fault", "wish", "unsure"];

function isLeadIn(word: Word): boolean {
  const narrows = is(word, "negation") || /^(?:only|always)$/.test(word.key);
  return !narrows && !word.inflected && is(word, "joiner", "aside", "chat", "reply", "filler", "asking");
}

/** "Fix the crash and rename the flag" has two parts. Rules have criteria of their own, so those at either end go. */
function partsOf({ clauses }: Sentence): Clause[][] {
  const says = ({ role }: Clause): boolean => role !== "prohibition" && role !== "chat";
  const last = clauses.findLastIndex(says);
  const endsInOrder = last < 0 || clauses[last]?.role === "request";
  const body = clauses.slice(Math.max(clauses.findIndex(says), 0), endsInOrder ? last + 1 : undefined);
  const parts: Clause[][] = [];
  for (const clause of body) {
    const open = parts.at(-1);
    const opening = open?.[0]?.words.find((word) => !isLeadIn(word));
    const followsOrder = open?.[0]?.role === "request" && opening === open[0].verb && substanceIn(open) >= 1;
    const isNew = followsOrder && !has(open.at(-1)?.words ?? [], "condition") && opensOrder(clause);
    if (open && !isNew) open.push(clause);
    else parts.push([clause]);
  }
  return parts;
}

/** An order that needs nothing from the one before it, as "save it" does. "Search, filter and export data" has none. */
function opensOrder({ role, verb, words }: Clause): boolean {
  if (role !== "request" || !verb?.classes.length || words.find((word) => !isLeadIn(word)) !== verb) return false;
  const object = words.slice(words.indexOf(verb) + 1).slice(0, 3);
  const isNoun = is(verb, "noun") && !has(object, "article") && !object.some(({ name }) => name);
  return !isNoun && specificWordCount(object) >= 1 && !has(object, "pronoun", "far");
}

function statementOf(clauses: Clause[], sentence: Sentence, reading: Reading, type: RequestType): Statement {
  const all = clauses.flatMap(({ words }) => words.slice(0, MOST_WORDS));
  const purpose = purposeOf(clauses, sentence, type);
  const verb = clauses.find(({ role, verb }) => verb && role === purpose)?.verb;
  const body = all.findIndex((word) => word === verb || !isLeadIn(word));
  // "I want" can go only before an order. Before anything else it is what makes the sentence a wish.
  const from = Math.max(
    verb && all[body] === verb ? body : all.findIndex((word) => !isLeadIn(word) || is(word, "asking", "filler")),
    0,
  );
  const start = from === 0 ? clauses[0]?.start : all[from - 1]?.end;
  return {
    purpose,
    text: verbatim(reading.text.slice(start, clauses.at(-1)?.end).replace(/^(?:[\s,:!¿，、*–—]|[.-] )+|\\$/g, "")),
    words: all.slice(from, from + MOST_WORDS),
    verb,
    substance: substanceIn(clauses),
    listed: sentence.listed,
  };
}

/** Beside a request, what the user tells of themselves or of how things stand asks for nothing. */
function onlyDescribes({ words, listed }: Statement): boolean {
  const tells = has(words, "speaker") || /^theres?$/.test(words[0]?.key ?? "");
  return tells && !listed && !has(words, "trouble", "complaint", "asking", "better", "looks");
}

const TERSE = /^(?:(?:under|within|at|max|up to|less) .*\d|only |no )|\bonly$/i;

/** Beside a request, a bare "under 2 seconds", "no new packages" or "plain SVG only" is a requirement. */
function isTerse({ words, text }: Statement): boolean {
  return words.length <= 8 && !has(words, "trouble", "speaker") && TERSE.test(text);
}

/** What the prompt says, in its own order and each once. Before anything is asked for, a plain fact is background. */
export function statementsOf(reading: Reading, type: RequestType): Statement[] {
  const all = sentencesOf(reading).flatMap((sentence) =>
    partsOf(sentence).map((clauses) => statementOf(clauses, sentence, reading, type)),
  );
  const statements = [...new Map(all.map((statement) => [statement.text.toLowerCase(), statement])).values()];
  const isEnglish = reading.language === "en";
  const firstAsk = statements.findIndex(({ purpose }) => purpose === "request" || purpose === "wish");
  const hasLead = firstAsk >= 0 || statements.some(({ purpose }) => purpose === "fault" || purpose === "question");
  const inPlace = (statement: Statement, at: number): Purpose => {
    const { purpose } = statement;
    if (purpose !== "detail" && purpose !== "unsure") return purpose;
    if (isEnglish && firstAsk >= 0 && type !== "bug-fix" && isTerse(statement)) return "wish";
    if (purpose === "unsure") return isEnglish && firstAsk >= 0 && onlyDescribes(statement) ? "background" : purpose;
    if (!hasLead) return "unsure";
    return (isEnglish || type === "bug-fix") && (firstAsk < 0 || at < firstAsk) ? "background" : purpose;
  };
  return statements.map((statement, at) => ({ ...statement, purpose: inPlace(statement, at) }));
}

export function wantsSomething({ purpose }: Statement): boolean {
  return WANTS.includes(purpose);
}
