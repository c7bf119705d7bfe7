import { LATIN_LANGUAGES } from "../lexicons/languages.js";
import type { Language } from "./reading.js";
import { type Script, scriptOf, type Token } from "./tokens.js";
import { vocabularyOf } from "./vocabulary.js";

const SAMPLE = 300;
const LATIN: Language[] = [...LATIN_LANGUAGES, "other"];
const ACCENTED = /[\u00c0-\u024f\u1e00-\u1eff]/;
const CYRILLIC_NOT_RUSSIAN = /[іїєґўђјљњћџ]/i;
const LATIN_WITHOUT_LEXICON = /[ığşłżźćńśąęčřěůžšőűășțøåæđơư\u1ea0-\u1ef9]/i;

/** The language of the user's own words. Developers mix English into every other, so it has to win outright. */
export function detectLanguage(tokens: readonly Token[]): Language {
  const words = tokens.slice(0, SAMPLE).filter(({ name, key }) => !name && !/^\d/.test(key));
  const count: Record<Script, number> = { latin: 0, cyrillic: 0, hiragana: 0, katakana: 0, han: 0, other: 0 };
  for (const { text } of words) count[scriptOf(text)]++;
  const kana = count.hiragana + count.katakana;
  const outweighsLatin = (amount: number): boolean => amount * 2 > count.latin;
  if (outweighsLatin(kana + count.han) && kana + count.han > count.other) return kana > 0 ? "ja" : "zh";
  if (outweighsLatin(count.other * 2)) return "other";
  if (outweighsLatin(count.cyrillic * 2))
    return words.some(({ text }) => CYRILLIC_NOT_RUSSIAN.test(text)) ? "other" : "ru";
  return latinLanguage(words);
}

function latinLanguage(words: readonly Token[]): Language {
  const accented = words.filter(({ text }) => ACCENTED.test(text));
  const english = known(words, "en");
  // Most prompts end here, and never pay for the other lexicons.
  const share = words.some(({ key }) => key === "the") ? 0.4 : 0.6;
  if (accented.length === 0 && english >= words.length * share) return "en";
  const foreign = accented.filter(({ text }) => LATIN_WITHOUT_LEXICON.test(text)).length;
  const votes = [
    english,
    ...LATIN.slice(1).map((language) => known(words, language) + (language === "other" ? foreign * 2 : 0)),
  ];
  const most = Math.max(...votes);
  // Any text in a language has some of its small words. Only a very short one can do without.
  if (most * 4 < words.length && (words.length > 3 || accented.length > 0)) return "other";
  return LATIN[votes.indexOf(most)] ?? "en";
}

/** How many of the words a language knows, counting those of its set phrases. */
function known(words: readonly Token[], language: Language): number {
  const vocabulary = vocabularyOf(language);
  let count = 0;
  for (let at = 0; at < words.length; at++) {
    const { key } = words[at] as Token;
    const isPair = vocabulary.listed(`${key} ${words[at + 1]?.key}`);
    count += isPair ? 2 : vocabulary.find(key) ? 1 : 0;
    if (isPair) at++;
  }
  return count;
}
