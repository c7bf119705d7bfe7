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
  /** Only the acts and commands: a text with none needs no further reading. */
  acts: Phrasebook;
  phrases: Phrasebook;
}

const LEXICONS: Record<LanguageCode, LossLexicon> = { en, zh, es, ru, ja, de, pt, fr };
/** The English verbs that developers use in any language. The others are nouns there: "Mail", "Text". */
const BORROWED_ACTS: Tag[] = ["wipe", "rewrite", "forcePush"];
const built = new Map<LanguageCode, Vocabulary>();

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
  const borrowed = lexicon === en ? {} : only(en.words, (tag) => !isAct(tag) || BORROWED_ACTS.includes(tag));
  return {
    lexicon,
    acts: phrasebook([commands, lexicon.words, borrowed].map((phrases) => only(phrases, isAct))),
    phrases: phrasebook([commands, lexicon.words, lexicon.grammar], borrowed),
  };
}

function isAct(tag: Tag): boolean {
  return [...ACTS, ...COMMANDS].some((act) => act === tag);
}

function only(phrases: Phrases, isKept: (tag: Tag) => boolean): Phrases {
  return Object.fromEntries(Object.entries(phrases).filter(([tag]) => isKept(tag as Tag)));
}
