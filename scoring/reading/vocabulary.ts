import { LANGUAGES } from "../lexicons/languages.js";
import { otherWords } from "../lexicons/other/words.js";
import type { Lexicon, WordClass } from "../lexicons/word-classes.js";
import { keyOf } from "../text/fold.js";
import { PhraseMatcher } from "../text/phrases.js";
import type { Language } from "./reading.js";

type Classes = readonly WordClass[];

export interface Entry {
  key: string;
  classes: Classes;
  inflected: boolean;
}

const SHORTEST_STEM = 3;
const COMPOUND_END = /(?<=^|[\s,])\*[^,]+/g;

/** A lexicon, to look words up in by their keys. */
export class Vocabulary {
  readonly phrases: PhraseMatcher<WordClass>;
  /** The last parts of compounds, such as the "fehler" of "Ladefehler". */
  readonly #compoundEnds = new Map<string, Classes>();
  readonly #endings: readonly string[];

  constructor({ words, endings = [] }: Lexicon) {
    const lists = Object.entries(words).map(([name, list]) => [name as WordClass, keyOf(list)] as const);
    this.phrases = new PhraseMatcher(lists);
    this.#endings = endings;
    for (const [name, list] of lists) {
      for (const entry of (list.includes("*") && list.match(COMPOUND_END)) || []) {
        const end = entry.slice(1);
        this.#compoundEnds.set(end, [...(this.#compoundEnds.get(end) ?? []), name]);
      }
    }
  }

  /** The classes of a word or phrase that is listed whole, or by its stem. */
  listed(key: string): Classes | undefined {
    const match = this.phrases.at(key, 0);
    return match?.end === key.length ? match.tags : undefined;
  }

  /** A single word: as listed, as a compound, or without its ending. */
  find(key: string): Entry | undefined {
    const classes = this.listed(key) ?? this.#asCompound(key);
    return classes ? { key, classes, inflected: false } : this.#withoutEnding(key);
  }

  #asCompound(key: string): Classes | undefined {
    for (const [end, classes] of this.#compoundEnds) if (key.endsWith(end)) return classes;
    return undefined;
  }

  #withoutEnding(word: string): Entry | undefined {
    for (const ending of this.#endings) {
      if (!word.endsWith(ending) || word.length - ending.length < SHORTEST_STEM) continue;
      const stem = word.slice(0, -ending.length);
      // English drops an "e" or doubles a consonant before some endings: "making", "dropped".
      const respelt = ending === "ed" || ending === "ing" ? [`${stem}e`, stem.replace(/(.)\1$/, "$1")] : [];
      for (const key of [...respelt, stem]) {
        const classes = this.listed(key);
        if (classes) return { key, classes, inflected: true };
      }
    }
    return undefined;
  }
}

export function lexiconOf(language: Language): Lexicon {
  return language === "other" ? otherWords : LANGUAGES[language].words;
}

const built: Partial<Record<Language, Vocabulary>> = {};

/** Built on first use, so that a prompt pays only for its own language. */
export function vocabularyOf(language: Language): Vocabulary {
  built[language] ??= new Vocabulary(lexiconOf(language));
  return built[language];
}
