import { LANGUAGES } from "../lexicons/languages.js";
import { otherRequestTypes } from "../lexicons/other/request-types.js";
import type { Cue, RequestLexicon } from "../lexicons/request-cues.js";
import type { Language, Reading } from "../reading/reading.js";
import { PhraseMatcher } from "../text/phrases.js";

/** Marks a phrase as coming from a lexicon other than the English one. */
export const NATIVE = "native";
export type Tag = Cue | typeof NATIVE;

const en = LANGUAGES.en.requestTypes;
/** A few words of Turkish may have none of its own letters. */
const TURKISH_VERB = /[iu]yor\b/;
const cueIndexes: Partial<Record<Language, PhraseMatcher<Tag>>> = {};

/** A line of Chinese above a page of English log is still the request. */
export function lexiconLanguage({ language }: Reading, folded: string): Language {
  if (language !== "en") return language;
  const letter = /[\u0430-\u044f\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]/.exec(folded)?.[0];
  if (!letter) return TURKISH_VERB.test(folded) ? "other" : "en";
  if (letter >= "가") return "other";
  return letter <= "я" ? "ru" : /[\u3040-\u30ff]/.test(folded) ? "ja" : "zh";
}

/** Developers mix English into every language. */
export function indexFor(language: Language): PhraseMatcher<Tag> {
  cueIndexes[language] ??= new PhraseMatcher<Tag>([
    ...cueLists(en),
    ...nativeLexicons(language)
      .flatMap(cueLists)
      .flatMap(([cue, list]) => [[cue, list] as const, [NATIVE, list] as const]),
  ]);
  return cueIndexes[language];
}

function nativeLexicons(language: Language): RequestLexicon[] {
  return language === "en" ? [] : language === "other" ? otherRequestTypes : [LANGUAGES[language].requestTypes];
}

function cueLists(lexicon: RequestLexicon): [Cue, string][] {
  return Object.entries(lexicon) as [Cue, string][];
}
