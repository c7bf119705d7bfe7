import type { Gap, GapKind } from "./gaps/gap.js";
import type { Reading } from "./reading/reading.js";
import { specificWordCount, termsOf } from "./reading/specific-words.js";
import { wordsOf } from "./reading/words.js";
import { fold } from "./text/fold.js";

/** With one of these, there is nothing to start on. */
export const BLOCKING_KINDS = [
  "no-request",
  "no-target",
  "no-outcome",
  "earlier-context",
  "missing-attachment",
] as const satisfies GapKind[];

export const DOUBT_KINDS = [
  ...BLOCKING_KINDS,
  "two-readings",
  "several-outcomes",
  "open-scope",
  "no-measure",
  "loose-looks",
  "loss",
] as const satisfies GapKind[];

/** A gap that a refiner saw. */
export interface Doubt {
  kind: (typeof DOUBT_KINDS)[number];
  /** The request's own words. */
  quote?: string;
}

/** A gap that the word rules suspect, for a refiner to judge. */
export interface Lead {
  kind: GapKind;
  quote: string;
}

/** A refiner's claim that the words in `by` supply what the lead of this kind misses. */
export interface Settlement {
  lead: string;
  by: string;
}

/** A claim that held. */
export interface SettledLead extends Settlement {
  /** The clause in which the lead stood. */
  quote: string;
  from: "request" | "conversation";
}

export function leadOf({ kind, quotes }: Gap): Lead {
  return { kind, quote: quotes[0] ?? "" };
}

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]/gu;

function spacedWords(text: string): string {
  const bare = fold(text.normalize()).replace(UNSPACED, " $& ").replace(/['’]/g, "");
  return ` ${bare.replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
}

/** A test for whole words of any of the texts, whatever their case, accents and marks. An ellipsis may skip some. */
export function quotedFrom(...texts: readonly string[]): (words: string) => boolean {
  let sources: string[] | undefined;
  return (words) => {
    const parts = words
      .split(/…|\.{3}/)
      .map(spacedWords)
      .filter((part) => part.trim());
    if (parts.length === 0) return words.trim() !== "" && texts.some((text) => text.includes(words.trim()));
    sources ??= texts.map(spacedWords);
    return sources.some((source) => parts.every((part) => source.includes(part)));
  };
}

/** One stray word, as in "fix it dude", is no target. A name counts as two. */
const WORDS_FOR_A_TARGET = 2;

/** The claim holds if its words were really said, and say something specific that the lead's own do not. */
export function settle(
  { kind, quote }: Lead,
  { by }: Settlement,
  reading: Reading,
  earlier: readonly string[],
): SettledLead | undefined {
  const isLeadsOwn = quotedFrom(quote);
  const added = wordsOf(by).filter(({ text }) => !isLeadsOwn(text));
  const clause = reading.clauses.find(({ text }) => quotedFrom(text)(quote))?.text ?? quote;
  const claim = { lead: kind, quote: clause, by };
  if (!quotedFrom(reading.text)(by))
    return specificWordCount(added) >= 1 && quotedFrom(...earlier)(by) ? { ...claim, from: "conversation" } : undefined;
  // Half of a set phrase, such as "ahead", would pass for a specific word.
  const said = termsOf(reading);
  const needed = kind === "no-target" || kind === "no-request" ? WORDS_FOR_A_TARGET : 1;
  return specificWordCount(added.filter((word) => said.has(word))) >= needed
    ? { ...claim, from: "request" }
    : undefined;
}
