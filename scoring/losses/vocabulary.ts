import { commands } from "../lexicons/loss-commands.js";
import { ACTS, type LossLexicon, type Tag } from "../lexicons/loss-tags.js";
import { LOSS_LEXICONS } from "../lexicons/losses/index.js";
import type { Language, LanguageCode } from "../reading/reading.js";
import { only, type Phrasebook, phrasebook } from "./phrases.js";
import { triggersOf } from "./triggers.js";

export interface Vocabulary {
  lexicon: LossLexicon;
  /** A text with no act or command needs no further reading. */
  hasAct: (text: string) => boolean;
  phrases: Phrasebook;
}

/** The English verbs that developers use in any language. The others are nouns there: "Mail", "Text". */
const BORROWED_ACTS: Tag[] = ["wipe", "rewrite", "forcePush"];
const NEIGHBOURS: Partial<Record<Language, Language[]>> = {
  es: ["pt", "fr"],
  pt: ["es", "fr"],
  fr: ["es", "pt"],
  other: ["es", "pt", "fr", "de"],
};
const built = new Map<LanguageCode, Vocabulary>();

/**
 * The language to read a prompt in, or none when it names no act. A short prompt is easily taken for a neighbouring
 * language, so the verbs of those are tried too.
 */
export function languageWithAct(text: string, language: Language): Language | undefined {
  const hasAct = (candidate: Language): boolean => vocabularyFor(text, candidate).hasAct(text);
  return hasAct(language) ? language : NEIGHBOURS[language]?.find(hasAct);
}

/** The script decides where it can, since one prompt often mixes its own language with English. */
export function vocabularyFor(text: string, language: Language): Vocabulary {
  const code = languageOf(text, language);
  const vocabulary = built.get(code) ?? build(code);
  built.set(code, vocabulary);
  return vocabulary;
}

function languageOf(text: string, language: Language): LanguageCode {
  if (/[ぁ-ヿ]/.test(text)) return "ja";
  if (/[一-鿿]/.test(text)) return language === "ja" ? "ja" : "zh";
  if (/[а-я]/.test(text)) return "ru";
  return language === "es" || language === "pt" || language === "fr" || language === "de" ? language : "en";
}

function build(code: LanguageCode): Vocabulary {
  const lexicon = LOSS_LEXICONS[code];
  const isBorrowed = (tag: Tag): boolean => BORROWED_ACTS.includes(tag) || !ACTS.some((act) => act === tag);
  const borrowed = code === "en" ? {} : only(LOSS_LEXICONS.en.words, isBorrowed);
  return {
    lexicon,
    hasAct: triggersOf([code]),
    phrases: phrasebook([commands, lexicon.words, lexicon.grammar], borrowed),
  };
}
