import { LANGUAGES, LATIN_LANGUAGES } from "../lexicons/languages.js";
import { commands } from "../lexicons/loss-commands.js";
import { ACTS, type LossLexicon, type Tag } from "../lexicons/loss-tags.js";
import type { Language, LanguageCode } from "../reading/reading.js";
import { PhraseMatcher } from "../text/phrases.js";
import { listsOf, triggersOf } from "./triggers.js";

interface LossPhrases {
  lexicon: LossLexicon;
  /** A text with no act or command needs no further reading. */
  hasAct: (text: string) => boolean;
  phrases: PhraseMatcher<Tag>;
}

/** The English verbs that developers use in any language. The others are nouns there: "Mail", "Text". */
const BORROWED_ACTS: Tag[] = ["wipe", "rewrite", "forcePush"];
const built = new Map<LanguageCode, LossPhrases>();

/**
 * The language to read a prompt in, or none when it names no act. A short prompt is easily taken for a neighbouring
 * language, so the verbs of those are tried too.
 */
export function languageWithAct(text: string, language: Language): Language | undefined {
  const hasAct = (candidate: Language): boolean => lossPhrasesFor(text, candidate).hasAct(text);
  if (hasAct(language)) return language;
  const isNeighbour = (code: LanguageCode): boolean =>
    language === "other" || LANGUAGES[language].mistakenFor?.includes(code) === true;
  return LATIN_LANGUAGES.filter(isNeighbour).find(hasAct);
}

/** The script decides where it can, since one prompt often mixes its own language with English. */
export function lossPhrasesFor(text: string, language: Language): LossPhrases {
  const code = languageOf(text, language);
  const vocabulary = built.get(code) ?? build(code);
  built.set(code, vocabulary);
  return vocabulary;
}

function languageOf(text: string, language: Language): LanguageCode {
  if (/[ぁ-ヿ]/.test(text)) return "ja";
  if (/[一-鿿]/.test(text)) return language === "ja" ? "ja" : "zh";
  if (/[а-я]/.test(text)) return "ru";
  return LATIN_LANGUAGES.find((code) => code === language) ?? "en";
}

function build(code: LanguageCode): LossPhrases {
  const lexicon = LANGUAGES[code].losses;
  const isBorrowed = (tag: Tag): boolean => BORROWED_ACTS.includes(tag) || !ACTS.some((act) => act === tag);
  // English counts only where the language has no meaning of its own for a word, as Spanish has for "todos".
  const borrowed = code === "en" ? undefined : new PhraseMatcher(listsOf([LANGUAGES.en.losses.words], isBorrowed));
  return {
    lexicon,
    hasAct: triggersOf([code]),
    phrases: new PhraseMatcher(listsOf([commands, lexicon.words, lexicon.grammar]), borrowed),
  };
}
