import { fold } from "../text/fold.js";
import { PhraseMatcher } from "../text/phrases.js";
import type { CuedReading } from "./cues.js";

type WordLists = Partial<Record<string, string[]>>;

/** Triage passes the same settings for every row. */
const indexes = new WeakMap<WordLists, PhraseMatcher<string>>();

/** Which of a project's own words the prompt uses, each with the name of its list. */
export function findProjectWords(
  { reading, folded, clauses }: CuedReading,
  lists: WordLists | undefined,
): { name: string; word: string }[] {
  if (!lists || Object.keys(lists).length === 0) return [];
  const index = indexOf(lists);
  return clauses
    .filter(({ clause }) => clause.role !== "prohibition")
    .flatMap(({ clause }) => index.find(folded, clause.start, clause.end))
    .flatMap(({ tags, start, end }) => tags.map((name) => ({ name, word: reading.text.slice(start, end) })));
}

function indexOf(lists: WordLists): PhraseMatcher<string> {
  // Matching starts at a letter, so ".env" and "@core" are looked up without their first sign.
  const fromFirstLetter = (word: string): string => word.replace(/^[^\p{L}\p{N}]+/u, "");
  const index =
    indexes.get(lists) ??
    new PhraseMatcher(
      Object.entries(lists).map(([name, words = []]) => [name, fold(words.map(fromFirstLetter).join(","))]),
    );
  indexes.set(lists, index);
  return index;
}
