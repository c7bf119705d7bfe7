import type { Clause, Language, Span, Word } from "./reading.js";
import { isLeadIn, isVerb, senseOf, startsObject } from "./roles.js";
import { is } from "./words.js";

const STOP = /[!?。！？؟।]+|(?<!\s)[.…](?![^\s"')])|[;；\n\r]/;
const COMMA = /[,，、:：]|\s[-–—]+\s/;
const ABBREVIATION = /^(?:[a-z]|eg|ie|vs|approx|incl|bzw|ej)$/;
const LEAD_IN_REACH = 6;

/** Cuts a stretch of prose into clauses: at the end of a sentence, and wherever a new request starts within one. */
export function toClauses(prose: Span, all: readonly Word[], language: Language): Clause[] {
  const between = (from: number, to: number): string => prose.text.slice(from - prose.start, to - prose.start);
  const words = all.filter((word) => !isListMarker(prose, word));
  const clauses: Clause[] = [];
  let open: Word[] = [];
  let hasBody = false;
  let start = prose.start;
  for (const [at, word] of words.entries()) {
    if (open.length === 0) start = word.start - attachedBefore(between(words[at - 1]?.end ?? prose.start, word.start));
    open.push(word);
    hasBody ||= !isLeadIn(word);
    const next = words[at + 1];
    const gap = between(word.end, next?.start ?? prose.end);
    const cut = next ? (sentenceEnd(gap, word) ?? clauseEnd(gap, words, at, hasBody, language)) : lastEnd(gap);
    if (cut === undefined) continue;
    const text = between(start, word.end + cut).trimEnd();
    const asks = /[?？؟]/.test(gap) || text.startsWith("¿");
    clauses.push({ text, start, end: start + text.length, ...senseOf(open, asks, language), words: open });
    open = [];
    hasBody = false;
  }
  return clauses;
}

/** The "2" of "2. Add a test". */
function isListMarker({ text, start }: Span, word: Word): boolean {
  if (!/^\d\d?$/.test(word.key)) return false;
  const before = text.slice(Math.max(0, word.start - start - 8), word.start - start);
  const opensLine = /\n\s*$/.test(before) || (word.start - start < 8 && before.trim() === "");
  return opensLine && /^[.)-]\s+\S/.test(text.slice(word.end - start, word.end - start + 6));
}

/** How many of the marks before a clause's first word belong to it, like the "¿" of a question or the "$" of a price. */
function attachedBefore(gap: string): number {
  return /[¿¡([$#./~]{1,3}$/.exec(gap.slice(-3))?.[0].length ?? 0;
}

/** A question keeps its mark; any other sentence ends before it. */
function stopIn(gap: string): number | undefined {
  const stop = STOP.exec(gap);
  return stop ? stop.index + (/[?？؟]/.test(stop[0]) ? stop[0].length : 0) : undefined;
}

function lastEnd(gap: string): number {
  return stopIn(gap) ?? (/^\s*[,，、:：]/.test(gap) ? 0 : gap.length);
}

function sentenceEnd(gap: string, word: Word): number | undefined {
  if (gap === " " || gap === "" || gap === ".") return undefined;
  if (gap === ". " && ABBREVIATION.test(word.key)) return undefined;
  const wrapped = is(word, "article", "preposition", "joiner") && /^[ \t]*\r?\n[ \t]*$/.test(gap);
  if (wrapped) return undefined;
  // A full stop after a space ends a sentence, unless it is the argument of a command: "git add . and commit".
  if (/^ +\. /.test(gap) && word.name !== "command" && !word.key.startsWith("-")) return 0;
  const stop = stopIn(gap);
  return stop !== undefined && /^[:：,]/.test(gap) ? 0 : stop;
}

function clauseEnd(
  gap: string,
  words: readonly Word[],
  at: number,
  hasBody: boolean,
  language: Language,
): number | undefined {
  const comma = gap === " " ? -1 : gap.search(COMMA);
  const word = words[at];
  if (!hasBody) return comma >= 0 && is(word, "chat", "reply") ? comma : undefined;
  if (comma >= 0 && (language === "zh" || (language === "ja" && /[てで]$/.test(word?.text ?? "")))) return comma;
  const next = words[at + 1];
  if (comma < 0 && (!is(next, "joiner") || is(word, "joiner"))) return undefined;
  return opensClause(words, at + 1, comma >= 0) ? Math.max(comma, 0) : undefined;
}

function opensClause(words: readonly Word[], from: number, afterComma: boolean): boolean {
  for (const [offset, word] of words.slice(from, from + LEAD_IN_REACH).entries()) {
    if (is(word, "asking") && words[from + offset + 1]) return true;
    if (isLeadIn(word)) continue;
    const next = words[from + offset + 1];
    if (word.inflected) return false;
    if (is(word, "forbid") || (afterComma && is(word, "question") && !is(word, "condition"))) return true;
    // "search and filter options" has no second verb; "search and filter the list" has.
    return isVerb(word) && (!is(word, "noun", "vague") || startsObject(next));
  }
  return false;
}
