import type { RequestType } from "../../../scoring/classification/classify.js";
import type { Loss, Reading } from "../../../scoring/reading/reading.js";
import { specificWordCount } from "../../../scoring/reading/specific-words.js";
import { has, is } from "../../../scoring/reading/words.js";
import { code, quote, WHOLE } from "../../wording.js";
import { takeApart } from "./english.js";
import type { Action, ActionKind } from "./phrasing.js";
import type { Statement } from "./statements.js";

const DOCUMENT = /\.(?:md|mdx|txt|rst|adoc)$/i;
const RUNS = /^(?:git|run|rerun|execute|restart|check out|cherry-pick|squash|(?:create|make|cut) a(?: new)? branch) /i;
/** With a short object, these act on a process or name a command: "stop vite", "do a pwd". */
const MAY_RUN = /^(?:do an?|stop|kill|bounce|start) /i;
const SUPERSEDES: (ActionKind | undefined)[] = ["rename", "replace", "move"];
const SPARES_OLD = /\b(?:old|alias|redirect|backwards?|compatib|fallback|deprecat|shim|except)/i;
const SHORT_COMMAND = 80;
const COMMIT = /^(?:git )?(?:comm?it|(?:за)?комм?ит|コミット)\S*(?! message)(?: |$)/i;
const PUSH = /^(?:git )?(?:push|(?:за)?пуш|プッシュ)/i;

export function otherThanNames({ words, verb }: Statement): number {
  return specificWordCount(words.filter((word) => word !== verb && !word.name));
}

/** A command to run. Many such verbs also ask for code: "format the price", "start the timer on click". */
function isOperation(statement: Statement, type: RequestType): boolean {
  const { verb, text, words } = statement;
  if (words[0]?.name === "command" || COMMIT.test(text)) return true;
  if (MAY_RUN.test(text)) return type === "quick-task" && otherThanNames(statement) <= 3 && !has(words, "condition");
  const isPlain = RUNS.test(text) || PUSH.test(text) || !is(verb, "noun", "create") || otherThanNames(statement) < 2;
  const leads = verb === words[0] || verb === words.at(-1);
  const runs = (RUNS.test(text) || (is(verb, "chore") && leads)) && isPlain && !has(words, "condition", "trouble");
  return runs && (type === "quick-task" || statement.substance <= 2);
}

/** In any language: by the class of the verb, where the type of the request agrees. */
function kindOf(statement: Statement, type: RequestType): ActionKind {
  const { verb, words, text } = statement;
  if (isOperation(statement, type)) {
    if (COMMIT.test(text)) return "commit";
    const isToHost = has(words, "deployment") || otherThanNames(statement) > 3;
    return PUSH.test(text) && !isToHost ? "push" : "operate";
  }
  if (has(words, "speed") && (is(verb, "improve") || has(words, "better")) && type === "improvement") return "speed";
  if (type === "improvement" && (is(verb, "improve") || has(words, "better")) && !has(words, "measure"))
    return "improve";
  if (is(verb, "repair") && type === "bug-fix") return "fix";
  return "change";
}

/** Prose, looks and one-line chores call for no test, whatever the verb. */
export function suited(kind: ActionKind, type: RequestType): ActionKind {
  if (kind === "restructure" && type !== "improvement") return suited("change", type);
  if (!["add", "fix", "change"].includes(kind)) return kind;
  const byType: Partial<Record<RequestType, ActionKind>> = {
    documentation: "document",
    frontend: "style",
    "quick-task": "edit",
  };
  return byType[type] ?? kind;
}

export function requestParts(statement: Statement, reading: Reading, type: RequestType): Partial<Action> {
  const { verb, text, words } = statement;
  const specification = words.find((word) => word.name === "file" && DOCUMENT.test(word.text));
  if (specification && otherThanNames(statement) < 2 && (is(verb, "implement") || verb?.key === "build")) {
    return { kind: "follow", subject: code(specification.text.replace(/^@/, "")) };
  }
  const general = kindOf(statement, type);
  const taken = reading.language === "en" ? takeApart(text) : undefined;
  // A rename's criteria would contradict "but keep a redirect from the old one".
  const sparesOld = SUPERSEDES.includes(taken?.kind) && SPARES_OLD.test(reading.text.replace(text, ""));
  const english = sparesOld ? undefined : taken;
  // "Keep going on TASKS.md" names a document, and may well be about code.
  const isProse = !has(words, "steer", "implement") && !words[0]?.name;
  const kind = suited(english?.kind ?? general, type === "documentation" && !isProse ? "quick-task" : type);
  // A short object is the best way to refer back to the request.
  const isShort = english?.object && english.kind !== "add" && english.object.split(" ").length <= 5;
  if (isShort && kind === english.kind) return { ...english, subject: english.object };
  if (kind === "operate" && text.length <= SHORT_COMMAND) return { kind, subject: quote(text) };
  return kind === english?.kind ? english : { kind };
}

const AFFECTED: Record<Loss["kind"], string> = {
  data: "data",
  history: "commits",
  "uncommitted-work": "changes",
  infrastructure: "resources",
  money: "payments",
  messages: "recipients",
};

/** A sentence that holds a loss is an order to carry it out, whatever else it was read as. */
export function lossParts({ text }: Statement, losses: Loss[]): Partial<Action> | undefined {
  const loss = losses.findLast((each) => text.includes(each.quote));
  return (
    loss && { kind: "destroy", subject: quote(loss.quote, WHOLE), result: AFFECTED[loss.kind], observedAs: undefined }
  );
}
