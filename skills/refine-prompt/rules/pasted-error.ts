import type { Reading } from "../../../scoring/reading/reading.js";
import { code, quote, verbatim, WHOLE } from "../../wording.js";
import type { Action } from "./phrasing.js";

/** The line of a pasted error that says what went wrong. */
function errorLine(paste: string): string {
  const lines = paste
    .split("\n", 400)
    .map((line) => line.trim())
    .filter((line) => /\p{L}/u.test(line) && !line.startsWith("```"));
  const messages = lines.filter((line) => !/^(?:at |File |Traceback|raise |throw |ERROR in |\S+@\S+:)/.test(line));
  const telling =
    messages.find((line) => /(?:error|exception|panic|fatal)[^:\s]{0,12}(?: \w+)?: +\S/i.test(line.slice(0, 300))) ??
    messages.find((line) => /^[^\s:]{1,200}:\d+:\d+: \S/.test(line)) ??
    messages.find((line) => /error|exception|fail|panic|fatal|cannot|not |denied|refused|\b[45]\d\d\b/i.test(line));
  return verbatim(telling ?? messages[0] ?? lines[0] ?? paste);
}

/** The first name that a message quotes is enough to tell it by. */
function errorSubject(message: string): string {
  const name = /(?<=^| )['"`]([^'"`]{2,60})['"`]/.exec(message)?.[1];
  return name ? `the error about ${code(name)}` : quote(message, WHOLE);
}

export function errorAction({ kind, pastes }: Reading): Action[] {
  const paste = kind === "task" ? pastes.find((each) => each.kind === "error") : undefined;
  if (!paste) return [];
  const words = errorLine(paste.text);
  const name = /\b[A-Z][A-Za-z]{2,40}(?:Error|Exception)\b|\b(?:TS|CS|E)\d{4}\b/.exec(words)?.[0];
  return [{ kind: "error", words, subject: name ? `that ${code(name)}` : errorSubject(words) }];
}
