import { findNames } from "../../../scoring/reading/names.js";
import { is, wordsOf } from "../../../scoring/reading/words.js";

/** Enough to make "retries" meet "retry", and "logging" meet "logs". */
export function stem(key: string): string {
  if (key.length < 4 || !/^[a-z]+$/.test(key)) return key;
  const bare = key.replace(/ie[sd]?$/, "y").replace(/(?:ing|ed|(?<!s)s)$/, "");
  return bare.replace(/e$/, "").replace(/(.)\1$/, "$1");
}

/** The words that carry a text's meaning, by which two texts are compared. */
export function keyWords(text: string): Set<string> {
  const words = wordsOf(text.replace(/[`"“”/]/g, " ")).filter(
    (word) =>
      !is(word, "article", "preposition", "auxiliary", "joiner", "filler", "asking", "pronoun", "near", "far") &&
      !is(word, "negation", "should", "speaker", "condition"),
  );
  return new Set(words.map(({ key }) => stem(key)));
}

/** How much of `words` the others have too. */
export function shareOf(words: Set<string>, others: Set<string>): number {
  return words.size === 0 ? 0 : [...words].filter((word) => others.has(word)).length / words.size;
}

export function numbersIn(text: string): string[] {
  return text.match(/\d+/g) ?? [];
}

/** Status words such as `BLOCKED` or `NEEDS_REVIEW`, less the capitals that only shout. */
export function statusesIn(text: string): string[] {
  const isStatus = /_|(?:ED|ING)$|^(?:PASS|FAIL|ERROR|OK|DONE|SUCCESS|FAILURE|PARTIAL|READY|WARN|SKIP|UNKNOWN|CLEAN)$/;
  const spoken =
    /\b(?:status|report|return|mark|verdict|reply|respond|exit|print|output|end|finish|say|stop|melde)/i.test(text);
  const capitals = text.match(/(?<![\w$./-])[A-Z][A-Z_]{1,30}(?![\w=/]|\.\w)/g) ?? [];
  return spoken ? [...new Set(capitals.filter((word) => isStatus.test(word)))] : [];
}

export function namesIn(text: string, ...kinds: string[]): string[] {
  const names = findNames(text, 0).filter(({ kind }) => (kinds.length > 0 ? kinds.includes(kind) : kind !== "product"));
  return [...new Set(names.map(({ inner }) => inner.text))];
}
