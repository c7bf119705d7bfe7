import type { RequestType } from "../../../scoring/classification/classify.js";
import type { Clause, ClauseRole, Reading, Word } from "../../../scoring/reading/reading.js";
import { isWork } from "../../../scoring/reading/statements.js";
import { specificWords, substanceOf } from "../../../scoring/reading/substance.js";
import { has, is } from "../../../scoring/reading/words.js";
import { verbatim } from "../wording.js";
import { type Sentence, sentencesOf } from "./sentences.js";

export type Purpose =
  | "request"
  | "question"
  | "fault"
  /** Says how things should be. */
  | "wish"
  /** Wants something, and could be a fault or a wish. */
  | "unsure"
  /** Follows a request, and could be a requirement or a fact to work with. */
  | "detail"
  /** A step that reproduces a fault. */
  | "step"
  | "excluded"
  | "background"
  /** A program's output, or words that only lead into what follows. */
  | "framing";

/** A stretch of the prompt that can be read on its own: a sentence, or one of the orders in it. */
export interface Statement {
  purpose: Purpose;
  /** Word for word, less the politeness that leads into it. */
  text: string;
  words: Word[];
  verb: Word | undefined;
  substance: number;
  listed: boolean;
}

const MOST_WORDS = 120;
const WANTS: Purpose[] = ["request", "question", "fault", "wish", "unsure"];

function substanceIn(clauses: Clause[]): number {
  return substanceOf(clauses.flatMap(specificWords));
}

function isLeadIn(word: Word): boolean {
  const narrows = is(word, "negation") || /^(?:only|always)$/.test(word.key);
  return !narrows && !word.inflected && is(word, "joiner", "aside", "chat", "reply", "filler", "asking");
}

/** An order that needs nothing from the one before it, as "save it" does. */
function standsAlone(clause: Clause): boolean {
  const opening = clause.words.find((word) => !isLeadIn(word));
  const opensWithVerb = clause.role === "request" && opening === clause.verb && (clause.verb?.classes.length ?? 0) > 0;
  return opensWithVerb && substanceIn([clause]) >= 1 && !has(clause.words, "pronoun", "far", "condition", "means");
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

function opensOrder(clause: Clause): boolean {
  const object = clause.words.slice(0, clause.words.indexOf(clause.verb as Word) + 3);
  const isThirdItem = is(clause.verb, "noun") && !has(object, "article") && !object.some(({ name }) => name);
  return !isThirdItem && standsAlone({ ...clause, words: object }) && !has(clause.words, "pronoun");
}

const SECTION_PURPOSES = {
  steps: "step",
  expected: "wish",
  actual: "fault",
  background: "background",
  excluded: "excluded",
} as const;

const LATER = /^(?:eventually|later(?: on)?|some ?day|one day|in (?:the )?future|down the (?:line|road))\b/i;

/** "Background, it's a game" and "GET /x returns 500" open with no order, though they seem to. */
function isOrder({ role, verb, words }: Clause, type: RequestType): boolean {
  if (role !== "request" || !verb) return false;
  const next = words[words.indexOf(verb) + 1];
  const isMethod = /^(?:GET|POST|PUT|PATCH|DELETE)$/.test(verb.text) && next?.name !== undefined;
  return !(isMethod && type === "bug-fix") && !(verb.classes.length === 0 && next && next.start > verb.end + 1);
}

/** A verb that the reader passed over: "for every file add a helper". */
function hidesOrder(words: Word[]): boolean {
  return words.some(
    (word, at) =>
      is(word, "create", "repair", "edit", "change") &&
      !word.inflected &&
      !is(word, "noun") &&
      !has(words.slice(Math.max(at - 2, 0), at), "speaker", "article", "auxiliary", "preposition", "negation"),
  );
}

/** A fault is named one only on two signs: a word for trouble or a denial, and a prompt that is about a fault. */
function purposeOf(clauses: Clause[], { section, listed, introduces, printed }: Sentence, type: RequestType): Purpose {
  if (section) return SECTION_PURPOSES[section];
  const words = clauses.flatMap((clause) => clause.words);
  const holds = (role: ClauseRole): boolean => clauses.some((clause) => clause.role === role);
  if (
    printed &&
    !has(words, "should", "asking", "speaker") &&
    !/\b[45]\d\d\b|fail|error|not found/i.test(clauses[0]?.text ?? "")
  )
    return "framing";
  if (LATER.test(clauses[0]?.text ?? "")) return "background";
  if (clauses.some((clause) => isOrder(clause, type))) return "request";
  const asks = /[?？]$/.test(clauses.at(-1)?.text ?? "");
  const opening = clauses.find(({ role }) => role === "question");
  const isAside = opening !== clauses[0] && !opening?.verb && !asks && type !== "research";
  if (opening && (asks || !(listed || isAside))) return "question";
  if (introduces && (substanceIn(clauses) <= 2 || !(holds("request") || holds("expectation")))) return "framing";
  // "It lands in slot 3, and it shouldn't" says what is, so no result could meet it.
  const should = words.findIndex((word) => is(word, "should"));
  if (should > 4 && has(words.slice(should - 1, should + 2), "negation")) return "unsure";
  if (should >= 0 || has(words.slice(0, 3), "asking")) return "wish";
  const isTrouble = has(words, "trouble") || (holds("symptom") && has(words, "negation"));
  if (isTrouble && type === "bug-fix") return "fault";
  const isRule = /^(?:if|when|whenever)$/.test(words[0]?.key ?? "") && !is(words[1], "addressee");
  if ((isRule || listed) && type !== "bug-fix" && !isTrouble) return "wish";
  if (clauses.some(isWork) || isTrouble || listed || hidesOrder(words)) return "unsure";
  return has(words, "speaker", "addressee", "success") ? "background" : "detail";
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
    text: verbatim(reading.text.slice(start, clauses.at(-1)?.end).replace(/^(?:[\s,:!¿，、*–—]|[.-] )+/, "")),
    words: all.slice(from, from + MOST_WORDS),
    verb,
    substance: substanceIn(clauses),
    listed: sentence.listed,
  };
}

/** What the prompt says, in its own order and each once. Before anything is asked for, a plain fact is background. */
export function statementsOf(reading: Reading, type: RequestType): Statement[] {
  const all = sentencesOf(reading).flatMap((sentence) =>
    partsOf(sentence).map((clauses) => statementOf(clauses, sentence, reading, type)),
  );
  const distinct = [...new Map(all.map((statement) => [statement.text.toLowerCase(), statement])).values()];
  const firstAsk = distinct.findIndex(({ purpose }) => purpose === "request" || purpose === "wish");
  const hasLead = firstAsk >= 0 || distinct.some(({ purpose }) => purpose === "fault" || purpose === "question");
  return distinct.map((statement, at) => {
    if (statement.purpose !== "detail") return statement;
    if (!hasLead) return { ...statement, purpose: "unsure" };
    const describes = reading.language === "en" || type === "bug-fix";
    return describes && (firstAsk < 0 || at < firstAsk) ? { ...statement, purpose: "background" } : statement;
  });
}

export function wantsSomething({ purpose }: Statement): boolean {
  return WANTS.includes(purpose);
}
