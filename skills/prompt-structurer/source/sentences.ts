import { type Range, splitSentences } from "../../../scoring/text/sentences.js";
import type { Cues } from "./cues.js";
import { blanked, masked } from "./masked.js";

const UNCUT = /\*\*[^*]{1,600}\*\*|\([^()]{1,300}\)|(?<=^|\n)\p{L}{1,12} \d{1,2}\.|\betc\.(?= [a-z])/gu;
const ENDS_OPEN = /(?:[,(]|\b(?:an?|the|of|to|and|or|in|for|with|not|never|don't|you|we|that|is|should|must|but))$/i;
const OPEN_CONDITION = /^(?:if|when|unless|wenn|falls) [^,.]{1,50}$/i;
/** A line that an editor wrapped is at least this long. */
const WRAPPED = 56;

/** The sentences of a paragraph. No cut falls inside a quotation, code, bold text, brackets or a kept term. */
export function sentenceRanges(text: string, terms: readonly string[] = []): Range[] {
  const kept = terms.reduce((rest, term) => rest.replaceAll(term, blanked), text).replace(UNCUT, blanked);
  const plain = masked(kept).replace(/ /g, (space, at) => (kept[at] === "\n" ? "\n" : space));
  const isPunctuated = /[.:]/.test(text.slice(-1));
  // A line break ends a sentence in a list of bare lines, and not in wrapped prose or after a condition.
  const isWrapped = (at: number): boolean => {
    const line = text.slice(text.lastIndexOf("\n", at - 1) + 1, at).trimEnd();
    return ENDS_OPEN.test(line.slice(-8)) || OPEN_CONDITION.test(line) || (isPunctuated && line.length >= WRAPPED);
  };
  return splitSentences(plain, isWrapped).flatMap(([start, end]): Range[] => {
    const piece = text.slice(start, end);
    return piece.trim() ? [[end - piece.trimStart().length, start + piece.trimEnd().length]] : [];
  });
}

export function sentencesIn(text: string, terms?: readonly string[]): string[] {
  return sentenceRanges(text, terms).map((range) => text.slice(...range));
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
    const isBreak = isContrast || /[;；.!]/.test(pause) || cues.has(next, "forbids") || cues.has(next, "absolute");
    if (!isBreak && (isNegative || !isJoined)) continue;
    statements.push(sentence.slice(start, index));
    start = index + pause.length + rest.length - next.length;
    isNegative = cues.has(next, "negation");
    if (cues.has(next, "condition")) break;
  }
  return [...statements, sentence.slice(start)].map((statement) => statement.trim()).filter(Boolean);
}
