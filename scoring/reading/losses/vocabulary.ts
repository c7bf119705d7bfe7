import { commands } from "../../lexicons/losses/commands.js";
import { de } from "../../lexicons/losses/de.js";
import { en } from "../../lexicons/losses/en.js";
import { es } from "../../lexicons/losses/es.js";
import { fr } from "../../lexicons/losses/fr.js";
import { ja } from "../../lexicons/losses/ja.js";
import { ACTS, COMMANDS, type LossLexicon, type Phrases, type Tag } from "../../lexicons/losses/lexicon.js";
import { pt } from "../../lexicons/losses/pt.js";
import { ru } from "../../lexicons/losses/ru.js";
import { zh } from "../../lexicons/losses/zh.js";
import type { Language, LanguageCode } from "../reading.js";
import { type Phrasebook, phrasebook } from "./phrases.js";

export interface Vocabulary {
  lexicon: LossLexicon;
  /** A text with no act or command needs no further reading. */
  hasAct: (text: string) => boolean;
  phrases: Phrasebook;
}

const LEXICONS: Record<LanguageCode, LossLexicon> = { en, zh, es, ru, ja, de, pt, fr };
/** The English verbs that developers use in any language. The others are nouns there: "Mail", "Text". */
const BORROWED_ACTS: Tag[] = ["wipe", "rewrite", "forcePush"];
/** Running something is a loss only when that thing is harmful. */
const TRIGGERS: Tag[] = [...ACTS.filter((act) => act !== "run"), ...COMMANDS, "harm"];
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
  const candidates = [language, ...(NEIGHBOURS[language] ?? [])];
  return candidates.find((candidate) => vocabularyFor(text, candidate).hasAct(text));
}

/** The script decides where it can, since one prompt often mixes its own language with English. */
export function vocabularyFor(text: string, language: Language): Vocabulary {
  const code = languageOf(text, language);
  const vocabulary = built.get(code) ?? build(LEXICONS[code]);
  built.set(code, vocabulary);
  return vocabulary;
}

function languageOf(text: string, language: Language): LanguageCode {
  if (/[ぁ-ヿ]/.test(text)) return "ja";
  if (/[一-鿿]/.test(text)) return language === "ja" ? "ja" : "zh";
  if (/[а-я]/.test(text)) return "ru";
  return language === "es" || language === "pt" || language === "fr" || language === "de" ? language : "en";
}

function build(lexicon: LossLexicon): Vocabulary {
  const isBorrowed = (tag: Tag): boolean => BORROWED_ACTS.includes(tag) || !ACTS.some((act) => act === tag);
  const borrowed = lexicon === en ? {} : only(en.words, isBorrowed);
  const triggers = phrasebook(
    [commands, lexicon.words, en.words].map((words) => only(words, (tag) => TRIGGERS.includes(tag))),
  );
  return {
    lexicon,
    hasAct: (text) => triggers(text, 1).length > 0,
    phrases: phrasebook([commands, lexicon.words, lexicon.grammar], borrowed),
  };
}

function only(phrases: Phrases, isKept: (tag: Tag) => boolean): Phrases {
  return Object.fromEntries(Object.entries(phrases).filter(([tag]) => isKept(tag as Tag)));
}
