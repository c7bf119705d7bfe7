import type { Reading } from "../../../scoring/reading/reading.js";
import type { Criterion } from "../schema.js";
import { code, quote } from "../wording.js";
import type { Action } from "./phrasing.js";

/** Phrases that each give a check of their own, beyond the outcome that they qualify. */
const QUALIFIERS: [pattern: RegExp, criterion: (words: string) => string][] = [
  [
    /\b(?:at most|at least|no more than|more than|less than|fewer than|longer than|older than|up to|max(?:imum)?(?: of)?|under|over|within|limit\w* (?:to|of)) \$?\d[\d.,]*(?: ?[a-z%]+)?/i,
    (words) => `The limit ${quote(words)} is tried on both sides: just inside it, and just past it.`,
  ],
  [
    /\b(?:only )?(?:when(?:ever)?|if|unless) (?!possible|needed|necessary|you\b|done)[^,;.]{6,80}/i,
    (words) => `The case ${quote(words)} is tried, and so is its opposite.`,
  ],
  [
    /\b(?:every|all(?: of)?(?: the)?|each) (?!(?:one|time|other|that|this|them|these|those|right|good|work)\b)[\w./-]{3,40}(?: (?:in|under|from) [\w./@-]{2,60})?/i,
    (words) => `A search for ${quote(words)} turns up none that was missed.`,
  ],
];

const UNQUALIFIED = ["ask", "error", "operate", "commit", "push", "document", "follow"];

function qualifierCriteria(actions: Action[]): Criterion[] {
  const qualified = actions.filter(({ kind }) => !UNQUALIFIED.includes(kind));
  return QUALIFIERS.flatMap(([pattern, criterion]) => {
    const words = qualified.map((action) => pattern.exec(action.words)?.[0].trim()).find(Boolean);
    return words ? [{ text: criterion(words), anchor: words }] : [];
  });
}

function mentionCriteria({ mentions }: Reading, actions: Action[]): Criterion[] {
  const kinds = actions.map(({ kind }) => kind);
  const isFault = kinds.some((kind) => kind === "fix" || kind === "symptom" || kind === "error");
  const own = mentions.filter(({ pasted, prohibited }) => !pasted && !prohibited);
  const route = own.find(({ kind }) => kind === "route");
  const command = own.find(({ kind }) => kind === "command");
  const criteria: Criterion[] = [];
  if (route && (isFault || kinds.includes("add"))) {
    criteria.push({ text: `A real request to ${code(route.text)} shows the new behaviour.`, anchor: route.text });
  }
  if (command && isFault)
    criteria.push({ text: `${code(command.text)} runs to its end and exits 0.`, anchor: command.text });
  return criteria;
}

/** The checks that the prompt's limits, conditions, routes and commands give. */
export function detailCriteria(reading: Reading, actions: Action[]): Criterion[] {
  if (reading.kind === "question") return [];
  return [...qualifierCriteria(actions), ...mentionCriteria(reading, actions)];
}
