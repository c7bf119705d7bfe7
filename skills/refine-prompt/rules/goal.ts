import type { Reading } from "../../../scoring/reading/reading.js";
import { capitalised, excerpt, quote } from "../wording.js";
import type { Action } from "./phrasing.js";

const MOST_PARTS = 4;

function part({ kind, words, object }: Action): string {
  if (kind === "error") return `fix the error ${quote(words)}`;
  if (kind === "symptom") return `fix the fault ${quote(words)}`;
  if (kind === "ask") return `answer ${quote(words)}`;
  if (kind === "follow") return `build what ${object} describes`;
  // A full stop inside the user's words would make the goal two sentences.
  return excerpt(words).replace(/[.!?] +/g, ", ");
}

/** One sentence that holds every outcome. An expectation stands in only where nothing is asked outright. */
export function goalOf(actions: Action[], { kind, text }: Reading): string {
  if (kind === "chat") return `None that can be read from ${quote(text, 60)}.`;
  const isRequest = (action: Action): boolean => !["symptom", "error", "expect", "ask"].includes(action.kind);
  const fault = actions.find((action) => action.kind === "error" || action.kind === "symptom");
  const leading = actions.filter((action) => isRequest(action) || action === fault);
  const outcomes = leading.length > 0 ? leading : actions;
  const parts = outcomes.slice(0, MOST_PARTS).map(part);
  const rest = outcomes.length - parts.length;
  const sentence = capitalised([...parts, ...(rest > 0 ? [`and ${rest} more as the prompt has them`] : [])].join("; "));
  return sentence.endsWith("…") ? sentence : `${sentence}.`;
}
