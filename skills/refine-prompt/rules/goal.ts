import type { Reading } from "../../../scoring/reading/reading.js";
import { capitalised, excerpt, listed, quote, WHOLE } from "../../wording.js";
import type { Action, ActionKind } from "./phrasing.js";

const MOST_PARTS = 5;

/** An order is a goal as it stands. Anything else is quoted after a verb of ours. */
const VERBS: Partial<Record<ActionKind, string>> = {
  error: "fix the error",
  symptom: "fix the reported fault",
  ask: "answer",
  expect: "meet",
  address: "act on",
  detail: "act on",
  step: "act on",
  exclude: "leave out",
};

/** These qualify an outcome, and are in the goal only when there is none. */
const QUALIFYING: ActionKind[] = ["detail", "step", "exclude"];

function order({ kind, words, subject }: Action): string {
  if (kind === "follow") return `build what ${subject} describes`;
  const line = excerpt(words, WHOLE);
  return /^\p{Lu}\p{Ll}+ /u.test(line) ? line.charAt(0).toLowerCase() + line.slice(1) : line;
}

function verbOf({ kind, ordered, isCommand }: Action): string | undefined {
  if (isCommand) return "carry out";
  return ordered ? undefined : VERBS[kind];
}

/** Neighbours of one kind share their verb. */
function parts(actions: Action[]): string[] {
  const runs: Action[][] = [];
  for (const action of actions) {
    const run = runs.at(-1);
    if (run?.[0] && verbOf(action) && verbOf(run[0]) === verbOf(action)) run.push(action);
    else runs.push([action]);
  }
  return runs.flatMap((run) => {
    const verb = run[0] && verbOf(run[0]);
    return verb ? `${verb} ${listed(run.map(({ words }) => quote(words, WHOLE)))}` : run.map(order);
  });
}

/** A question is put with the reports that it is about, which are not there to be acted on. */
function questionGoal(questions: Action[], actions: Action[]): string {
  const about = actions.filter((action) => !questions.includes(action)).slice(-2);
  const given = about.length > 0 ? `, given ${listed(about.map(({ words }) => quote(words, WHOLE)))}` : "";
  const more = questions.length > MOST_PARTS ? "; answer the rest too" : "";
  return `${capitalised(parts(questions.slice(0, MOST_PARTS)).join("; "))}${more}${given}.`;
}

/** One sentence that holds every outcome. The items of a list are counted, since the criteria spell them out. */
export function goalOf(actions: Action[], { kind, text }: Reading): string {
  if (kind === "chat") return `Not stated in ${quote(text, 80)}.`;
  const questions = actions.filter((action) => action.kind === "ask");
  if (kind === "question" && questions.length > 0) return questionGoal(questions, actions);
  const outcomes = actions.filter((action) => !QUALIFYING.includes(action.kind));
  const unlisted = outcomes.filter((action) => !action.listed);
  const isItemised = unlisted.length > 0 && outcomes.length - unlisted.length > 1;
  const wanted = isItemised ? unlisted : outcomes.length > 0 ? outcomes : actions;
  // Where there is no room for all, what is asked outright comes before what we cannot place.
  const sure = wanted.filter((action) => action.kind !== "address");
  const kept = (wanted.length > MOST_PARTS && sure.length > 0 ? sure : wanted).slice(0, MOST_PARTS);
  const rest = Math.max(outcomes.length - kept.length, 0);
  const more = `, with the ${rest > 1 ? `${rest} ` : ""}${isItemised ? "listed" : "other"} point${rest > 1 ? "s" : ""}`;
  const [opening] = actions;
  const given = opening?.kind === "detail" && outcomes.length > 0 ? `, given ${quote(opening.words, WHOLE)}` : "";
  const sentence = capitalised(parts(kept).join("; ")) + (rest > 0 ? more : given);
  return sentence.endsWith("…") ? sentence : `${sentence}.`;
}
