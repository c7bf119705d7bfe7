import type { WordClass } from "../lexicons/word-classes.js";
import { keyOf } from "../text/fold.js";
import { isUnspaced } from "../text/letters.js";
import { detectLanguage } from "./language.js";
import type { Name } from "./names.js";
import type { Language, Word } from "./reading.js";
import { scriptOf, type Token, tokenize } from "./tokens.js";
import { type Entry, type Vocabulary, vocabularyOf } from "./vocabulary.js";

const NONE: readonly WordClass[] = [];
const PLAIN: readonly WordClass[] = ["plain"];
const PRODUCT: readonly WordClass[] = ["product"];
const COMPANION: readonly WordClass[] = ["companion"];
const DOCUMENT_OR_TEST = /readme|changelog|\.md$|(?:^|[/._])(?:test|spec)s?[/._]/i;
const TOPIC: readonly WordClass[] = ["topic"];
const TRACKED = new Set(["issue", "ticket", "bug", "pr", "mr"]);
const LONGEST_RUN = 24;
const ELISION = /^(?:[cdjlmnst]|qu)['’]/i;

/** Whether the word is in any of the classes. */
export function is(word: Word | undefined, ...classes: WordClass[]): boolean {
  return word ? isAnyOf(word, classes) : false;
}

/** Whether any of the words is in any of the classes. */
export function has(words: readonly Word[], ...classes: WordClass[]): boolean {
  return words.some((word) => isAnyOf(word, classes));
}

/** Whether any of the words is a name: a file, a symbol, a quotation or the like. */
export function hasName(words: readonly Word[]): boolean {
  return words.some(({ name }) => name);
}

export function isAnyOf(word: Word, classes: readonly WordClass[]): boolean {
  for (const name of word.classes) if (classes.includes(name)) return true;
  return false;
}

/** Joins tokens into words and set phrases, and looks each up: in the prompt's language first, then in English. */
export function toWords(prompt: string, prose: readonly Token[], language: Language): Word[] {
  const tokens = language === "fr" ? prose.flatMap(splitElision) : prose;
  const vocabularies = language === "en" ? [vocabularyOf("en")] : [vocabularyOf(language), vocabularyOf("en")];
  const line = keyLine(prompt, tokens);
  const words: Word[] = [];
  for (let at = 0; at < tokens.length; ) {
    const first = tokens[at] as Token;
    const phrase = first.name ? undefined : longestPhrase(line, at, vocabularies);
    const { key, classes, inflected } = phrase ?? lookUp(first, vocabularies, language);
    at += phrase?.length ?? 1;
    const { start } = first;
    const { end } = tokens[at - 1] as Token;
    const name = first.name?.kind === "product" ? undefined : first.name?.kind;
    const word: Word = {
      text: phrase ? prompt.slice(start, end) : first.text,
      start,
      end,
      key,
      classes,
      inflected,
      name,
    };
    const previous = words.at(-1);
    // The number of an issue is enough to find it by.
    if (previous && TRACKED.has(previous.key) && /^\d+$/.test(key)) word.classes = TOPIC;
    if (previous && continues(previous, word)) extend(previous, word);
    else words.push(word);
  }
  return words;
}

function splitElision(token: Token): Token[] {
  const length = token.name || vocabularyOf("fr").listed(token.key) ? 0 : ELISION.exec(token.text)?.[0].length;
  if (!length) return [token];
  const part = (text: string, start: number): Token => ({ text, start, end: start + text.length, key: keyOf(text) });
  return [part(token.text.slice(0, length), token.start), part(token.text.slice(length), token.start + length)];
}

type Phrase = Entry & { length: number };

/** The tokens' keys as one text, with where each starts and ends. A line break stands where no phrase can run on. */
interface KeyLine {
  text: string;
  starts: number[];
  ends: number[];
}

function keyLine(prompt: string, tokens: readonly Token[]): KeyLine {
  const line: KeyLine = { text: "", starts: [], ends: [] };
  let previous: Token | undefined;
  for (const token of tokens) {
    if (!previous || token.name || !isJoined(prompt, previous.end, token.start)) line.text += "\n";
    else if (!isUnspaced(previous.key)) line.text += " ";
    line.starts.push(line.text.length);
    line.text += token.key;
    line.ends.push(line.text.length);
    previous = token;
  }
  return line;
}

/** A phrase of several tokens. */
function longestPhrase({ text, starts, ends }: KeyLine, at: number, vocabularies: Vocabulary[]): Phrase | undefined {
  const start = starts[at] as number;
  for (const { phrases } of vocabularies) {
    const match = phrases.at(text, start);
    if (!match) continue;
    let last = at;
    while ((ends[last] as number) < match.end) last++;
    if (last > at && ends[last] === match.end)
      return { key: text.slice(start, match.end), classes: match.tags, inflected: false, length: last - at + 1 };
  }
  return undefined;
}

/** Only a few spaces or hyphens stand between the words of a phrase. */
function isJoined(prompt: string, from: number, to: number): boolean {
  for (let at = from; at < to; at++) if (at - from >= 3 || (prompt[at] !== " " && prompt[at] !== "-")) return false;
  return true;
}

function lookUp({ key, name }: Token, vocabularies: Vocabulary[], language: Language): Entry {
  if (name) return { key, classes: classesOfName(name), inflected: false };
  for (const vocabulary of vocabularies) {
    const entry = vocabulary.find(key);
    if (entry) return entry;
  }
  if (scriptOf(key) === "hiragana") return { key, classes: PLAIN, inflected: false };
  const ending = language === "en" && key.length > 4 ? /(?:[^e]ed|ing|[^s]s)$/.test(key.slice(-3)) : false;
  return { key: ending && key.endsWith("s") ? key.slice(0, -1) : key, classes: NONE, inflected: ending };
}

function classesOfName({ kind, inner }: Name): readonly WordClass[] {
  if (kind === "product") return PRODUCT;
  return kind === "file" && DOCUMENT_OR_TEST.test(inner.text) ? COMPANION : NONE;
}

/** Without spaces, a run of unlisted characters in one script is the nearest thing to a word. */
function continues(previous: Word, word: Word): boolean {
  const unlisted = previous.classes === word.classes && (word.classes === NONE || word.classes === PLAIN);
  const adjacent = previous.end === word.start && !previous.name && !word.name;
  const hasRoom = previous.end - previous.start < LONGEST_RUN;
  return unlisted && adjacent && hasRoom && isUnspaced(word.text) && scriptOf(previous.key) === scriptOf(word.key);
}

function extend(word: Word, next: Word): void {
  word.text += next.text;
  word.key += next.key;
  word.end = next.end;
}

/** The words of a line that is not the prompt, such as a criterion or an assumption. */
export function wordsOf(line: string): Word[] {
  const tokens = tokenize({ text: line, start: 0, end: line.length });
  return toWords(line, tokens, detectLanguage(tokens));
}
