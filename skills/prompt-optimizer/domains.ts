import type { Reading } from "../../scoring/reading/reading.js";
import { fold } from "../../scoring/text/fold.js";
import { PhraseMatcher } from "../../scoring/text/phrases.js";
import { AREAS, COMPANIONS, CONCERNS } from "./domain-words.js";

/** A field of expertise that a prompt calls for. */
export interface Domain {
  name: string;
  /** The prompt's own words behind it, as typed. */
  words: string[];
}

type Rank = "concern" | "companion" | "area";

interface Sign {
  name: string;
  rank: Rank;
}

interface Found extends Sign {
  word: string;
  /** Which requirement of the prompt it stands in. */
  part: number;
}

const MOST_WORDS = 5;
const PART_BREAK = /[,;，、；—]| - | -- |\b(?:and|with|without|but|plus|also|y|e|et|und)\b| и |[和并及]/;

let index: PhraseMatcher<Sign> | undefined;

function signIndex(): PhraseMatcher<Sign> {
  const ranked = (rank: Rank, lists: Record<string, string>): [Sign, string][] =>
    Object.entries(lists).map(([name, list]) => [{ name, rank }, list]);
  index ??= new PhraseMatcher([
    ...ranked("concern", CONCERNS),
    ...ranked("companion", COMPANIONS),
    ...ranked("area", AREAS),
  ]);
  return index;
}

/**
 * The domains that a prompt spans, in order. Each needs a requirement of its own:
 * "speed up the encryption" is one domain, "encrypt it and keep it fast" is two.
 */
export function findDomains(reading: Reading): Domain[] {
  const found = findSigns(reading);
  const ofRank = (rank: Rank): Domain[] => group(found.filter((sign) => sign.rank === rank));
  const [concerns, companions] = [ofRank("concern"), ofRank("companion")];
  if (concerns.length === 0) return (companions.length > 0 ? companions : ofRank("area")).slice(0, 1);
  return concerns.length + companions.length >= 3 ? [...concerns, ...companions] : concerns;
}

function findSigns({ text, clauses, mentions }: Reading): Found[] {
  const folded = fold(text);
  const names = mentions.toSorted((a, b) => a.start - b.start);
  const found: Found[] = [];
  let part = 0;
  let nextName = 0;
  for (const clause of clauses) {
    let from = clause.start;
    part++;
    for (const { tags, start, end } of signIndex().find(folded, clause.start, clause.end)) {
      while ((names[nextName]?.end ?? Number.POSITIVE_INFINITY) <= start) nextName++;
      if ((names[nextName]?.start ?? end) <= start) continue;
      if (PART_BREAK.test(folded.slice(from, start))) part++;
      from = end;
      for (const { name, rank } of tags) found.push({ name, rank, word: text.slice(start, end), part });
    }
  }
  return found;
}

/** The first sign in each part speaks for it. */
function group(signs: Found[]): Domain[] {
  const words = new Map<string, Set<string>>();
  let lastPart = 0;
  for (const { name, word, part } of signs) {
    if (part !== lastPart && !words.has(name)) words.set(name, new Set());
    words.get(name)?.add(word);
    lastPart = part;
  }
  return [...words].map(([name, said]) => ({ name, words: [...said].slice(0, MOST_WORDS) }));
}
