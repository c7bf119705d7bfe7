import type { RequestType } from "../../../scoring/classification/classify.js";
import type { Reading } from "../../../scoring/reading/reading.js";
import { has, is } from "../../../scoring/reading/words.js";
import { verbatim } from "../wording.js";
import { takeApart } from "./english.js";
import type { Action, ActionKind } from "./phrasing.js";
import { type Statement, statementsOf, subjectOf } from "./statements.js";

export type { ActionKind };

const DOCUMENT = /\.(?:md|mdx|txt|rst|adoc)$/i;
const NAME_WEIGHT = 2;
const COMMIT = /^(?:git )?(?:commit|comm?ite|(?:за)?комм?ит|コミット|提交)/i;
const PUSH = /^(?:git )?(?:push|(?:за)?пуш|プッシュ|推送)/i;

/** In any language: by the class of the verb, else by the type of the whole request. */
function kindOf({ verb, words }: Statement, type: RequestType): ActionKind {
  if (COMMIT.test(verb?.text ?? "")) return "commit";
  if (PUSH.test(verb?.text ?? "")) return "push";
  if (has(words, "speed") && (is(verb, "improve") || has(words, "better"))) return "speed";
  if (is(verb, "repair")) return "fix";
  if (is(verb, "create", "implement")) return "add";
  if (is(verb, "chore") || /^(?:run|rerun|execute)$/i.test(verb?.text ?? "")) return "operate";
  if (type === "improvement" && is(verb, "improve")) return "restructure";
  return type === "quick-task" ? "edit" : "change";
}

/** Prose, looks and one-line chores call for no test, whatever the verb. */
function suited(kind: ActionKind, type: RequestType): ActionKind {
  if (!["add", "fix", "change", "restructure"].includes(kind)) return kind;
  const byType: Partial<Record<RequestType, ActionKind>> = {
    documentation: "document",
    frontend: "style",
    "quick-task": "edit",
  };
  return byType[type] ?? kind;
}

function requestAction(statement: Statement, reading: Reading, type: RequestType): Omit<Action, "words" | "subject"> {
  const { verb, text, substance } = statement;
  const documents = reading.mentions.filter(
    (mention) => DOCUMENT.test(mention.text) && !mention.created && !mention.prohibited,
  );
  const english = reading.language === "en" ? takeApart(text) : undefined;
  const [specification] = documents;
  const saysLittleElse = substance - NAME_WEIGHT < 2;
  if (specification && saysLittleElse && (is(verb, "implement") || /^build$/i.test(verb?.text ?? ""))) {
    return { kind: "follow", object: specification.text };
  }
  const kind = suited(english?.kind ?? kindOf(statement, type), type);
  return kind === english?.kind ? english : { kind };
}

/** The line of a pasted error that says what went wrong. */
function errorLine(paste: string): string {
  const lines = paste
    .split("\n", 400)
    .map((line) => line.trim())
    .filter((line) => /\p{L}/u.test(line) && !line.startsWith("```"));
  const telling = lines.find(
    (line) =>
      /error|exception|fail|panic|fatal|cannot|not found/i.test(line) &&
      !/^(?:at |File |Traceback|raise |throw )/.test(line),
  );
  return verbatim(telling ?? lines[0] ?? paste);
}

/** In a task, "read a.md" is a way to the work, and a short question is small talk. */
function isOutcome({ role, verb, substance }: Statement, { kind }: Reading): boolean {
  if (kind === "question") return role === "question";
  return role !== "question" || (!is(verb, "inspect") && substance >= 3);
}

const ROLE_KINDS = { symptom: "symptom", expectation: "expect", question: "ask" } as const;

/** What the prompt wants, in its own order. Never empty. */
export function actionsOf(reading: Reading, type: RequestType): Action[] {
  const paste = reading.kind === "task" ? reading.pastes.find(({ kind }) => kind === "error") : undefined;
  const error = paste && errorLine(paste.text);
  const statements = statementsOf(reading)
    .filter((statement) => isOutcome(statement, reading))
    // Beside a pasted error, "I get this" and "fix it" add nothing.
    .filter(({ substance }) => !error || substance >= 2);
  const stated = statements.map((statement): Action => {
    // A bare statement is read as a symptom by default, which calls for more evidence before we name it a fault.
    const isWish =
      statement.role === "symptom" && type !== "bug-fix" && !has(statement.words, "trouble", "negation", "grumble");
    const kind = isWish ? undefined : ROLE_KINDS[statement.role as keyof typeof ROLE_KINDS];
    const parts = kind ? { kind } : requestAction(statement, reading, type);
    return { ...parts, words: statement.text, subject: subjectOf(statement, reading.text) };
  });
  if (error) return [{ kind: "error", words: error, subject: error }, ...stated];
  const whole = verbatim(reading.text);
  return stated.length > 0
    ? stated
    : [{ kind: reading.kind === "question" ? "ask" : "change", words: whole, subject: whole }];
}
