import type { Clause, Reading, Word } from "../../scoring/reading/reading.js";
import { weightOf } from "../../scoring/reading/specific-words.js";
import { is } from "../../scoring/reading/words.js";
import { quote } from "../wording.js";

/** The words behind a gap, ready to be put in a sentence. */
export interface Cited {
  /** Their whole clause: a lone word such as "again" means little to its author. */
  words: string;
  /** The word that points outside the prompt, if the gap is one. */
  pointer?: Word;
  /** The pointer with its noun: "those numbers". */
  phrase: string;
}

const LONGEST = 140;
const AROUND = 6;

function withoutJoiner({ words, start, end }: Clause, prompt: string): string {
  const opening = words.find((word) => !is(word, "joiner"));
  return prompt.slice(!opening || opening === words[0] ? start : opening.start, end);
}

/** A clause too long to quote is cut on both sides of the word that matters, and shows where. */
function around(clause: Clause, at: number, prompt: string): string {
  if (clause.role === "chat" && prompt.length <= LONGEST) return prompt;
  if (clause.text.length <= LONGEST) return withoutJoiner(clause, prompt);
  const near = clause.words.slice(Math.max(at - AROUND, 0), at + AROUND + 1);
  const cut = (word: Word | undefined): string => (word && !near.includes(word) ? "…" : "");
  return cut(clause.words[0]) + prompt.slice(near[0]?.start, near.at(-1)?.end) + cut(clause.words.at(-1));
}

function phraseAt(words: Word[], at: number, length: number, prompt: string): string {
  const [before, pointer, next] = [words[at - 1], words[at], words[at + 1]];
  const start = pointer?.start ?? 0;
  const isAdjacent = next !== undefined && prompt.slice(pointer?.end, next.start).trim() === "";
  const isNoun = isAdjacent && (weightOf(next) > 0 || is(next, "vague")) && !is(next, "auxiliary", "preposition");
  const takesNoun = isNoun && is(pointer, "near", "far", "relative") && !/['’]/.test(pointer?.text ?? "");
  const hasArticle = is(pointer, "relative", "ordinal") && is(before, "article");
  return prompt.slice(hasArticle ? before?.start : start, Math.max(start + length, takesNoun ? next.end : 0));
}

export function cite(words: string | undefined, { clauses, text }: Reading): Cited {
  const whole = clauses.find((clause) => clause.text === words);
  if (words && !whole && words.length < LONGEST) {
    for (const clause of clauses) {
      const at = clause.words.findIndex(
        (word, index) =>
          text.startsWith(words, word.start) &&
          clause.words.slice(index, index + AROUND).some(({ end }) => end === word.start + words.length),
      );
      if (at < 0) continue;
      const phrase = quote(phraseAt(clause.words, at, words.length, text));
      return { words: quote(around(clause, at, text), 2 * LONGEST), pointer: clause.words[at], phrase };
    }
  }
  const said = quote(whole?.role === "chat" ? text : whole ? withoutJoiner(whole, text) : (words ?? text), 2 * LONGEST);
  const only = whole?.words.length === 1 ? whole.words[0] : whole?.words.find((word) => is(word, "label", "steer"));
  return { words: said, phrase: said, pointer: text.trimEnd().match(/[:：]$/) ? undefined : only };
}
