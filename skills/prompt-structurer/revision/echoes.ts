import { withoutStatement } from "../conflicts/resolve.js";
import type { Edit } from "../job.js";
import { keyWords, shareOf } from "../source/key-words.js";
import { comparable, flattened } from "../wording.js";
import { type Entry, isIn } from "../xml/entries.js";

/** The tags whose lines are written for a rule that stands elsewhere. */
export const ECHO_TAGS = ["anti_patterns", "success_criteria"];

export const PARTS =
  "rule|constraint|criterion|criteria|check|anti[- _]?pattern|line|sentence|step|gate|guardrail|requirement|restriction|note|part|section|tag|phase|regel";
const FRAME = new RegExp(
  `\\b(?:${PARTS}|about|regarding|success|limit|touch\\w*|modif\\w+|chang\\w+|edit\\w*)s?\\b`,
  "gi",
);
const QUOTE = /(?:, | or | oder )?“[^“”]*”(?: in its phase| in der jeweiligen Phase)?/g;
const UNQUOTED_ECHO = /^(?:You did not|The diff has no change to|Changing) /;

/** What a rule is about, without the words that any mention of a rule has. */
export function subjectOf(text: string): Set<string> {
  return keyWords(text.replace(FRAME, " "));
}

function quotes(quote: string, rule: Entry): boolean {
  const words = comparable(quote.slice(quote.indexOf("“") + 1, quote.indexOf("”")).replace(/ …$/, ""));
  return words.length > 3 && comparable(flattened(rule.text)).includes(words);
}

/** The anti-patterns, criteria and defaults that were written for this rule. */
export function echoesOf(rule: Entry, entries: Entry[]): Entry[] {
  const subject = subjectOf(rule.text);
  const isEcho = (entry: Entry): boolean => {
    if (entry.text.match(QUOTE)?.some((quote) => quotes(quote, rule))) return true;
    if (!isIn(entry, ...ECHO_TAGS) || !UNQUOTED_ECHO.test(entry.text)) return false;
    const own = subjectOf(entry.text.replace(UNQUOTED_ECHO, "").replace(/, whether by hand.*/, ""));
    return shareOf(subject, own) > 0 && shareOf(own, subject) === 1;
  };
  return entries.filter(
    (entry) =>
      entry !== rule && isIn(entry, ...ECHO_TAGS, "autonomy_guardrails", "ambiguity_handling") && isEcho(entry),
  );
}

/** A line that guards several rules goes on guarding the others. */
function withoutQuote(text: string, rule: Entry): string {
  const all = text.match(QUOTE) ?? [];
  const others = all.filter((quote) => !quotes(quote, rule));
  const isList = all.slice(1).every((quote) => !quote.startsWith("“"));
  if (others.length === 0 || !isList) return "";
  return text.replace(all.join(""), () => others.join("").replace(/^[^“]+/, ""));
}

/** Removes a rule, its echoes, and its words from a task that repeats it. */
export function removal(rule: Entry, entries: Entry[]): Edit[] {
  const repeatsIt = (entry: Entry): boolean =>
    entry !== rule && isIn(entry, "task") && comparable(entry.text).endsWith(` ${comparable(rule.text)}`);
  return [
    { entry: rule.id, text: "" },
    ...echoesOf(rule, entries).map(({ id, text }) => ({ entry: id, text: withoutQuote(text, rule) })),
    ...entries.filter(repeatsIt).map(({ id, text }) => ({ entry: id, text: withoutStatement(text, rule.text) })),
  ];
}
