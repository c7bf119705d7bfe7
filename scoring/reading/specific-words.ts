import type { WordClass } from "../lexicons/word-classes.js";
import type { Clause, Reading, Word } from "./reading.js";
import { scriptOf } from "./tokens.js";
import { is, isAnyOf, wordsOf } from "./words.js";

const SPECIFIC: WordClass[] = [
  "noun",
  "edit",
  "chore",
  "part",
  "large",
  "capability",
  "topic",
  "deployment",
  "companion",
  "measure",
];
const NAME = 2;
/** A Chinese or Japanese word is about two characters long. */
const HAN_PER_WORD = 2;
const THAI_PER_WORD = 5;

/** How much a word narrows down what is meant, counted in specific words. */
export function weightOf(word: Word): number {
  if (word.name) return word.name === "url" || word.name === "picture" ? 1 : NAME;
  return word.classes.length > 0 ? listedWeight(word) : unlistedWeight(word.key);
}

function listedWeight(word: Word): number {
  if (!isAnyOf(word, SPECIFIC)) return is(word, "product") ? 0.5 : 0;
  // "The tests" and "the build" count as names, since a repository has one of each.
  return is(word, "chore") && is(word, "noun", "topic") ? NAME : 1;
}

function unlistedWeight(key: string): number {
  const script = scriptOf(key);
  if (script === "han") return key.length / HAN_PER_WORD;
  // Thai and its neighbours put no space between words either.
  if (script === "other" && /^[\u0e00-\u109f\u1780-\u17ff]/.test(key)) return key.length / THAI_PER_WORD;
  if (/^\d+$/.test(key)) return 0.5;
  return key.length < (script === "other" ? 1 : 2) || isNoise(key) ? 0 : 1;
}

/** What a clause is about: its words, less a verb that needs an object to mean anything. */
export function specificWords({ words, verb }: Clause): Word[] {
  return words.filter((word) => weightOf(word) > 0 && (word !== verb || is(word, "chore")));
}

export function specificWordCountIn(clause: Clause): number {
  return specificWordCount(specificWords(clause));
}

/** The weight of the distinct words. */
export function specificWordCount(words: Iterable<Word>): number {
  const weights = new Map<string, number>();
  for (const word of words) weights.set(word.key, weightOf(word));
  let sum = 0;
  for (const weight of weights.values()) sum += weight;
  return sum;
}

const KEYBOARD_ROWS = "qwertyuiop qwertz azerty asdfghjkl zxcvbnm poiuytrewq lkjhgfdsa ицукенгшщзх фывапролджэ";

/** Keyboard mashing: "asdf", "jkjk", "aaaa". */
function isNoise(key: string): boolean {
  if (key.length < 4) return /^(.)\1\1$|^(?:asd|qwe|zxc|jkl|xyz|abc)$/.test(key);
  if (key.length > 40) return scriptOf(key) === "latin";
  return KEYBOARD_ROWS.includes(key.slice(0, 5)) || /^(?:a?[sdfghjkl]{4,}|(?:asd|qwe)\w*|(\D\D?)\1{2,})$/.test(key);
}

const STEM_LENGTH = 5;

/** A set of words that also knows them in another form: "validation" for "validate", "login" for `src/login.ts`. */
export class Terms {
  readonly #stems = new Set<string>();

  constructor(words: readonly Word[] = []) {
    this.add(words);
  }

  add(words: readonly Word[]): void {
    for (const word of words) for (const stem of stemsOf(word)) this.#stems.add(stem);
  }

  has(word: Word): boolean {
    return stemsOf(word).some((stem) => this.#stems.has(stem));
  }
}

/** All that a prompt says, its pastes included. */
export function termsOf({ clauses, pastes }: Reading): Terms {
  return new Terms([...clauses.flatMap(({ words }) => words), ...pastes.flatMap(({ text }) => wordsOf(text))]);
}

function stemsOf({ key, name }: Word): string[] {
  if (name)
    return [key, ...(key.replace(/\.\w+$/, "").match(/[a-z]{4,}/g) ?? []).map((part) => part.slice(0, STEM_LENGTH))];
  if (scriptOf(key) !== "han" || key.length <= HAN_PER_WORD) return [key.slice(0, STEM_LENGTH)];
  return Array.from({ length: key.length - 1 }, (_, at) => key.slice(at, at + HAN_PER_WORD));
}
