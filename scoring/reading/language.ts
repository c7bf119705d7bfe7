import type { Language } from "./reading.js";
import { type Script, scriptOf, type Token } from "./tokens.js";
import { vocabularyOf } from "./vocabulary.js";

const SAMPLE = 300;
const LATIN: Language[] = ["en", "es", "pt", "fr", "de", "other"];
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
  const english = known(words, "en");
  const accented = words.filter(({ text }) => /[\u00c0-\u024f\u1e00-\u1eff]/.test(text));
  // Most prompts end here, and never pay for the other lexicons.
  if (accented.length === 0 && english * 5 >= words.length * 3) return "en";
  const foreign = accented.filter(({ text }) => LATIN_WITHOUT_LEXICON.test(text)).length;
  const votes = LATIN.map((language) => known(words, language) + (language === "other" ? foreign * 2 : 0));
  const most = Math.max(...votes);
  // Any text in a language has some of its small words. Only a very short one can do without.
  if (most * 4 < words.length && (words.length > 3 || accented.length > 0)) return "other";
  return LATIN[votes.indexOf(most)] ?? "en";
}

/** How many of the words a language knows, counting those of its set phrases. */
function known(words: readonly Token[], language: Language): number {
  const vocabulary = vocabularyOf(language);
  const isPair = (first?: Token, second?: Token): boolean =>
    !!first && !!second && vocabulary.startsPhrase(first.key) && !!vocabulary.exact(`${first.key} ${second.key}`);
  const isKnown = (word: Token, at: number): boolean =>
    !!vocabulary.find(word.key) || isPair(word, words[at + 1]) || isPair(words[at - 1], word);
  return words.filter(isKnown).length;
}
