import type { Phrases, Tag } from "../../lexicons/losses/lexicon.js";
import type { Mark } from "./marks.js";

interface Listing {
  tag: Tag;
  phrase: string;
  isBorrowed: boolean;
}

/** One way to write a part of a phrase. */
interface Spelling {
  letters: string;
  isStem: boolean;
}

interface Entry {
  tag: Tag;
  isBorrowed: boolean;
  first: Spelling;
  /** The parts that follow a gap. */
  later: Spelling[][];
}

/** Marks the phrases in lower-case text, up to a number of them. */
export type Phrasebook = (text: string, most?: number) => Mark[];

const GAP = " ... ";
const LONGEST_GAP = 120;
const CHOICE = /\(([^()]*)\)/;
const ACCENTED = /[ß-ÿё]/g;
const WITHOUT_UMLAUT: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue", ß: "ss" };

/** A letter or digit of a script that parts its words with spaces. */
export function isWordAt(text: string, index: number): boolean {
  const code = text.charCodeAt(index);
  return (code >= 97 && code <= 122) || (code >= 48 && code <= 57) || (code >= 0xdf && code <= 0x52f);
}

/** A borrowed phrase counts only where the language has no meaning of its own for it (Spanish "todos"). */
export function phrasebook(own: Phrases[], borrowed: Phrases = {}): Phrasebook {
  let entriesAt: ((text: string, index: number) => Entry[]) | undefined;
  return (text, most = Infinity) => {
    entriesAt ??= indexed([...own.flatMap((phrases) => listingsOf(phrases, false)), ...listingsOf(borrowed, true)]);
    const marks: Mark[] = [];
    for (let index = 0; index < text.length && marks.length < most; ) {
      const mark = text[index] === " " ? undefined : longest(entriesAt(text, index), text, index);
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

/** Looks entries up by how they start, and spells a phrase out only when a text first needs it. */
function indexed(listings: Listing[]): (text: string, index: number) => Entry[] {
  const byLetter = new Map<string, Listing[]>();
  for (const listing of listings) {
    const letter = unaccented(listing.phrase.charAt(0));
    if (!byLetter.get(letter)?.push(listing)) byLetter.set(letter, [listing]);
  }
  const byStart = new Map<number, Entry[]>();
  return (text, index) => {
    const length = isWordAt(text, index) && isWordAt(text, index + 1) ? 2 : 1;
    const key = text.charCodeAt(index) + (length === 2 ? text.charCodeAt(index + 1) << 16 : 0);
    const known = byStart.get(key);
    if (known) return known;
    const start = text.slice(index, index + length);
    const mayFit = ({ phrase }: Listing): boolean =>
      length === 1 || !/[a-z]/.test(phrase.charAt(1)) || phrase[1] === start[1];
    const candidates = byLetter.get(unaccented(start.charAt(0)))?.filter(mayFit) ?? [];
    const entries = candidates.flatMap(entriesOf).filter(({ first }) => first.letters.startsWith(start));
    byStart.set(key, entries);
    return entries;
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

function entriesOf({ tag, phrase, isBorrowed }: Listing): Entry[] {
  const [firsts = [], ...later] = phrase.split(GAP).map(spellings);
  return firsts.map((first) => ({ tag, isBorrowed, first, later }));
}

function longest(entries: Entry[], text: string, start: number): Mark | undefined {
  let best: Mark | undefined;
  let ownEnd = 0;
  for (const { tag, first, later, isBorrowed } of entries) {
    const end = endOf(first, text, start);
    if (end < (best?.end ?? 0) || (isBorrowed && end === ownEnd)) continue;
    const reach = later.reduce((from, part) => (from < 0 ? from : endOfNext(part, text, from)), end);
    if (reach < 0) continue;
    if (!isBorrowed) ownEnd = end;
    if (best?.end !== end) best = { start, end, reach, tags: [] };
    best.reach = Math.max(best.reach, reach);
    best.tags.push(tag);
  }
  return best;
}

/** Where a spelling that starts at `start` ends, or -1. */
function endOf({ letters, isStem }: Spelling, text: string, start: number): number {
  const end = start + letters.length;
  if (text.charCodeAt(end - 1) !== letters.charCodeAt(letters.length - 1) || !text.startsWith(letters, start))
    return -1;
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
