import { de } from "../lexicons/request-types/de.js";
import { en } from "../lexicons/request-types/en.js";
import { es } from "../lexicons/request-types/es.js";
import { fr } from "../lexicons/request-types/fr.js";
import { ja } from "../lexicons/request-types/ja.js";
import type { Cue, RequestLexicon } from "../lexicons/request-types/lexicon.js";
import { other } from "../lexicons/request-types/other.js";
import { pt } from "../lexicons/request-types/pt.js";
import { ru } from "../lexicons/request-types/ru.js";
import { zh } from "../lexicons/request-types/zh.js";
import type { Language, Reading } from "../reading/reading.js";
import { indexPhrases, type PhraseIndex } from "./phrases.js";

/** Marks a phrase as coming from a lexicon other than the English one. */
export const NATIVE = "native";
export type Tag = Cue | typeof NATIVE;

const LEXICONS = { zh, es, ru, ja, de, pt, fr, other };
const indexes = new Map<Language, PhraseIndex<Tag>>();

/** A line of Chinese above a page of English log is still the request. */
export function lexiconLanguage({ language }: Reading, folded: string): Language {
  if (language !== "en") return language;
  const letter = /[\u0430-\u044f\u3040-\u30ff\u4e00-\u9fff]/.exec(folded)?.[0];
  if (!letter) return "en";
  return letter <= "я" ? "ru" : /[\u3040-\u30ff]/.test(folded) ? "ja" : "zh";
}

/** Developers mix English into every language. */
export function indexFor(language: Language): PhraseIndex<Tag> {
  let index = indexes.get(language);
  if (!index) {
    const others = language === "en" ? [] : [LEXICONS[language]];
    const native = others.flatMap(lists);
    index = indexPhrases<Tag>([...lists(en), ...native, ...native.map(([, list]) => [NATIVE, list] as const)]);
    indexes.set(language, index);
  }
  return index;
}

function lists(lexicon: RequestLexicon): [Cue, string][] {
  return Object.entries(lexicon) as [Cue, string][];
}
