import { findPhrases, indexPhrases, type PhraseIndex } from "../text/phrases.js";
import type { CuedReading } from "./cues.js";

type WordLists = Partial<Record<string, string[]>>;

/** Triage passes the same settings for every row. */
const indexes = new WeakMap<WordLists, PhraseIndex<string>>();

/** Which of a project's own words the prompt uses, each with the name of its list. */
export function findProjectWords(
  { reading, folded, clauses }: CuedReading,
  lists: WordLists | undefined,
): { name: string; word: string }[] {
  const index = lists && indexOf(lists);
  if (!index?.size) return [];
  return clauses
    .filter(({ clause }) => clause.role !== "prohibition")
    .flatMap(({ clause }) => findPhrases(index, folded, clause.start, clause.end))
    .flatMap(({ tags, start, end }) => tags.map((name) => ({ name, word: reading.text.slice(start, end) })));
}

function indexOf(lists: WordLists): PhraseIndex<string> {
  // Matching starts at a letter, so ".env" and "@core" are looked up without their first sign.
  const fromFirstLetter = (word: string): string => word.replace(/^[^\p{L}\p{N}]+/u, "");
  const index =
    indexes.get(lists) ??
    indexPhrases(Object.entries(lists).map(([name, words = []]) => [name, words.map(fromFirstLetter).join(",")]));
  indexes.set(lists, index);
  return index;
}
