import type { RequestType } from "../../../scoring/classification/classify.js";
import type { Clause, Reading, Word } from "../../../scoring/reading/reading.js";
import { isLeadIn } from "../../../scoring/reading/roles.js";
import { specificWordCount, specificWords } from "../../../scoring/reading/specific-words.js";
import { has, hasName, is } from "../../../scoring/reading/words.js";
import { verbatim } from "../../wording.js";
import { type Sentence, sentencesOf } from "./sentences.js";

/** A `remark` may be a requirement or a fact. `framing` is a program's output, or only leads into what follows. */
type Purpose = "request" | "question" | "fault" | "wish" | "remark" | "background" | "framing";

/** A stretch of the prompt that can be read on its own: a sentence, or one of the orders in it. */
export interface Statement {
  purpose: Purpose;
  /** Word for word, less the politeness that leads into it. */
  text: string;
  words: Word[];
  verb?: Word;
  specificWordCount: number;
  listed: boolean;
}

const MOST_WORDS = 120;
const LATER = /^(?:eventually|later(?: on)?|some ?day|one day|in (?:the )?future|down the (?:line|road))\b/i;

function countSpecificWords(clauses: Clause[]): number {
  return specificWordCount(clauses.flatMap(specificWords));
}

/** A lead-in that does not narrow what follows, as "no" and "only" do. */
function canBeLeftOut(word: Word): boolean {
  const narrows = is(word, "negation") || /^(?:only|always)$/.test(word.key);
  return !narrows && isLeadIn(word);
}

/** "Background, it's a game", "Push failed" and "GET /x returns 500" open with no order, though they seem to. */
function isOrder({ role, verb, words }: Clause, type: RequestType): boolean {
  if (role !== "request" || !verb) return false;
  const rest = words.slice(words.indexOf(verb) + 1);
  const mayBeNoun =
    verb.classes.length === 0 || is(verb, "noun", "chore") || /^(?:GET|POST|PUT|PATCH)$/.test(verb.text);
  const signs = [type === "bug-fix", rest[0]?.inflected || is(rest[0], "auxiliary"), has(rest, "trouble", "negation")];
  if (mayBeNoun && !is(rest[0], "article", "pronoun") && signs.filter(Boolean).length >= 2) return false;
  return !(verb.classes.length === 0 && rest[0] && rest[0].start > verb.end + 1);
}

/** A fault is named one only on two signs: a word for trouble or a denial, and a prompt that is about a fault. */
function purposeOf(clauses: Clause[], { section, listed, introduces, printed }: Sentence, type: RequestType): Purpose {
  if (section) return section;
  const words = clauses.flatMap((clause) => clause.words);
  // "a.ts:12 remove the import" is the user's own.
  if (words[0]?.name && is(words[1], "edit", "repair", "create") && !words[1]?.inflected && printed) return "request";
  if (printed && !has(words, "should", "asking", "speaker")) return printed === "failure" ? "fault" : "framing";
  if (LATER.test(clauses[0]?.text ?? "")) return "background";
  const order = clauses.find((clause) => isOrder(clause, type));
  const isTrouble = type === "bug-fix" && (has(words, "trouble", "negation") || words.some(({ key }) => key === "but"));
  // "The total is null but it is set, get it working" opens with how things are.
  if (order) return isTrouble && order !== clauses[0] && countSpecificWords([order]) < 2 ? "fault" : "request";
  if (clauses.some(({ role, verb }, at) => role === "question" && (verb || at === 0)) && !listed) return "question";
  if (introduces && !has(words, "should", "asking")) return "framing";
  // "It lands in slot 3, and it shouldn't" says what is, so no result could meet it.
  const should = words.findIndex((word) => is(word, "should"));
  if (isTrouble && (should > 4 || clauses.slice(1).some(({ words }) => words[0]?.key === "but"))) return "fault";
  if (should >= 0 || has(words.slice(0, 3), "asking")) return "wish";
  return isTrouble ? "fault" : "remark";
}

/** An order that needs nothing from the one before it, as "save it" does. "Search, filter and export data" has none. */
function opensOrder({ role, verb, words }: Clause): boolean {
  if (role !== "request" || !verb?.classes.length || words.find((word) => !canBeLeftOut(word)) !== verb) return false;
  const object = words.slice(words.indexOf(verb) + 1).slice(0, 3);
  const isNoun = is(verb, "noun") && !has(object, "article") && !hasName(object);
  return !isNoun && specificWordCount(object) >= 1 && !has(object, "pronoun", "far");
}

/** "Fix the crash and rename the flag" has two parts. Rules have criteria of their own, so those at either end go. */
function partsOf({ clauses }: Sentence): Clause[][] {
  const says = ({ role }: Clause): boolean => role !== "prohibition" && role !== "chat";
  const parts: Clause[][] = [];
  for (const clause of clauses.slice(Math.max(clauses.findIndex(says), 0), clauses.findLastIndex(says) + 1)) {
    const open = parts.at(-1) ?? [];
    const followsOrder = open[0]?.verb && open[0].words.find((word) => !canBeLeftOut(word)) === open[0].verb;
    const isNew = followsOrder && countSpecificWords(open) >= 1 && !has(open.at(-1)?.words ?? [], "condition");
    if (open.length === 0 || (isNew && opensOrder(clause))) parts.push([clause]);
    else open.push(clause);
  }
  return parts;
}

function statementOf(clauses: Clause[], sentence: Sentence, reading: Reading, type: RequestType): Statement {
  const all = clauses.flatMap(({ words }) => words.slice(0, MOST_WORDS));
  const purpose = purposeOf(clauses, sentence, type);
  const verb = clauses.find(({ role, verb }) => verb && role === purpose)?.verb;
  const body = all.findIndex((word) => word === verb || !canBeLeftOut(word));
  // "I want" can go only before an order. Before anything else it is what makes the sentence a wish.
  const wishes = (word: Word): boolean => !canBeLeftOut(word) || is(word, "asking", "filler");
  const from = Math.max(verb && all[body] === verb ? body : all.findIndex(wishes), 0);
  const start = from === 0 ? clauses[0]?.start : all[from - 1]?.end;
  const text = verbatim(reading.text.slice(start, clauses.at(-1)?.end).replace(/^(?:[\s,:!¿，、*–—]|[.-] )+|\\$/g, ""));
  const words = all.slice(from, from + MOST_WORDS);
  return { purpose, text, words, verb, specificWordCount: countSpecificWords(clauses), listed: sentence.listed };
}

/** What the prompt says, in its own order and each once. */
export function statementsOf(reading: Reading, type: RequestType): Statement[] {
  const all = sentencesOf(reading).flatMap((sentence) =>
    partsOf(sentence).map((clauses) => statementOf(clauses, sentence, reading, type)),
  );
  return [...new Map(all.map((statement) => [statement.text.toLowerCase(), statement])).values()];
}
