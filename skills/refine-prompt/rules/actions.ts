import { classify, type RequestType } from "../../../scoring/classification/classify.js";
import type { Reading } from "../../../scoring/reading/reading.js";
import { substanceOf } from "../../../scoring/reading/substance.js";
import { has, is } from "../../../scoring/reading/words.js";
import { code, quote, verbatim, WHOLE } from "../wording.js";
import { takeApart } from "./english.js";
import type { Action, ActionKind } from "./phrasing.js";
import { type Purpose, type Statement, statementsOf, wantsSomething } from "./statements.js";
import { subjectOf } from "./subject.js";

export type { ActionKind };

const DOCUMENT = /\.(?:md|mdx|txt|rst|adoc)$/i;
const RUNS = /^(?:git |(?:do an?|run|rerun|execute|stop|kill|bounce|restart|start|check out|cherry-pick|squash) )/i;
const COMMIT = /^(?:git )?(?:comm?it|(?:за)?комм?ит|コミット)\S*(?! message)(?: |$)/i;
const PUSH = /^(?:git )?(?:push|(?:за)?пуш|プッシュ)/i;
/** Each costs a reading of its own. */
const MOST_TYPED = 12;

function otherThanNames({ words, verb }: Statement): number {
  return substanceOf(words.filter((word) => word !== verb && !word.name));
}

/** A command to run. Many such verbs also ask for code: "format the price", "start the timer on click". */
function isOperation(statement: Statement, type: RequestType): boolean {
  const { verb, text, words } = statement;
  if (words[0]?.name === "command" || COMMIT.test(text)) return true;
  const isPlain = RUNS.test(text) || PUSH.test(text) || !is(verb, "noun", "create") || otherThanNames(statement) < 2;
  const leads = verb === words[0] || verb === words.at(-1);
  const runs = (RUNS.test(text) || (is(verb, "chore") && leads)) && isPlain && !has(words, "condition");
  return runs && (type === "quick-task" || statement.substance <= 2);
}

/** In any language: by the class of the verb, where the type of the request agrees. */
function kindOf(statement: Statement, reading: Reading, type: RequestType): ActionKind {
  const { verb, words, text } = statement;
  if (reading.losses.slice(0, MOST_TYPED).some((loss) => text.includes(loss.quote))) return "destroy";
  if (isOperation(statement, type)) {
    if (COMMIT.test(text)) return "commit";
    const isToHost = has(words, "deployment") || otherThanNames(statement) > 3;
    return PUSH.test(text) && !isToHost ? "push" : "operate";
  }
  if (has(words, "speed") && (is(verb, "improve") || has(words, "better")) && type === "improvement") return "speed";
  if (is(verb, "repair") && type === "bug-fix") return "fix";
  return "change";
}

/** Prose, looks and one-line chores call for no test, whatever the verb. */
function suited(kind: ActionKind, type: RequestType): ActionKind {
  if (kind === "restructure" && type !== "improvement") return suited("change", type);
  if (!["add", "fix", "change"].includes(kind)) return kind;
  const byType: Partial<Record<RequestType, ActionKind>> = {
    documentation: "document",
    frontend: "style",
    "quick-task": "edit",
  };
  return byType[type] ?? kind;
}

function requestParts(statement: Statement, reading: Reading, type: RequestType): Partial<Action> {
  const { verb, text, words } = statement;
  const specification = words.find((word) => word.name === "file" && DOCUMENT.test(word.text));
  if (specification && otherThanNames(statement) < 2 && (is(verb, "implement") || verb?.key === "build")) {
    return { kind: "follow", subject: code(specification.text.replace(/^@/, "")) };
  }
  const general = kindOf(statement, reading, type);
  const english = reading.language === "en" && general !== "destroy" ? takeApart(text) : undefined;
  const kind = suited(english?.kind ?? general, type);
  // A short object is the best way to refer back to the request.
  const isShort = english?.object && english.kind !== "add" && english.object.split(" ").length <= 5;
  if (isShort && kind === english.kind) return { ...english, subject: english.object };
  return kind === english?.kind ? english : { kind };
}

/** The line of a pasted error that says what went wrong. */
function errorLine(paste: string): string {
  const lines = paste
    .split("\n", 400)
    .map((line) => line.trim())
    .filter((line) => /\p{L}/u.test(line) && !line.startsWith("```"));
  const messages = lines.filter((line) => !/^(?:at |File |Traceback|raise |throw |ERROR in |\S+@\S+:)/.test(line));
  const telling =
    messages.find((line) => /(?:error|exception|panic|fatal)[^:\s]{0,12}(?: \w+)?: +\S/i.test(line.slice(0, 300))) ??
    messages.find((line) => /error|exception|fail|panic|fatal|cannot|not |denied|refused|\b[45]\d\d\b/i.test(line));
  return verbatim(telling ?? messages[0] ?? lines[0] ?? paste);
}

/** The first name that a long message quotes is enough to tell it by. */
function errorSubject(message: string): string {
  const name = /(?<=^| )['"`]([^'"`]{2,60})['"`]/.exec(message)?.[1];
  return name ? `the error about ${code(name)}` : quote(message, WHOLE);
}

function errorAction({ kind, pastes }: Reading): Action[] {
  const paste = kind === "task" ? pastes.find((each) => each.kind === "error") : undefined;
  if (!paste) return [];
  const words = errorLine(paste.text);
  const name = /\b[A-Z][A-Za-z]{2,40}(?:Error|Exception)\b|\b(?:TS|CS|E)\d{4}\b/.exec(words)?.[0];
  return [{ kind: "error", words, subject: name ? `the \`${name}\`` : errorSubject(words) }];
}

/** In a task, "read a.md" is a way to the work, a short question is small talk, and "fix it" adds nothing. */
function isOutcome(statement: Statement, { kind }: Reading, besideError: boolean): boolean {
  const { purpose, substance, listed, verb, words } = statement;
  if (purpose === "background" || purpose === "framing") return false;
  if (kind === "question") return purpose === "question" || (purpose !== "detail" && substance >= 2);
  if (purpose === "question") return otherThanNames(statement) >= (verb ? 3 : 2) && !(besideError && substance < 3);
  if (listed || purpose === "step" || purpose === "excluded") return true;
  if (purpose === "request" || purpose === "wish") return substance >= 1 || is(verb, "edit");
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

function actionOf(statement: Statement, reading: Reading, type: RequestType): Action {
  const { purpose, text, verb, listed, words } = statement;
  const isCommand = purpose === "unsure" && words[0]?.name === "command" && type === "quick-task";
  const isOrder = purpose === "request" || isCommand;
  const opensOrder = words[0] === verb || reading.language !== "en";
  const kind = purpose === "question" && verb && !opensOrder ? "address" : PURPOSE_KINDS[purpose as "wish"];
  return {
    kind: kind === "wish" && !has(words, "should", "asking") ? "expect" : kind,
    words: text,
    subject: subjectOf(statement, reading.text, reading.language === "en"),
    listed,
    observedAs: kind === "wish" || (kind === "address" && type === "frontend") ? suited("change", type) : undefined,
    ordered: kind === "ask" && verb !== undefined,
    ...(isOrder ? requestParts(statement, reading, type) : {}),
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

export interface Wants {
  /** In the prompt's own order. Never empty. */
  actions: Action[];
  /** The sentences that were read as asking for nothing. */
  background: string[];
}

export function actionsOf(reading: Reading, type: RequestType): Action[] {
  return wantsOf(reading, type).actions.filter(({ kind }) => kind !== "detail");
}

export function wantsOf(reading: Reading, type: RequestType): Wants {
  const error = errorAction(reading);
  const statements = statementsOf(reading, type);
  const strong = statements.filter((statement) => isOutcome(statement, reading, error.length > 0));
  // With only "fix it" or "why?" to go on, the sentences around those are what is meant.
  const isEnough = error.length > 0 || strong.some(wantsSomething);
  const chosen = isEnough ? strong : statements.filter((each) => wantsSomething(each) || each.substance >= 2);
  // Of several orders, one may be about prose and the next about code.
  const orders = chosen.filter(({ purpose }) => purpose === "request").slice(0, MOST_TYPED);
  const typeOf = (each: Statement): RequestType =>
    orders.length > 1 && orders.includes(each) ? classify(each.text).request_type : type;
  const stated = inProportion(chosen, reading, type).map((each) => actionOf(each, reading, typeOf(each)));
  const actions = [...error, ...stated];
  const whole = verbatim(reading.text);
  return {
    actions: actions.length > 0 ? actions : [{ kind: "address", words: whole, subject: quote(whole, 120) }],
    background: statements
      .filter(
        (each) => !chosen.includes(each) && each.purpose !== "framing" && each.substance >= (error.length > 0 ? 5 : 3),
      )
      .map(({ text }) => text),
  };
}
