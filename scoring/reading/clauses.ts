import type { Clause, Language, Span, Word } from "./reading.js";
import { isLeadIn, senseOf } from "./roles.js";
import { isUnlistedVerb, isVerb, startsObject } from "./verbs.js";
import { is } from "./words.js";

const STOP = /(?<![(!?])[!?]+|[。！？؟।]+|(?<!\s)[.…](?![^\s"')])|[;；\n\r]/;
const COMMA = /[,，、:：]|\s[-–—]+\s/;
const QUESTION_MARK = /[?？؟]/;
const ABBREVIATION = /^(?:[a-z]|eg|ie|vs|approx|incl|bzw|ej)$/;
const LONGEST_LEAD_IN = 6;

/** The place between two words, where a clause may end. */
interface Seam {
  /** The spaces and marks there. */
  gap: string;
  word: Word;
  /** The next few words. */
  ahead: Word[];
  /** The open clause has more than a lead-in. */
  hasBody: boolean;
}

/** Cuts a stretch of prose into clauses: at the end of a sentence, and wherever a new request starts within one. */
export function toClauses(prose: Span, all: readonly Word[], language: Language): Clause[] {
  const between = (from: number, to: number): string => prose.text.slice(from - prose.start, to - prose.start);
  const words = all.filter((word) => !isListMarker(prose, word));
  const clauses: Clause[] = [];
  let from = 0;
  let hasBody = false;
  words.forEach((word, at) => {
    hasBody ||= !isLeadIn(word);
    const next = words[at + 1];
    const gap = between(word.end, next?.start ?? prose.end);
    if (next && (gap === " " || gap === "") && !is(next, "joiner")) return;
    const seam = { gap, word, ahead: words.slice(at + 1, at + 2 + LONGEST_LEAD_IN), hasBody };
    const kept = next ? (sentenceEnd(seam) ?? clauseEnd(seam, language)) : (stopIn(gap) ?? gap.length);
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

/** The "2" of "2. Add a test". */
function isListMarker({ text, start }: Span, word: Word): boolean {
  if (!/^\d\d?$/.test(word.key)) return false;
  const at = word.start - start;
  const opensLine = /(?:^|\n)[ \t]*$/.test(text.slice(Math.max(0, at - 8), at));
  return opensLine && /^\d+[.)-]\s+\S/.test(text.slice(at, at + 8));
}

/** How many marks before a clause's first word belong to it, like the "¿" of a question or the "$" of a price. */
function openingMarks(gap: string): number {
  return /[¿¡([$#/~]{1,3}$/.exec(gap.slice(-3))?.[0].length ?? 0;
}

/** How much of the gap the sentence keeps, if it ends there. A question keeps its mark; no other sentence does. */
function stopIn(gap: string): number | undefined {
  const stop = STOP.exec(gap);
  return stop ? stop.index + (QUESTION_MARK.test(stop[0]) ? stop[0].length : 0) : undefined;
}

function sentenceEnd({ gap, word }: Seam): number | undefined {
  if (gap === "." || (gap === ". " && ABBREVIATION.test(word.key))) return undefined;
  const isWrapped = is(word, "article", "preposition", "joiner") && /^[ \t]*\r?\n[ \t]*$/.test(gap);
  if (isWrapped) return undefined;
  // A full stop after a space ends a sentence, unless it is an argument: "git add . and commit".
  if (/^ +\. /.test(gap) && word.name !== "command" && !word.key.startsWith("-")) return 0;
  return stopIn(gap);
}

function clauseEnd({ gap, word, ahead, hasBody }: Seam, language: Language): number | undefined {
  const comma = gap.search(COMMA);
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
  return is(ahead[0], "speaker") || (is(head, "question") && !is(head, "condition"));
}
