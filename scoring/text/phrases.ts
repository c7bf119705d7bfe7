import { isWordAt, wordEnd } from "./letters.js";
import { type Entry, PhraseIndex, type PhraseLists, type Spelling } from "./phrase-index.js";

/** Where a phrase stands in a text, and every tag that it is listed under. */
export interface PhraseMatch<Tag> {
  start: number;
  end: number;
  /** Where its last part ends, for a phrase with gaps. */
  reach: number;
  tags: Tag[];
}

const LONGEST_GAP = 120;
const START_LETTERS = 3;

/**
 * Finds listed phrases. The longest wins. Give it text from `fold`, or from `lowerCase` where a typed accent should
 * count: French "supprimé" then reports what "supprime" orders.
 */
export class PhraseMatcher<Tag> {
  readonly #index: PhraseIndex<Tag>;
  readonly #borrowed: PhraseMatcher<Tag> | undefined;
  readonly #byStart = new Map<number | string, Entry<Tag>[]>();

  /** A borrowed phrase counts only where it is longer than any of the matcher's own. */
  constructor(lists: PhraseLists<Tag>, borrowed?: PhraseMatcher<Tag>) {
    this.#index = new PhraseIndex(lists);
    this.#borrowed = borrowed;
  }

  /** The phrases that start between two places, left to right and without overlaps, up to a number of them. */
  find(text: string, from = 0, to = text.length, most = Infinity): PhraseMatch<Tag>[] {
    const matches: PhraseMatch<Tag>[] = [];
    for (let at = from; at < to && matches.length < most; ) {
      const match = text[at] === " " ? undefined : this.at(text, at);
      if (match) matches.push(match);
      at = match?.end ?? Math.max(wordEnd(text, at), at + 1);
    }
    return matches;
  }

  /** The phrase that starts exactly here. */
  at(text: string, start: number): PhraseMatch<Tag> | undefined {
    if (start >= text.length) return undefined;
    let best: PhraseMatch<Tag> | undefined;
    let bestLength = 0;
    for (const entry of this.#entriesAt(text, start)) {
      const { length } = entry.letters;
      const end = length < bestLength ? -1 : endOf(entry, text, start);
      let reach = end;
      for (const part of entry.later) if (reach >= 0) reach = endOfNext(part, text, reach);
      if (reach < 0) continue;
      if (!best || length > bestLength) best = { start, end, reach, tags: [] };
      bestLength = length;
      best.reach = Math.max(best.reach, reach);
      if (!best.tags.includes(entry.tag)) best.tags.push(entry.tag);
    }
    const borrowed = this.#borrowed?.at(text, start);
    return borrowed && borrowed.end > (best?.end ?? 0) ? borrowed : best;
  }

  #entriesAt(text: string, start: number): Entry<Tag>[] {
    let end = start + 1;
    if (isWordAt(text, start)) while (end < start + START_LETTERS && isWordAt(text, end)) end++;
    // A number is a quicker key than a slice, and holds any three ASCII characters.
    let code = 0;
    for (let at = start; at < end; at++)
      code = text.charCodeAt(at) < 128 ? code * 128 + text.charCodeAt(at) : -Infinity;
    const key = code >= 0 ? code : text.slice(start, end);
    let entries = this.#byStart.get(key);
    if (!entries) {
      const isWholeWord = isWordAt(text, start) && end < start + START_LETTERS;
      entries = this.#index.entriesStarting(text.slice(start, end), isWholeWord);
      this.#byStart.set(key, entries);
    }
    return entries;
  }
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
