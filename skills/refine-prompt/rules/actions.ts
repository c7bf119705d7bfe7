import { classify, type RequestType } from "../../../scoring/classification/classify.js";
import type { Reading } from "../../../scoring/reading/reading.js";
import { has, is } from "../../../scoring/reading/words.js";
import { quote, verbatim } from "../../wording.js";
import { lossParts, otherThanNames, requestParts, suited } from "./orders.js";
import { errorAction } from "./pasted-error.js";
import type { Action, ActionKind } from "./phrasing.js";
import { withPronounsResolved } from "./pronouns.js";
import type { Purpose } from "./purpose.js";
import { ridersOf } from "./riders.js";
import { type Statement, statementsOf, wantsSomething } from "./statements.js";
import { subjectOf } from "./subject.js";

export type { ActionKind };

/** Each costs a reading of its own. */
const MOST_TYPED = 12;
/** An order to look that takes this many words wants findings, however plain the words are. */
const LONG_ORDER = 10;

/** In a task, "read a.md" is a way to the work, a short question is small talk, and "fix it" adds nothing. */
function isOutcome(statement: Statement, { kind }: Reading, besideError: boolean): boolean {
  const { purpose, substance, listed, verb, words } = statement;
  if (purpose === "background" || purpose === "framing") return false;
  if (kind === "question") return purpose === "question" || (purpose !== "detail" && substance >= 2);
  if (purpose === "question" && verb && words.length >= LONG_ORDER) return true;
  if (purpose === "question")
    return (
      (verb ? otherThanNames(statement) >= (has(words, "question") ? 2 : 3) : substance >= 2) &&
      !(besideError && substance < 3)
    );
  if (listed || purpose === "step" || purpose === "excluded") return true;
  if (is(verb, "repair") && besideError) return substance > 2;
  // "make it bigger" says something, in plain words alone.
  const saysHow =
    is(words[1], "pronoun") && is(words[2], "plain", "better", "looks") && !/^work/.test(words[2]?.key ?? "");
  if (purpose === "request" || purpose === "wish") return substance >= 1 || is(verb, "edit") || saysHow;
  // What stands around a pasted error is mostly more of the program's output, or says where it came from.
  if (besideError && purpose !== "fault") return substance >= 2 && has(words, "aside", "asking");
  return substance >= (besideError || purpose === "detail" ? 2 : 1) || has(words, "looks", "better");
}

const PURPOSE_KINDS: Record<Exclude<Purpose, "request">, ActionKind> = {
  question: "ask",
  fault: "symptom",
  wish: "wish",
  unsure: "address",
  background: "address",
  framing: "address",
  detail: "detail",
  step: "step",
  excluded: "exclude",
};

function actionOf(statement: Statement, before: Statement | undefined, reading: Reading, type: RequestType): Action {
  const { purpose, text, verb, listed, words } = statement;
  const isCommand = purpose === "unsure" && words[0]?.name === "command" && type === "quick-task";
  const isOrder = purpose === "request" || isCommand;
  const loss = purpose === "question" ? undefined : lossParts(statement, reading.losses.slice(0, MOST_TYPED));
  const opensOrder = words[0] === verb || reading.language !== "en";
  const kind = purpose === "question" && verb && !opensOrder ? "address" : PURPOSE_KINDS[purpose as "wish"];
  return {
    kind: kind === "wish" && !has(words, "should", "asking") ? "expect" : kind,
    words: text,
    anchor: statement.anchor,
    isCommand: words[0]?.name === "command" && (isOrder || loss !== undefined),
    subject: subjectOf(statement, reading.text, reading.language === "en", before),
    listed,
    riders: purpose === "request" || purpose === "wish" ? ridersOf(statement, reading.text) : [],
    observedAs:
      kind === "wish" || (kind === "address" && type === "frontend")
        ? suited(has(words, "better") && type === "improvement" ? "improve" : "change", type)
        : undefined,
    ordered: kind === "ask" && verb !== undefined,
    ...(loss ?? (isOrder ? requestParts(statement, reading, type) : {})),
  };
}

const DIAGNOSTIC = /^(?:add|put|stick|insert) .{0,40}\b(?:logs|logging|prints|log (?:lines?|statements?)|tracing)\b/i;

/** Whoever asks only for logging has not asked for the fix, and a task cannot be all questions. */
function inProportion(statements: Statement[], { kind }: Reading, type: RequestType): Statement[] {
  const recast = (from: Purpose, purpose: Purpose): Statement[] =>
    statements.map((each) => (each.purpose === from ? { ...each, purpose } : each));
  const orders = statements.filter(({ purpose }) => purpose === "request");
  if (orders.length > 0 && orders.every(({ text }) => DIAGNOSTIC.test(text))) return recast("fault", "detail");
  const onlyAsks = statements.every(({ purpose }) => purpose === "question");
  return kind === "task" && onlyAsks && type !== "research" && type !== "bug-fix"
    ? recast("question", "unsure")
    : statements;
}

/** The statements that get a criterion, with the facts that they cannot be read without. */
function outcomesAmong(statements: Statement[], reading: Reading, besideError: boolean): Statement[] {
  const strong = statements.filter((statement) => isOutcome(statement, reading, besideError));
  // With only "fix it" or "why?" to go on, the sentences around those are what is meant.
  if (!besideError && !strong.some(wantsSomething))
    return statements.filter((each) => wantsSomething(each) || each.substance >= 2);
  const onlyAsks = !besideError && reading.kind === "task" && strong.every(({ purpose }) => purpose === "question");
  return statements.flatMap((each, at): Statement[] => {
    if (strong.includes(each) || (onlyAsks && each.purpose === "request")) return [each];
    if (each.purpose === "framing" || each.substance < 1) return [];
    const next = statements[at + 1];
    const isPointedAt =
      !besideError && next === strong[0] && is(next?.words[next.words[0] === next.verb ? 1 : 0], "pronoun");
    const narrowsError =
      besideError && each.purpose !== "question" && has(each.words, "complaint") && !has(each.words, "again");
    return isPointedAt || narrowsError ? [{ ...each, purpose: "detail" }] : [];
  });
}

export interface Wants {
  /** In the prompt's own order. Never empty. */
  actions: Action[];
  /** The sentences that were read as asking for nothing. */
  background: string[];
}

/** What the prompt wants done, less the facts that go with it. */
export function actionsOf(reading: Reading, type: RequestType): Action[] {
  return wantsOf(reading, type).actions.filter(({ kind }) => kind !== "detail");
}

export function wantsOf(reading: Reading, type: RequestType): Wants {
  const error = errorAction(reading);
  const statements = withPronounsResolved(statementsOf(reading, type), reading.text);
  const chosen = outcomesAmong(statements, reading, error.length > 0);
  // Of several orders, one may be about prose and the next about code.
  const orders = chosen.filter(({ purpose }) => purpose === "request").slice(0, MOST_TYPED);
  const typeOf = (each: Statement): RequestType => {
    const own = orders.length > 1 && orders.includes(each) ? classify(each.text).request_type : type;
    return own === "frontend" && type !== own ? "feature" : own;
  };
  const stated = inProportion(chosen, reading, type).map((each) =>
    actionOf(each, statements[statements.findIndex(({ text }) => text === each.text) - 1], reading, typeOf(each)),
  );
  const actions = [...error, ...stated];
  const whole = verbatim(reading.text);
  const least = error.length > 0 ? 5 : 3;
  const passedOver = statements.filter(
    (each) => !chosen.some(({ text }) => text === each.text) && each.purpose !== "framing",
  );
  return {
    actions: actions.length > 0 ? actions : [{ kind: "address", words: whole, subject: quote(whole, 120) }],
    background: passedOver.filter(({ substance }) => substance >= least).map(({ text }) => text),
  };
}
