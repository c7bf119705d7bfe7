import type { RequestType } from "../../../scoring/classification/classify.js";
import type { Reading } from "../../../scoring/reading/reading.js";
import { has, is } from "../../../scoring/reading/words.js";
import { verbatim } from "../../wording.js";
import { type Statement, statementsOf } from "./statements.js";

/** One thing that the prompt wants. */
export interface Outcome extends Statement {
  /** Its own text, with the sentences beside it that it cannot be read without. */
  sentences: string[];
}

const DIAGNOSTIC = /^(?:add|put|stick|insert) .{0,40}\b(?:logs|logging|prints|log (?:lines?|statements?)|tracing)\b/i;
const FRAME = /^(?:```|at |File |Traceback|raise |throw |ERROR in |\S+@\S+:)/;
const MOST_SENTENCES = 5;

/** The line of a pasted error that says what went wrong. */
function pastedError({ kind, pastes }: Reading): Statement[] {
  const paste = kind === "task" ? pastes.find((each) => each.kind === "error") : undefined;
  if (!paste) return [];
  const all = paste.text.split("\n", 400).map((line) => line.trim());
  const lines = all.filter((line) => /\p{L}/u.test(line) && !FRAME.test(line));
  const telling =
    lines.find((line) => /(?:error|exception|panic|fatal)[^:\s]{0,12}(?: \w+)?: +\S/i.test(line.slice(0, 300))) ??
    lines.find((line) => /error|exception|fail|panic|fatal|cannot|not |denied|refused|:\d+:\d+: /i.test(line));
  const text = verbatim(telling ?? lines[0] ?? paste.text);
  return [{ purpose: "fault", text, words: [], specificWordCount: 2, listed: false }];
}

/** In a task, "read a.md" is a way to the work, and after a report "fix it" adds nothing. */
function isOutcome({ purpose, specificWordCount, listed, verb, words }: Statement, isReported: boolean): boolean {
  // What a report lists with no word for trouble is its data.
  if (purpose === "remark") return listed && specificWordCount >= 1 && !isReported;
  if (purpose === "fault") return listed || specificWordCount >= 1;
  if (purpose !== "request" && purpose !== "wish") return false;
  if (isReported && !listed && (is(verb, "repair") || (verb && verb !== words[0]))) return specificWordCount > 4;
  return listed || specificWordCount >= 1 || is(verb, "edit") || has(words, "looks", "better");
}

function chosenAmong(all: Statement[], { kind }: Reading): Statement[] {
  const having = (purpose: Statement["purpose"]): Statement[] => all.filter((each) => each.purpose === purpose);
  const orders = having("request");
  // Whoever asks only for logging has not asked for the fix.
  if (orders.length > 0 && orders.every(({ text }) => DIAGNOSTIC.test(text))) return orders;
  if (kind === "question" && having("question").length > 0) return having("question");
  const sure = all.filter((each) => isOutcome(each, having("fault").length > 0));
  // With no order, a prompt opens with what it is about.
  const [title] = all;
  const isTitle =
    title?.purpose === "remark" && title.specificWordCount >= 2 && !sure.some((each) => orders.includes(each));
  if (sure.length > 0) return isTitle ? [title, ...sure] : sure;
  const telling =
    orders[0] ?? all.find(({ purpose, specificWordCount }) => purpose !== "background" && specificWordCount >= 1);
  return [...(telling ? [telling] : all.slice(0, 1))];
}

/** The outcomes in the prompt's own order, and the sentences that were read as asking for nothing. */
export function wantsOf(reading: Reading, type: RequestType): { outcomes: Outcome[]; background: string[] } {
  const said = statementsOf(reading, type).filter(({ purpose }) => purpose !== "framing");
  const all = said.toSpliced(said[0]?.purpose === "fault" ? 1 : 0, 0, ...pastedError(reading));
  const chosen = new Set(chosenAmong(all, reading));
  const isAboutFault =
    type === "bug-fix" && all.some(({ purpose, words }) => purpose === "fault" || has(words, "complaint"));
  const outcomes: Outcome[] = [];
  const background: string[] = [];
  let open: Outcome | undefined;
  for (const [at, statement] of all.entries()) {
    const { text, specificWordCount, listed, words, verb } = statement;
    const isReport = statement.purpose === "remark" && isAboutFault && (!open || open.purpose === "fault");
    const purpose = isReport ? "fault" : statement.purpose;
    // A report tells of one fault in several sentences, and only a list of several.
    const report = purpose === "fault" && !listed ? outcomes.find((each) => each.purpose === purpose) : undefined;
    const host = chosen.has(statement) ? report : purpose === "remark" && !has(words, "trouble") ? open : undefined;
    if (host && specificWordCount >= 1 && host.sentences.length < MOST_SENTENCES - (host === report ? 2 : 0)) {
      host.sentences.push(text);
    } else if (chosen.has(statement) && !host) {
      const before = all[at - 1];
      const pointsBack = before && !chosen.has(before) && is(words[words[0] === verb ? 1 : 0], "pronoun");
      if (pointsBack && background.at(-1) === before.text) background.pop();
      const meant = pointsBack ? [before.purpose === "question" && !before.verb ? `${before.text}?` : before.text] : [];
      open = { ...statement, purpose, sentences: [...meant, text] };
      outcomes.push(open);
    } else if (specificWordCount >= 3 || (specificWordCount >= 1 && listed)) background.push(text);
  }
  return { outcomes, background };
}
