import type { Phrases, Tag } from "../lexicons/loss-tags.js";
import { WordLists } from "../text/word-lists.js";
import type { Mark } from "./marks.js";

interface Listing {
  tag: Tag;
  phrase: string;
  isBorrowed: boolean;
  /** What every spelling starts with, and the spellings of each part. Both are worked out on first need. */
  head: string | undefined;
  parts: Spelling[][] | undefined;
}

type ListingsFor = (letter: string) => Listing[];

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
const START_LETTERS = 3;
/** The highest code that `isWordAt` takes. */
const LAST_LETTER = 0x52f;
const CHOICE = /\(([^()]*)\)/;
const END_OF_HEAD = /[(* ß-ÿё]|$/;
const ACCENTED = /[ß-ÿё]/g;
const PLAIN_FORMS: Record<string, string> = { İ: "i", "’": "'" };
/** The accented letters for which a plain one may be typed. */
const WITH_ACCENT: Record<string, string> = {
  a: "àáâãäå",
  c: "ç",
  e: "èéêë",
  i: "ìíîï",
  n: "ñ",
  o: "òóôõö",
  u: "ùúûü",
  y: "ýÿ",
  е: "ё",
};
const WITHOUT_UMLAUT: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue", ß: "ss" };

/** A letter or digit of a script that parts its words with spaces. */
export function isWordAt(text: string, index: number): boolean {
  // Reading past either end would give NaN, which slows every loop here.
  const code = index >= 0 && index < text.length ? text.charCodeAt(index) : 0;
  return (code >= 97 && code <= 122) || (code >= 48 && code <= 57) || (code >= 0xdf && code <= LAST_LETTER);
}

/** Lower case that keeps every offset. Quotes around the whole prompt are the shell's habit, not a quotation. */
export function fold(text: string): string {
  const folded = text.replace(/[İ’\t\u00a0]/g, (character) => PLAIN_FORMS[character] ?? " ").toLowerCase();
  return /^\s*"[^"]*"\s*$/.test(folded) ? folded.replaceAll('"', " ") : folded;
}

export function only(phrases: Phrases, isKept: (tag: Tag) => boolean): Phrases {
  return Object.fromEntries(Object.entries(phrases).filter(([tag]) => isKept(tag as Tag)));
}

/** A borrowed phrase counts only where the language has no meaning of its own for it (Spanish "todos"). */
export function phrasebook(own: Phrases[], borrowed: Phrases = {}): Phrasebook {
  let entriesAt: ((text: string, index: number) => Entry[]) | undefined;
  return (text, most = Infinity) => {
    entriesAt ??= indexed(listingsOf(own, false), listingsOf([borrowed], true));
    const marks: Mark[] = [];
    for (let index = 0; index < text.length && marks.length < most; ) {
      const mark = text[index] === " " ? undefined : longest(entriesAt(text, index), text, index);
      if (mark) marks.push(mark);
      index = mark?.end ?? Math.max(wordEnd(text, index), index + 1);
    }
    return marks;
  };
}

/** Gives the listings that may start with a letter. */
function listingsOf(books: Phrases[], isBorrowed: boolean): ListingsFor {
  const lists = new WordLists(books.flatMap((phrases) => Object.entries(phrases) as [Tag, string][]));
  const known = new Map<string, Listing[]>();
  const listing = (tag: Tag, phrase: string): Listing => ({
    tag,
    phrase,
    isBorrowed,
    head: undefined,
    parts: undefined,
  });
  const chosen: Listing[] = [];
  const addChoices = (tag: Tag, phrase: string): void => {
    if (phrase.startsWith("(")) for (const option of choose(phrase)) addChoices(tag, option);
    else chosen.push(listing(tag, phrase));
  };
  for (const { tag, entry } of lists.startingWith("(")) addChoices(tag, entry);
  const find = (letter: string): Listing[] => {
    const forms = letter + (WITH_ACCENT[letter] ?? "");
    const listings = chosen.filter(({ phrase }) => phrase && forms.includes(phrase.charAt(0)));
    for (const form of forms) for (const { tag, entry } of lists.startingWith(form)) listings.push(listing(tag, entry));
    known.set(letter, listings);
    return listings;
  };
  return (letter) => known.get(letter) ?? (letter === "(" ? [] : find(letter));
}

/** Looks entries up by how a word starts, and spells a phrase out only when a text first needs it. */
function indexed(own: ListingsFor, borrowed: ListingsFor): (text: string, index: number) => Entry[] {
  const byStart = new Map<number, Entry[]>();
  return (text, index) => {
    // The first letters as one number. Any other character stands alone, below zero.
    let key = 0;
    let end = index;
    while (end < index + START_LETTERS && isWordAt(text, end)) key = key * (LAST_LETTER + 1) + text.charCodeAt(end++);
    if (end === index) key = -text.charCodeAt(end++) - 1;
    let entries = byStart.get(key);
    if (!entries) {
      const letter = text.charAt(index);
      entries = entriesStarting(text.slice(index, end), own(letter).concat(borrowed(letter)));
      byStart.set(key, entries);
    }
    return entries;
  };
}

function entriesStarting(start: string, listings: Listing[]): Entry[] {
  const fits = (letters: string): boolean => letters.startsWith(start) || start.startsWith(letters);
  const entries: Entry[] = [];
  for (const listing of listings) {
    const { tag, phrase, isBorrowed } = listing;
    listing.head ??= phrase.slice(0, phrase.search(END_OF_HEAD));
    if (!fits(listing.head)) continue;
    listing.parts ??= phrase.split(GAP).map(spellings);
    const [firsts = [], ...later] = listing.parts;
    for (const first of firsts) if (fits(first.letters)) entries.push({ tag, isBorrowed, first, later });
  }
  return entries;
}

function unaccented(text: string): string {
  return text.replace(ACCENTED, (letter) => letter.normalize("NFD").charAt(0));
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

function longest(entries: Entry[], text: string, start: number): Mark | undefined {
  let best: Mark | undefined;
  let ownEnd = 0;
  for (const { tag, first, later, isBorrowed } of entries) {
    const end = endOf(first, text, start);
    if (end < (best?.end ?? 0) || (isBorrowed && end === ownEnd)) continue;
    let reach = end;
    for (const part of later) if (reach >= 0) reach = endOfNext(part, text, reach);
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
  // The last letter rules out most for less than a full comparison costs.
  if (end > text.length || text.charCodeAt(end - 1) !== letters.charCodeAt(letters.length - 1)) return -1;
  if (!text.startsWith(letters, start)) return -1;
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
