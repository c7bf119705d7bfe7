import { LANGUAGE_CODES, LANGUAGES, LATIN_LANGUAGES, type LanguageCode } from "../lexicons/languages.js";
import { commands } from "../lexicons/loss-commands.js";
import { ACTS, COMMANDS, type Phrases, type Tag } from "../lexicons/loss-tags.js";
import { lowerCase, withoutTerminalCodes } from "../text/fold.js";
import { PhraseMatcher } from "../text/phrases.js";

/** Running something is a loss only when that thing is harmful. */
const TRIGGERS: Tag[] = [...ACTS.filter((act) => act !== "run"), ...COMMANDS, "harm"];

/** The prompt in lower case. Quotes around the whole of it are the shell's habit, not a quotation. */
export function spokenText(prompt: string): string {
  const text = lowerCase(prompt);
  return /^\s*"[^"]*"\s*$/.test(text) ? text.replaceAll('"', " ") : text;
}

export function listsOf(books: Phrases[], isKept: (tag: Tag) => boolean = () => true): [Tag, string][] {
  return books.flatMap((book) => Object.entries(book) as [Tag, string][]).filter(([tag]) => isKept(tag));
}

/** Tells whether lower-case text has an act or a command, in English or one of these languages. */
export function triggersOf(languages: LanguageCode[]): (text: string) => boolean {
  const words = [...new Set<LanguageCode>([...languages, "en"])].map((code) => LANGUAGES[code].losses.words);
  const triggers = new PhraseMatcher(listsOf([commands, ...words], (tag) => TRIGGERS.includes(tag)));
  return (text) => triggers.find(text, 0, text.length, 1).length > 0;
}

/** For one prompt, before its language is known. When this says no, `findLosses` would find nothing. */
export function mayHoldLoss(prompt: string): boolean {
  const text = spokenText(withoutTerminalCodes(prompt));
  const hasOtherScript = /[ぁ-ヿ一-鿿а-я]/.test(text);
  const others = LANGUAGE_CODES.filter((code) => !LATIN_LANGUAGES.includes(code));
  return triggersOf(hasOtherScript ? others : LATIN_LANGUAGES)(text);
}
