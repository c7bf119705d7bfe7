import type { Clause, Reading } from "../../../scoring/reading/reading.js";

/** What the heading or label above a sentence says that it is. */
type Section = "wish" | "fault" | "background" | "framing";

/** A sentence or list item of the user's. Clause roles are often wrong, but where a sentence ends seldom is. */
export interface Sentence {
  clauses: Clause[];
  /** It has a bullet or a number. */
  listed: boolean;
  /** It ends in a colon, so what it has to say comes after it. */
  introduces: boolean;
  /** It reads as a line that a program printed. */
  printed?: "output" | "failure";
  section?: Section;
}

/** A prompt with more clauses is a document, and stays the authority on the rest. */
export const MOST_CLAUSES = 300;
/** Past this length a run-on sentence is cut between clauses, so that each part can be quoted whole. */
const LONGEST = 280;
const WRAPPED_LINE = 55;
const BULLET = /(?:^|\n)[ \t]*(?:[-*+•–](?: \[[ x]\])?|\d\d?[.)])[ \t]*[*_"(]*$/;
const TERMINAL_OUTPUT = /[│┃╭╰┌└─]{2}|[│╭╰]|\w@[\w.-]{1,60}:[~/]|\+-{3}/;
const PRINTED_LINE =
  /^(?:\W{0,2}\d+ \||\$ |<\/?[\w-]+>|\[+\w+\]|[a-z]+[A-Z]\w*: |[a-z]+: (?:["'\d[{]|command not)|[^\s:]{0,99}[./]\w+(?::\d| \(\d+:)|:?\d+[/:]\w+[/:]|(?:- )?[a-z]+ (?:id|code|status): \S+$|[A-Z_]{3,}=\S+$)/;
const MARKUP = /^[^`]*(?:\{\w+: |<\w+ \w+=")|^\[[\w ]+\]: /;
const FAILURE = /\b[45]\d\d\b|fail|error|not found/i;
const SECTIONS: [Section, RegExp][] = [
  ["framing", /^(?:(?:steps|how) to reproduce|to reproduce|repro(?:duction)?(?: steps)?)$/i],
  ["wish", /^(?:expected(?: \w+)?|acceptance criteria|requirements|done when)$/i],
  ["fault", /^(?:(?:actual|observed)(?: \w+)?|current behaviou?r|got)$/i],
  ["background", /^(?:environment|versions?|(?:additional )?context|background|os|browser)$/i],
  ["background", /^(?:out of scope|non-goals|not in scope)$/i],
];

function sectionNamed(label: string): Section | undefined {
  return SECTIONS.find(([, pattern]) => pattern.test(label.replace(/\*|^\W*(?:what is )?the |\?/gi, "").trim()))?.[0];
}

function continues(before: Clause, clause: Clause, text: string): boolean {
  const gap = text.slice(before.end, clause.start);
  if (gap.length > 16 || /[?？؟]$/.test(before.text)) return false;
  if (/^[ ,，、:：–—)"'-]*$/.test(gap)) return true;
  // The full stop of "two things: 1. this, 2. that" ends nothing.
  if (gap === ". ") return /[:,] \d$/.test(before.text.slice(-4));
  if (!/^[ ,]*\r?\n[ \t]*$/.test(gap)) return false;
  if (PRINTED_LINE.test(clause.text)) return false;
  const line = text.slice(Math.max(before.end - WRAPPED_LINE, 0), before.end);
  const isWrapped = line.length === WRAPPED_LINE && !line.includes("\n");
  return gap.includes(",") || (isWrapped && /^\p{Ll}/u.test(clause.text));
}

/** With no error pasted, the output that tells of a failure is the report itself. */
function printedAs(at: number, text: string, hasError: boolean): Sentence["printed"] {
  const near = text.slice(Math.max(at - LONGEST, 0), at);
  if (!near.includes("\n")) return undefined;
  const start = at - near.length + near.lastIndexOf("\n") + 1;
  const [line = ""] = text.slice(start, start + LONGEST).split(/\r?\n/, 1);
  if (!PRINTED_LINE.test(line.trim()) && !MARKUP.test(line)) return undefined;
  return !hasError && FAILURE.test(line) ? "failure" : "output";
}

function clauseRuns({ clauses, text }: Reading): Clause[][] {
  const runs: Clause[][] = [];
  for (const clause of clauses.slice(0, MOST_CLAUSES)) {
    const run = runs.at(-1) ?? [];
    const [first, last] = [run[0], run.at(-1)];
    if (first && last && clause.end - first.start <= LONGEST && continues(last, clause, text)) run.push(clause);
    else runs.push([clause]);
  }
  return runs;
}

/** The user's own sentences, without headings and without what a terminal drew. */
export function sentencesOf(reading: Reading): Sentence[] {
  const { text } = reading;
  const hasError = reading.pastes.some(({ kind }) => kind === "error");
  const sentences: Sentence[] = [];
  let heading: { section?: Section; outlastsBlankLine: boolean } | undefined;
  let previousEnd = 0;
  for (const clauses of clauseRuns(reading)) {
    const [start, end] = [clauses[0]?.start ?? 0, clauses.at(-1)?.end ?? 0];
    const before = text.slice(Math.max(start - 16, previousEnd), start);
    const own = text.slice(start, Math.min(end, start + LONGEST));
    const listed = BULLET.test(before) && (previousEnd === 0 || before.includes("\n"));
    const introduces = /^\**\s?[:：]/.test(text.slice(end, end + 4)) || /[:：]$/.test(own);
    const isMarkdownHeading = /(?:^|\n)#{1,6} $/.test(before);
    if (/\n\s*\n/.test(before) && !listed && !heading?.outlastsBlankLine) heading = undefined;
    previousEnd = end;

    const named = sectionNamed(own.replace(/:$/, ""));
    if (named || (isMarkdownHeading && (sentences.length > 0 || own.split(" ").length <= 3))) {
      heading = { section: named, outlastsBlankLine: isMarkdownHeading };
    } else if (!TERMINAL_OUTPUT.test(own) || clauses.some(({ role, verb }) => role === "request" && verb)) {
      const label = own.includes(":") ? sectionNamed(own.slice(0, own.indexOf(":"))) : undefined;
      if (label) heading = undefined;
      const printed = printedAs(start, text, hasError);
      sentences.push({ clauses, listed, introduces, printed, section: label ?? heading?.section });
    }
  }
  return sentences;
}
