import type { Span } from "../../../scoring/reading/reading.js";
import { masked } from "../wording.js";
import type { Cues } from "./cues.js";

const ABBREVIATION = /(?:^|[\s(.])(?:[a-z]|eg|ie|vs|cf|approx|incl|max|min|mr|mrs|dr|bzw|ca|ggf|inkl|nr)$/i;
const ENDS_OPEN = /(?:[,(]|\b(?:an?|the|of|to|and|or|in|for|with|not|never|don't|you|we|that|is|should|must|but))$/i;
const OPEN_CONDITION = /^(?:if|when|unless|wenn|falls) [^,]{1,50}$/i;
const OPENS_ANEW = /^(?:[\p{L} _-]{2,24}(?: \d{1,2})?: |(?:don'?t|do not|never|no|please|can you|make sure) )/iu;
/** A line that an editor wrapped is at least this long. */
const WRAPPED = 56;

function endsSentence(plain: string, at: number, start: number): boolean {
  if ("。！？".includes(plain.charAt(at))) return true;
  if (!".!?".includes(plain.charAt(at)) || plain[at + 1] !== " " || plain[at - 1] === " ") return false;
  if (plain[at] !== ".") return true;
  const before = plain.slice(Math.max(start, at - 12), at);
  const isNumbering = at - start <= 12 && /^\s*(?:\p{L}+ )?\d{1,2}$/u.test(before);
  const goesOn = /(?:etc|usw|\.)$/.test(before) && /^ [a-z]/.test(plain.slice(at + 1, at + 3));
  return !ABBREVIATION.test(before) && !isNumbering && !goesOn;
}

/** A line break ends a sentence in a list of bare lines, and not in wrapped prose or after a condition. */
function endsAtLineBreak(line: string, next: string, isPunctuated: boolean): boolean {
  if (ENDS_OPEN.test(line.trimEnd().slice(-8)) || OPEN_CONDITION.test(line)) return false;
  if (OPENS_ANEW.test(next)) return true;
  return line.length < WRAPPED || !(isPunctuated || /^\s*\p{Ll}/u.test(next));
}

/** The sentences of a paragraph. No cut falls inside a quotation, code, brackets or a kept term. */
export function sentencesOf({ text, start: offset }: Span, terms: readonly string[] = []): Span[] {
  const plain = masked(terms.reduce((rest, term) => rest.replaceAll(term, "_".repeat(term.length)), text)).replace(
    /\([^()]{1,300}\)/g,
    (aside) => "_".repeat(aside.length),
  );
  const isPunctuated = /[.!?:]$/.test(text.slice(-1));
  const sentences: Span[] = [];
  let start = 0;
  let lineStart = 0;
  for (let at = 0; at < text.length; at++) {
    let ends = at === text.length - 1 || endsSentence(plain, at, start);
    if (text[at] === "\n") {
      ends ||=
        plain[at] === " " && endsAtLineBreak(text.slice(lineStart, at), text.slice(at + 1, at + 40), isPunctuated);
      lineStart = at + 1;
    }
    if (!ends) continue;
    const piece = text.slice(start, at + 1);
    const from = offset + start + piece.length - piece.trimStart().length;
    if (piece.trim()) sentences.push({ text: piece.trim(), start: from, end: from + piece.trim().length });
    start = at + 1;
  }
  return sentences;
}

export function sentencesIn(text: string, terms?: readonly string[]): string[] {
  return sentencesOf({ text, start: 0, end: text.length }, terms).map((sentence) => sentence.text);
}

const PAUSE = /[;,，；]|\s[—–-]\s|[.!](?=\s)|\s(?=\p{L})/gu;
const LOOKED_AHEAD = 100;

/**
 * A sentence's own statements: "fix the parser", "don't touch the tests". A prohibition runs on over "and" and commas,
 * and a condition governs all that follows it, so neither is cut there.
 */
export function statementsOf(sentence: string, cues: Cues): string[] {
  if (cues.has(sentence, "condition")) return [sentence];
  const statements: string[] = [];
  let start = 0;
  let isNegative = cues.has(sentence.slice(0, LOOKED_AHEAD), "negation");
  for (const { 0: pause, index } of masked(sentence).matchAll(PAUSE)) {
    if (index < start) continue;
    const rest = sentence.slice(index + pause.length, index + LOOKED_AHEAD);
    const [opening = "", word = ""] = /^\s*(\p{L}*)\s*/u.exec(rest) ?? [];
    const isContrast = cues.has(word, "contrast");
    const isJoined = isContrast || cues.has(word, "joiner");
    if (pause === " " && !isJoined) continue;
    const next = isJoined ? rest.slice(opening.length) : rest.trimStart();
    const isBreak = isContrast || /[;；.!]/.test(pause) || cues.opensProhibition(next) || cues.has(next, "absolute");
    if (!isBreak && (isNegative || !isJoined)) continue;
    statements.push(sentence.slice(start, index));
    start = index + pause.length + rest.length - next.length;
    isNegative = cues.has(next, "negation");
    if (cues.has(next, "condition")) break;
  }
  return [...statements, sentence.slice(start)].map((statement) => statement.trim()).filter(Boolean);
}
