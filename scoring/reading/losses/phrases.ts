import type { Phrases, Tag } from "../../lexicons/losses/lexicon.js";
import type { Mark } from "./marks.js";

interface Listing {
  tag: Tag;
  phrase: string;
  isBorrowed: boolean;
}

interface Entry extends Listing {
  first: string;
  /** The spellings of each part that follows a gap. */
  later: string[][];
}

/** Marks the phrases in one lower-case sentence. */
export type Phrasebook = (sentence: string) => Mark[];

const GAP = " ... ";
const LONGEST_GAP = 120;
const CHOICE = /\(([^()]*)\)/;
const ACCENTED = /[à-ÿё]/g;
const UMLAUT = /[äöüß]/g;
const WITHOUT_UMLAUT: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue", ß: "ss" };

/** A letter or digit of a script that parts its words with spaces. */
export function isWordAt(text: string, index: number): boolean {
  const code = text.charCodeAt(index);
  return (code >= 97 && code <= 122) || (code >= 48 && code <= 57) || (code >= 0xdf && code <= 0x52f);
}

/**
 * A borrowed phrase counts only where the language has no meaning of its own for it (Spanish "todos").
 * Phrases are filed under their first character, and spelt out only when a text first needs them.
 */
export function phrasebook(own: Phrases[], borrowed: Phrases = {}): Phrasebook {
  const filed = new Map<string, Listing[]>();
  for (const phrases of [...own, borrowed]) {
    for (const [tag, list] of Object.entries(phrases) as [Tag, string][]) {
      for (const phrase of list.split(/,\s*/).flatMap(withPlainStart)) {
        append(filed, keyOf(phrase), { tag, phrase, isBorrowed: phrases === borrowed });
      }
    }
  }
  const spelt = new Map<string, Entry[]>();
  const entriesAt = (sentence: string, index: number): Entry[] => {
    const key = sentence.slice(
      index,
      isWordAt(sentence, index + 1) && isWordAt(sentence, index) ? index + 2 : index + 1,
    );
    let entries = spelt.get(key);
    if (!entries) {
      entries = (filed.get(keyOf(key)) ?? []).flatMap(entriesOf).filter(({ first }) => first.startsWith(key));
      spelt.set(key, entries);
    }
    return entries;
  };
  return (sentence) => {
    const marks: Mark[] = [];
    for (let index = 0; index < sentence.length; ) {
      const mark = sentence[index] === " " ? undefined : longest(entriesAt(sentence, index), sentence, index);
      if (mark) marks.push(mark);
      index = mark?.end ?? Math.max(wordEnd(sentence, index), index + 1);
    }
    return marks;
  };
}

function append<Value>(map: Map<string, Value[]>, key: string, value: Value): void {
  if (!map.get(key)?.push(value)) map.set(key, [value]);
}

function keyOf(phrase: string): string {
  return unaccented(phrase.charAt(0));
}

function unaccented(text: string): string {
  return text.replace(ACCENTED, (letter) => letter.normalize("NFD").charAt(0));
}

function withPlainStart(phrase: string): string[] {
  return phrase.startsWith("(") ? choose(phrase).flatMap(withPlainStart) : [phrase];
}

/** Spells out the first choice in a phrase. */
function choose(phrase: string): string[] {
  const match = CHOICE.exec(phrase);
  if (!match?.[1]) return [phrase];
  const options = match[1].includes("|") ? match[1].split("|") : [match[1], ""];
  return options.map((option) => phrase.slice(0, match.index) + option + phrase.slice(match.index + match[0].length));
}

function spellings(phrase: string): string[] {
  const chosen = choose(phrase);
  if (chosen.length > 1) return chosen.flatMap(spellings);
  if (phrase.search(ACCENTED) < 0 && !phrase.includes("ß")) return chosen;
  return [...new Set([phrase, unaccented(phrase), phrase.replace(UMLAUT, (letter) => WITHOUT_UMLAUT[letter] ?? "")])];
}

function entriesOf(listing: Listing): Entry[] {
  const [firsts = [], ...later] = listing.phrase.split(GAP).map(spellings);
  return firsts.map((first) => ({ ...listing, first, later }));
}

function longest(entries: Entry[], sentence: string, start: number): Mark | undefined {
  let best: Mark | undefined;
  let ownEnd = 0;
  for (const { tag, first, later, isBorrowed } of entries) {
    const end = endOf(first, sentence, start);
    if (end < (best?.end ?? 0) || (isBorrowed && end === ownEnd)) continue;
    const reach = later.reduce((from, part) => (from < 0 ? from : endOfNext(part, sentence, from)), end);
    if (reach < 0) continue;
    if (!isBorrowed) ownEnd = end;
    if (best?.end !== end) best = { start, end, reach, tags: [] };
    best.reach = Math.max(best.reach, reach);
    best.tags.push(tag);
  }
  return best;
}

/** Where a spelling that starts at `start` ends, or -1. */
function endOf(spelling: string, sentence: string, start: number): number {
  const isStem = spelling.endsWith("*");
  const letters = isStem ? spelling.slice(0, -1) : spelling;
  if (!sentence.startsWith(letters, start)) return -1;
  const end = start + letters.length;
  if (isStem) return wordEnd(sentence, end);
  return isWordAt(sentence, end - 1) && isWordAt(sentence, end) ? -1 : end;
}

function endOfNext(part: string[], sentence: string, from: number): number {
  const last = Math.min(sentence.length, from + LONGEST_GAP);
  for (let index = from; index < last && !sentence.startsWith("&&", index); index++) {
    if (isWordAt(sentence, index - 1) && (isWordAt(sentence, index) || sentence[index] === "-")) continue;
    for (const spelling of part) {
      const end = spelling[0] === sentence[index] ? endOf(spelling, sentence, index) : -1;
      if (end >= 0) return end;
    }
  }
  return -1;
}

function wordEnd(text: string, from: number): number {
  let end = from;
  while (isWordAt(text, end)) end++;
  return end;
}
