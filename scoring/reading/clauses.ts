import { isUnspaced } from "../text/letters.js";
import { endsSentence } from "../text/sentences.js";
import type { Clause, Language, Span, Word } from "./reading.js";
import { isLeadIn, senseOf } from "./roles.js";
import { isUnlistedVerb, isVerb, startsObject } from "./verbs.js";
import { is } from "./words.js";

const CLAUSE_STOP = /[;；\n\r]/;
const COMMA = /[,，、:：]|\s[-–—]+\s/;
const QUESTION_MARK = /[?？؟]/;
const LONGEST_MARKS = 12;
const LONGEST_LEAD_IN = 6;
const LINE_BREAK = /^[ \t]*\r?\n[ \t]*$/;
/** Editors and terminals wrap lines at about these widths. */
const NARROWEST_WRAP = 60;
const WIDEST_WRAP = 120;

/** The place between two words, where a clause may end. */
interface Seam {
  /** The spaces and marks there. */
  gap: string;
  /** How much of the gap its sentence keeps, if that ends there. */
  stop: number | undefined;
  word: Word;
  /** The next few words. */
  ahead: Word[];
  /** The open clause has more than a lead-in. */
  hasBody: boolean;
  /** The open clause's first few words. */
  opening(): Word[];
  /** The line up to here, or as much of it as a wrapped line could hold. */
  line(): string;
}

/** Cuts a stretch of prose into clauses: at the end of a sentence, and wherever a new request starts within one. */
export function toClauses(prose: Span, all: readonly Word[], language: Language): Clause[] {
  const between = (from: number, to: number): string => prose.text.slice(from - prose.start, to - prose.start);
  const words = withoutListMarkers(prose, all);
  const clauses: Clause[] = [];
  let from = 0;
  let hasBody = false;
  words.forEach((word, at) => {
    hasBody ||= !isLeadIn(word);
    const next = words[at + 1];
    const gap = between(word.end, next?.start ?? prose.end);
    if (next && (gap === " " || gap === "") && !is(next, "joiner", "guard")) return;
    const seam: Seam = {
      gap,
      stop: stopIn(prose.text, word.end - prose.start, gap),
      word,
      ahead: words.slice(at + 1, at + 2 + LONGEST_LEAD_IN),
      hasBody,
      opening: () => words.slice(from, Math.min(at + 1, from + 2 * LONGEST_LEAD_IN)),
      line: () => lastLine(between(Math.max(word.end - WIDEST_WRAP - 1, prose.start), word.end)),
    };
    const kept = next ? (sentenceEnd(seam) ?? clauseEnd(seam, language)) : (seam.stop ?? gap.length);
    if (kept === undefined) return;
    const own = words.slice(from, at + 1);
    const first = own[0] ?? word;
    const start = first.start - openingMarks(between(words[from - 1]?.end ?? prose.start, first.start));
    const text = between(start, word.end + (/^[,，、:：]/.test(gap) ? 0 : kept)).trimEnd();
    const marked = QUESTION_MARK.test(gap) || text.startsWith("¿");
    clauses.push({ text, start, end: start + text.length, ...senseOf(own, marked, language), words: own });
    from = at + 1;
    hasBody = false;
  });
  return clauses;
}

/** Leaves out the "2" of "2. Add a test". Within a line, a number is a marker only as the next of a list. */
function withoutListMarkers({ text, start }: Span, words: readonly Word[]): Word[] {
  let last = 0;
  return words.filter((word) => {
    if (word.key.length > 2 || !/^\d+$/.test(word.key)) return true;
    const at = word.start - start;
    if (!/^\d+[.)-]\s+\S/.test(text.slice(at, at + 8))) return true;
    const before = text.slice(Math.max(0, at - 8), at);
    const opensLine = /(?:^|\n)[ \t]*$/.test(before);
    const isNext = Number(word.key) === last + 1 && (last > 0 ? /\s$/ : /[:：]\s*$/).test(before);
    if (opensLine || isNext) last = Number(word.key);
    return !opensLine && !isNext;
  });
}

function lastLine(text: string): string {
  return text.slice(text.lastIndexOf("\n") + 1);
}

/** How many marks before a clause's first word belong to it, like the "¿" of a question or the "$" of a price. */
function openingMarks(gap: string): number {
  return /[¿¡([$#/~]{1,3}$/.exec(gap.slice(-3))?.[0].length ?? 0;
}

/** A question keeps its mark; no other sentence does. The gap stands at `offset` in the text. */
function stopIn(text: string, offset: number, gap: string): number | undefined {
  for (let at = 0; at < gap.length; at++) {
    if (!CLAUSE_STOP.test(gap.charAt(at)) && !endsSentence(text, offset + at)) continue;
    const marks = /[!?！？؟]*$/.exec(gap.slice(Math.max(0, at - LONGEST_MARKS), at + 1))?.[0] ?? "";
    return QUESTION_MARK.test(marks) ? at + 1 : at + 1 - (marks.length || 1);
  }
  return undefined;
}

function sentenceEnd(seam: Seam): number | undefined {
  const { gap, word, stop } = seam;
  if (LINE_BREAK.test(gap) && isWrapped(seam)) return undefined;
  const marker = gap.search(/\d/);
  if (marker >= 0) return stop !== undefined && stop <= marker ? stop : 0;
  // A full stop after a space ends a sentence, unless it is an argument: "git add . and commit".
  if (/^ +\. /.test(gap) && word.name !== "command" && !word.key.startsWith("-")) return 0;
  return stop;
}

/** A line that stops on a small word, or at the margin with no new sentence after it, goes on. */
function isWrapped({ word, ahead, line }: Seam): boolean {
  if (is(word, "article", "preposition", "joiner")) return true;
  const { length } = line();
  if (length < NARROWEST_WRAP || length > WIDEST_WRAP || isUnspaced(word.text) || ahead[0]?.name) return false;
  const opensAnew = is(ahead[0], "article", "pronoun", "near", "far", "auxiliary", "negation") || isLeadIn(ahead[0]);
  return !opensAnew && !opensRequest(ahead) && !opensSentence(ahead) && !isUnlistedVerb(ahead[0], ahead[1]);
}

function clauseEnd({ gap, word, ahead, hasBody, opening }: Seam, language: Language): number | undefined {
  const comma = gap.search(COMMA);
  // After a symptom, "without changing the URL" is part of what goes wrong.
  if (comma < 0 && is(ahead[0], "guard")) return senseOf(opening(), false, language).role === "request" ? 0 : undefined;
  if (comma < 0) return hasBody && is(ahead[0], "joiner") && !is(word, "joiner") && opensRequest(ahead) ? 0 : undefined;
  if (!hasBody) return is(word, "chat", "reply") ? comma : undefined;
  const alwaysEnds = language === "zh" || (language === "ja" && /[てで]$/.test(word.text));
  return alwaysEnds || opensRequest(ahead) || isUnlistedVerb(ahead[0], ahead[1]) || opensSentence(ahead)
    ? comma
    : undefined;
}

function opensRequest(ahead: readonly Word[]): boolean {
  const at = ahead.findIndex((word) => !isLeadIn(word));
  const head = ahead[at];
  if (!head) return false;
  if (ahead.slice(0, at).some((word) => is(word, "asking"))) return true;
  // "search and filter options" has no second verb; "search and filter the list" has.
  const next = ahead[at + 1];
  const standsAsVerb = startsObject(next) || (is(head, "chore") && is(head, "topic") && is(next, "destination"));
  const isCommand = isVerb(head) && (!is(head, "noun", "vague") || standsAsVerb);
  return isCommand || (is(head, "forbid") && !head.inflected);
}

function opensSentence(ahead: readonly Word[]): boolean {
  const head = ahead.find((word) => !isLeadIn(word));
  return (
    is(ahead[0], "speaker") ||
    (is(ahead[0], "aside") && is(ahead[1], "article")) ||
    (is(head, "question") && !is(head, "condition"))
  );
}
