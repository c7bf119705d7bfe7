import { WordLists } from "./word-lists.js";

/** Where a phrase stands in a text, and every tag that it was listed under. */
export interface PhraseMatch<Tag> {
  tags: readonly Tag[];
  start: number;
  end: number;
}

/** Phrases by their first letters, longest first. */
type Shelf<Tag> = Map<number, Phrase<Tag>[]>;

/** The phrases that start with the same two letters are put on a shelf when a text first has a word that does. */
export interface PhraseIndex<Tag> {
  /** How many of its lists hold anything. */
  size: number;
  lists: WordLists<Tag>;
  shelves: Map<number, Shelf<Tag>>;
}

interface Phrase<Tag> {
  text: string;
  length: number;
  last: number;
  anyEnding: boolean;
  tags: Tag[];
}

const KEY_LETTERS = 3;
const MARKED = /[\u00c0-\u024f\u2019ёЁйЙ]/g;
const UNDECOMPOSED: Record<string, string> = { "\u2019": "'", ı: "i", ł: "l", Ł: "l" };

/** Lower case without accents. The length never changes, so offsets hold for the original too. */
export function fold(text: string): string {
  return text.replace(MARKED, (letter) => UNDECOMPOSED[letter] ?? letter.normalize("NFD").charAt(0)).toLowerCase();
}

/** Indexes comma-separated phrases under their tags. A closing `*` stands for any ending. */
export function indexPhrases<Tag>(lists: Iterable<readonly [Tag, string]>): PhraseIndex<Tag> {
  const folded = [...lists].filter(([, list]) => list).map(([tag, list]) => [tag, fold(list)] as const);
  return { size: folded.length, lists: new WordLists(folded), shelves: new Map() };
}

function shelfAt<Tag>({ lists, shelves }: PhraseIndex<Tag>, text: string, at: number): Shelf<Tag> {
  const start = startAt(text, at);
  let shelf = shelves.get(start);
  if (shelf) return shelf;
  shelf = new Map();
  shelves.set(start, shelf);
  // A phrase is also known without its apostrophes, and "i'm" then starts with other letters.
  const prefixes = start & 0xffff ? [text.slice(at, at + 2), `${text[at]}'`] : [text.charAt(at)];
  for (const { tag, entry } of prefixes.flatMap((prefix) => lists.startingWith(prefix))) {
    const phrase = entry.trimEnd();
    if (startAt(phrase, 0) === start) addPhrase(shelf, phrase, tag);
    const bare = phrase.replaceAll("'", "");
    if (bare !== phrase && startAt(bare, 0) === start) addPhrase(shelf, bare, tag);
  }
  return shelf;
}

/** The first two letters as one number, or the first character alone. */
function startAt(text: string, at: number): number {
  const hasSecond = isLetterAt(text, at) && isLetterAt(text, at + 1);
  return (text.charCodeAt(at) << 16) | (hasSecond ? text.charCodeAt(at + 1) : 0);
}

function addPhrase<Tag>(shelf: Shelf<Tag>, phrase: string, tag: Tag): void {
  const anyEnding = phrase.endsWith("*");
  const text = anyEnding ? phrase.slice(0, -1) : phrase;
  if (!text) return;
  const key = keyAt(text, 0);
  const bucket = shelf.get(key) ?? [];
  if (bucket.length === 0) shelf.set(key, bucket);
  let place = 0;
  for (const known of bucket) {
    if (known.text.length < text.length) break;
    if (known.text === text) {
      known.anyEnding ||= anyEnding;
      known.tags.push(tag);
      return;
    }
    place++;
  }
  bucket.splice(place, 0, {
    text,
    length: text.length,
    last: text.charCodeAt(text.length - 1),
    anyEnding,
    tags: [tag],
  });
}

/** The longest phrase at each word of folded text, left to right, without overlaps. */
export function findPhrases<Tag>(
  index: PhraseIndex<Tag>,
  text: string,
  from = 0,
  to = text.length,
): PhraseMatch<Tag>[] {
  const matches: PhraseMatch<Tag>[] = [];
  let at = from;
  while (at < to) {
    const code = text.charCodeAt(at);
    const startsWord = isLetter(code) || isUnspaced(code) || isHangul(code);
    const phrase = startsWord ? phraseAt(index, text, at) : undefined;
    const start = at;
    at += phrase ? phrase.text.length : 1;
    if (isLetterAt(text, at - 1)) while (isLetterAt(text, at)) at++;
    if (phrase) matches.push({ tags: phrase.tags, start, end: at });
  }
  return matches;
}

function phraseAt<Tag>(index: PhraseIndex<Tag>, text: string, at: number): Phrase<Tag> | undefined {
  const bucket = shelfAt(index, text, at).get(keyAt(text, at));
  if (!bucket) return undefined;
  for (const phrase of bucket) {
    const end = at + phrase.length;
    // The last letter rules out most of a bucket for less than a full comparison costs.
    if (end > text.length || text.charCodeAt(end - 1) !== phrase.last || !text.startsWith(phrase.text, at)) continue;
    if (phrase.anyEnding || !isLetterAt(text, end) || !isLetter(phrase.last)) return phrase;
  }
  return undefined;
}

function keyAt(text: string, at: number): number {
  let key = text.charCodeAt(at);
  if (!isLetter(key)) return key;
  for (let next = at + 1; next < at + KEY_LETTERS && isLetterAt(text, next); next++) {
    key = ((key << 7) ^ text.charCodeAt(next)) & 0x3fffffff;
  }
  return key;
}

/** Counts words; in scripts without spaces, two characters make one. */
export function countWords(folded: string, from: number, to: number): number {
  let words = 0;
  let inWord = false;
  for (let at = from; at < to; at++) {
    const code = folded.charCodeAt(at);
    const spelt = isLetter(code) || isHangul(code);
    if (isUnspaced(code)) words += 0.5;
    else if (!inWord && spelt) words++;
    inWord = spelt || (inWord && code > 0x20 && code < 0x7f);
  }
  return words;
}

/** Reading past the end would give NaN, which slows every loop here. */
function isLetterAt(text: string, at: number): boolean {
  return at < text.length && isLetter(text.charCodeAt(at));
}

/** A letter or digit of a script that puts spaces between words, in folded text. */
function isLetter(code: number): boolean {
  if (code < 0x80) return (code >= 0x61 && code <= 0x7a) || (code >= 0x30 && code <= 0x39) || code === 0x5f;
  return code >= 0xdf && code < 0x2000;
}

/** Korean joins particles and endings to its words, so a phrase may start and end at any syllable. */
function isHangul(code: number): boolean {
  return code >= 0xac00 && code <= 0xd7af;
}

/** Kana and Han characters. */
export function isUnspaced(code: number): boolean {
  return code >= 0x3040 && code <= 0x9fff;
}
