import { comparable } from "../../wording.js";
import { withoutStatement } from "../conflicts/resolve.js";
import { DEPENDENT_TAGS } from "../contract.js";
import type { Edit } from "../job.js";
import { keyWords, namesIn, shareOf } from "../source/key-words.js";
import { type Entry, isIn } from "../xml/entries.js";

export const PARTS =
  "rule|constraint|criterion|criteria|check|anti[- _]?pattern|line|sentence|step|gate|guardrail|requirement|restriction|note|part|section|tag|phase|regel";
const FRAME = new RegExp(
  `\\b(?:${PARTS}|about|regarding|success|limit|touch\\w*|modif\\w+|chang\\w+|edit\\w*)s?\\b`,
  "gi",
);

/** What a rule is about, without the words that any mention of a rule has. */
export function subjectOf(text: string): Set<string> {
  return keyWords(text.replace(FRAME, " "));
}

/** The anti-patterns and criteria that speak of all that this rule speaks of, whoever wrote them. */
export function dependentsOf(rule: Entry, entries: Entry[]): Entry[] {
  if (isIn(rule, ...DEPENDENT_TAGS)) return [];
  const subject = subjectOf(rule.text);
  // One common word, such as "tests", ties nothing together.
  const isTelling = subject.size > 1 || namesIn(rule.text, "file", "directory").length > 0;
  const speaksOfIt = ({ text }: Entry): boolean =>
    isTelling ? shareOf(subject, keyWords(text)) === 1 : comparable(text).includes(comparable(rule.text));
  return entries.filter((entry) => isIn(entry, ...DEPENDENT_TAGS) && speaksOfIt(entry));
}

/** Removes a rule, its dependents, and its words from a task that repeats it. */
export function removal(rule: Entry, entries: Entry[]): Edit[] {
  const repeatsIt = (entry: Entry): boolean =>
    entry !== rule && isIn(entry, "task") && comparable(entry.text).endsWith(` ${comparable(rule.text)}`);
  return [
    ...[rule, ...dependentsOf(rule, entries)].map(({ id }) => ({ entry: id, text: "" })),
    ...entries.filter(repeatsIt).map(({ id, text }) => ({ entry: id, text: withoutStatement(text, rule.text) })),
  ];
}
