import type { Phrases, Tag } from "../../lexicons/losses/lexicon.js";
import type { Mark } from "./marks.js";

interface Listing {
  tag: Tag;
  phrase: string;
  isBorrowed: boolean;
}

/** A listing that may start at some place. It is spelt out only once a text has its head. */
interface Candidate extends Listing {
  /** The letters with which every spelling starts. */
  head: string;
  spelt?: Spelt;
}

/** One way to write a part of a phrase. */
interface Spelling {
  letters: string;
  isStem: boolean;
}

interface Spelt {
  firsts: Spelling[];
  /** The parts that follow a gap. */
  later: Spelling[][];
}

/** Marks the phrases in lower-case text, up to a number of them. */
export type Phrasebook = (text: string, most?: number) => Mark[];

const GAP = " ... ";
const LONGEST_GAP = 120;
const CHOICE = /\(([^()]*)\)/;
const END_OF_HEAD = /[(* ß-ÿё]|$/;
const ACCENTED = /[ß-ÿё]/g;
const WITHOUT_UMLAUT: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue", ß: "ss" };

/** A letter or digit of a script that parts its words with spaces. */
export function isWordAt(text: string, index: number): boolean {
  // Reading past either end would give NaN, which slows every loop here.
  const code = index >= 0 && index < text.length ? text.charCodeAt(index) : 0;
  return (code >= 97 && code <= 122) || (code >= 48 && code <= 57) || (code >= 0xdf && code <= 0x52f);
}

/** Lower case that keeps every offset. Quotes around the whole prompt are the shell's habit, not a quotation. */
export function fold(text: string): string {
  const folded = text
    .replaceAll("İ", "i")
    .replaceAll("’", "'")
    .replaceAll(/[\t\u00a0]/g, " ")
    .toLowerCase();
  return /^\s*"[^"]*"\s*$/.test(folded) ? folded.replaceAll('"', " ") : folded;
}

export function only(phrases: Phrases, isKept: (tag: Tag) => boolean): Phrases {
  return Object.fromEntries(Object.entries(phrases).filter(([tag]) => isKept(tag as Tag)));
}

/** A borrowed phrase counts only where the language has no meaning of its own for it (Spanish "todos"). */
export function phrasebook(own: Phrases[], borrowed: Phrases = {}): Phrasebook {
  let candidatesAt: ((text: string, index: number) => Candidate[]) | undefined;
  return (text, most = Infinity) => {
    candidatesAt ??= indexed([...own.flatMap((phrases) => listingsOf(phrases, false)), ...listingsOf(borrowed, true)]);
    const marks: Mark[] = [];
    for (let index = 0; index < text.length && marks.length < most; ) {
      const mark = text[index] === " " ? undefined : longest(candidatesAt(text, index), text, index);
      if (mark) marks.push(mark);
      index = mark?.end ?? Math.max(wordEnd(text, index), index + 1);
    }
    return marks;
  };
}

function listingsOf(phrases: Phrases, isBorrowed: boolean): Listing[] {
  const listings: Listing[] = [];
  const add = (tag: Tag, phrase: string): void => {
    if (phrase.startsWith("(")) for (const chosen of choose(phrase)) add(tag, chosen);
    else listings.push({ tag, phrase, isBorrowed });
  };
  for (const [tag, list] of Object.entries(phrases)) for (const phrase of list.split(/,\s*/)) add(tag as Tag, phrase);
  return listings;
}

/** Looks listings up by how a word starts. */
function indexed(listings: Listing[]): (text: string, index: number) => Candidate[] {
  const byLetter = new Map<string, Listing[]>();
  for (const listing of listings) {
    const letter = unaccented(listing.phrase.charAt(0));
    if (!byLetter.get(letter)?.push(listing)) byLetter.set(letter, [listing]);
  }
  const byStart = new Map<number, Candidate[]>();
  return (text, index) => {
    const length = isWordAt(text, index) && isWordAt(text, index + 1) ? 2 : 1;
    const key = text.charCodeAt(index) + (length === 2 ? text.charCodeAt(index + 1) << 16 : 0);
    const known = byStart.get(key);
    if (known) return known;
    const candidates: Candidate[] = [];
    for (const { tag, phrase, isBorrowed } of byLetter.get(unaccented(text.charAt(index))) ?? []) {
      const second = phrase.charAt(1);
      if (second >= "a" && second <= "z" && length === 2 && second !== text[index + 1]) continue;
      candidates.push({ tag, phrase, isBorrowed, head: phrase.slice(0, phrase.search(END_OF_HEAD)), spelt: undefined });
    }
    byStart.set(key, candidates);
    return candidates;
  };
}

function unaccented(text: string): string {
  return text < "\u00df" && text.length === 1
    ? text
    : text.replace(ACCENTED, (letter) => letter.normalize("NFD").charAt(0));
}

/** Spells out the first choice in a phrase. */
function choose(phrase: string): string[] {
  const match = CHOICE.exec(phrase);
  if (!match?.[1]) return [phrase];
  const options = match[1].includes("|") ? match[1].split("|") : [match[1], ""];
  return options.map((option) => phrase.slice(0, match.index) + option + phrase.slice(match.index + match[0].length));
}

function spellings(part: string): Spelling[] {
  const chosen = choose(part);
  if (chosen.length > 1) return chosen.flatMap(spellings);
  const isStem = part.endsWith("*");
  const written = isStem ? part.slice(0, -1) : part;
  if (written.search(ACCENTED) < 0) return [{ letters: written, isStem }];
  const typed = [written, unaccented(written), written.replace(ACCENTED, (letter) => WITHOUT_UMLAUT[letter] ?? letter)];
  return Array.from(new Set(typed), (letters) => ({ letters, isStem }));
}

function spell(phrase: string): Spelt {
  const [firsts = [], ...later] = phrase.split(GAP).map(spellings);
  return { firsts, later };
}

function longest(candidates: Candidate[], text: string, start: number): Mark | undefined {
  let best: Mark | undefined;
  let ownEnd = 0;
  for (const candidate of candidates) {
    const { tag, isBorrowed, head } = candidate;
    if (!standsAt(head, text, start)) continue;
    candidate.spelt ??= spell(candidate.phrase);
    for (const first of candidate.spelt.firsts) {
      const end = endOf(first, text, start);
      if (end < (best?.end ?? 0) || (isBorrowed && end === ownEnd)) continue;
      const reach = candidate.spelt.later.reduce((from, part) => (from < 0 ? from : endOfNext(part, text, from)), end);
      if (reach < 0) continue;
      if (!isBorrowed) ownEnd = end;
      if (best?.end !== end) best = { start, end, reach, tags: [] };
      best.reach = Math.max(best.reach, reach);
      best.tags.push(tag);
    }
  }
  return best;
}

/** The last letter rules out most for less than a full comparison costs. */
function standsAt(letters: string, text: string, start: number): boolean {
  const last = letters.length - 1;
  if (last < 0) return true;
  if (start + last >= text.length || text.charCodeAt(start + last) !== letters.charCodeAt(last)) return false;
  return text.startsWith(letters, start);
}

/** Where a spelling that starts at `start` ends, or -1. */
function endOf({ letters, isStem }: Spelling, text: string, start: number): number {
  const end = start + letters.length;
  if (!letters || !standsAt(letters, text, start)) return -1;
  if (isStem) return wordEnd(text, end);
  return isWordAt(text, end - 1) && isWordAt(text, end) ? -1 : end;
}

/** Where the next part ends. A gap stays within one command. */
function endOfNext(part: Spelling[], text: string, from: number): number {
  const [gap = ""] = text.slice(from, from + LONGEST_GAP).split("&&", 1);
  let nearest = -1;
  for (const spelling of part) {
    for (let at = gap.indexOf(spelling.letters); at >= 0; at = gap.indexOf(spelling.letters, at + 1)) {
      const isInWord = isWordAt(text, from + at - 1) && (isWordAt(gap, at) || gap[at] === "-");
      const end = isInWord ? -1 : endOf(spelling, text, from + at);
      if (end >= 0 && (nearest < 0 || end < nearest)) nearest = end;
    }
  }
  return nearest;
}

function wordEnd(text: string, from: number): number {
  let end = from;
  while (isWordAt(text, end)) end++;
  return end;
}
