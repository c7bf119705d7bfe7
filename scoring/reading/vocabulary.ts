import { LEXICONS } from "../lexicons/languages.js";
import type { Lexicon, WordClass } from "../lexicons/word-classes.js";
import { WordLists } from "../text/word-lists.js";
import type { Language } from "./reading.js";

type Classes = readonly WordClass[];

export interface Entry {
  key: string;
  classes: Classes;
  inflected: boolean;
}

const NOT_PLAIN = /[^a-z0-9]/;
const MARKS = /[\u0300-\u036f'’]/g;
const SHORTEST_STEM = 3;
const REMEMBERED_WORDS = 20_000;
const LONGEST_REMEMBERED = 12;

/** Drops what hurried typing gets wrong: case, accents and apostrophes. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (!NOT_PLAIN.test(lower)) return lower;
  return lower.normalize("NFD").replace(MARKS, "").normalize("NFC").replaceAll("ß", "ss");
}

/** A lexicon, indexed a part at a time: the entries that start alike, when a word first starts so. All keys are folded. */
export class Vocabulary {
  readonly #entries = new Map<string, Classes>();
  readonly #stems = new Map<string, Classes>();
  readonly #heads = new Map<string, Classes>();
  readonly #phraseStarts = new Set<string>();
  readonly #found = new Map<string, { entry: Entry | undefined; startsPhrase: boolean }>();
  readonly #indexedStarts = new Set<number>();
  readonly #lists: WordLists<Classes>;
  readonly #endings: readonly string[];
  readonly #spaced: boolean;
  #longestStem = 0;

  constructor(lexicon: Lexicon, spaced: boolean) {
    this.#endings = lexicon.endings ?? [];
    this.#spaced = spaced;
    this.#lists = new WordLists(Object.entries(lexicon.words).map(([name, list]) => [[name as WordClass], fold(list)]));
    for (const { tag, entry } of this.#lists.startingWith("*")) this.#add(entry, tag);
  }

  exact(key: string): Classes | undefined {
    this.#index(key);
    return this.#entries.get(key);
  }

  startsPhrase(key: string): boolean {
    const remembered = this.#found.get(key);
    if (remembered) return remembered.startsPhrase;
    this.#index(key);
    return this.#phraseStarts.has(key);
  }

  /** A single word: as listed, by its stem, as a compound, or without its ending. */
  find(key: string): Entry | undefined {
    const remembered = this.#found.get(key);
    if (remembered) return remembered.entry;
    const classes = this.exact(key) ?? this.#byStem(key) ?? this.#byHead(key);
    const entry = classes ? { key, classes, inflected: false } : this.#withoutEnding(key);
    if (this.#found.size >= REMEMBERED_WORDS) this.#found.clear();
    // A long key may be a slice that keeps a whole prompt alive.
    if (key.length <= LONGEST_REMEMBERED) this.#found.set(key, { entry, startsPhrase: this.#phraseStarts.has(key) });
    return entry;
  }

  /** The first two letters as one number; only the first where that is a word by itself. */
  #startOf(key: string): number {
    const hasSecond = this.#spaced && key.length > 1 && key[1] !== " ";
    return (key.charCodeAt(0) << 16) | (hasSecond ? key.charCodeAt(1) : 0);
  }

  #index(key: string): void {
    const start = this.#startOf(key);
    if (this.#indexedStarts.has(start) || key.startsWith("*")) return;
    this.#indexedStarts.add(start);
    for (const { tag, entry } of this.#lists.startingWith(key.slice(0, start & 0xffff ? 2 : 1))) {
      if (this.#startOf(entry) === start) this.#add(entry, tag);
    }
  }

  #add(entry: string, classes: Classes): void {
    const isStem = entry.endsWith("*");
    const key = entry.replace("*", "");
    const table = isStem ? this.#stems : entry === key ? this.#entries : this.#heads;
    table.set(key, table.get(key)?.concat(classes) ?? classes);
    if (isStem) this.#longestStem = Math.max(this.#longestStem, key.length);
    const nextCut = (from: number): number => (this.#spaced ? key.indexOf(" ", from) : from < key.length ? from : -1);
    for (let cut = nextCut(1); cut > 0; cut = nextCut(cut + 1)) this.#phraseStarts.add(key.slice(0, cut));
  }

  #byStem(key: string): Classes | undefined {
    for (let length = Math.min(key.length, this.#longestStem); length >= SHORTEST_STEM; length--) {
      const classes = this.#stems.get(key.slice(0, length));
      if (classes) return classes;
    }
    return undefined;
  }

  #byHead(key: string): Classes | undefined {
    for (const [head, classes] of this.#heads) if (key.endsWith(head)) return classes;
    return undefined;
  }

  #withoutEnding(word: string): Entry | undefined {
    for (const ending of this.#endings) {
      if (!word.endsWith(ending) || word.length - ending.length < SHORTEST_STEM) continue;
      const stem = word.slice(0, -ending.length);
      // English drops an "e" or doubles a consonant before some endings: "making", "dropped".
      const respelt = ending === "ed" || ending === "ing" ? [`${stem}e`, stem.replace(/(.)\1$/, "$1")] : [stem];
      for (const key of [...respelt, stem]) {
        const classes = this.#entries.get(key);
        if (classes) return { key, classes, inflected: true };
      }
    }
    return undefined;
  }
}

const built: Partial<Record<Language, Vocabulary>> = {};

/** Built on first use, so that a prompt pays only for its own language. */
export function vocabularyOf(language: Language): Vocabulary {
  built[language] ??= new Vocabulary(LEXICONS[language], language !== "zh" && language !== "ja");
  return built[language];
}
