import { de } from "../lexicons/de/request-types.js";
import { en } from "../lexicons/en/request-types.js";
import { es } from "../lexicons/es/request-types.js";
import { fr } from "../lexicons/fr/request-types.js";
import { ja } from "../lexicons/ja/request-types.js";
import { others } from "../lexicons/other/request-types.js";
import { pt } from "../lexicons/pt/request-types.js";
import { type Cue, HINTS, type Hint, type RequestLexicon } from "../lexicons/request-cues.js";
import { ru } from "../lexicons/ru/request-types.js";
import { zh } from "../lexicons/zh/request-types.js";
import type { Language, Reading } from "../reading/reading.js";
import { indexPhrases, type PhraseIndex } from "../text/phrases.js";

/** Marks a phrase as coming from a lexicon other than the English one. */
export const NATIVE = "native";
export type Tag = Cue | typeof NATIVE;

const LEXICONS = { zh, es, ru, ja, de, pt, fr };
/** A few words of Turkish may have none of its own letters. */
const TURKISH_VERB = /[iu]yor\b/;
const cueIndexes: Partial<Record<Language, PhraseIndex<Tag>>> = {};
const hintIndexes: Partial<Record<Language, PhraseIndex<Hint>>> = {};

/** A line of Chinese above a page of English log is still the request. */
export function lexiconLanguage({ language }: Reading, folded: string): Language {
  if (language !== "en") return language;
  const letter = /[\u0430-\u044f\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]/.exec(folded)?.[0];
  if (!letter) return TURKISH_VERB.test(folded) ? "other" : "en";
  if (letter >= "가") return "other";
  return letter <= "я" ? "ru" : /[\u3040-\u30ff]/.test(folded) ? "ja" : "zh";
}

/** Developers mix English into every language. */
export function indexFor(language: Language): PhraseIndex<Tag> {
  cueIndexes[language] ??= indexPhrases<Tag>([
    ...cueLists(en),
    ...nativeLexicons(language)
      .flatMap(cueLists)
      .flatMap(([cue, list]) => [[cue, list] as const, [NATIVE, list] as const]),
  ]);
  return cueIndexes[language];
}

export function hintIndexFor(language: Language): PhraseIndex<Hint> {
  hintIndexes[language] ??= indexPhrases(
    [en, ...nativeLexicons(language)].flatMap((lexicon) => HINTS.map((hint) => [hint, lexicon[hint] ?? ""] as const)),
  );
  return hintIndexes[language];
}

function nativeLexicons(language: Language): RequestLexicon[] {
  return language === "en" ? [] : language === "other" ? others : [LEXICONS[language]];
}

function cueLists(lexicon: RequestLexicon): [Cue, string][] {
  return Object.entries(lexicon).filter(([name]) => !HINTS.includes(name as Hint)) as [Cue, string][];
}
