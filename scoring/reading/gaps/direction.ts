import type { Gap } from "../../gaps.js";
import type { Clause, Word } from "../reading.js";
import { specificWords, substanceOf, weightOf } from "../substance.js";
import { is } from "../words.js";

/** With this much detail in its clause, a direction is a description of the work. */
const DETAILED = 6;
/** A symptom or a further request with this much in it says what the direction is about. */
const CONCRETE = 3;

/** A request that gives a direction, such as faster or prettier, and nothing that would tell when to stop. */
export function looseDirection(work: readonly Clause[]): Gap | undefined {
  const loose = work.find(isDirection);
  if (!loose || work.some(hasMeasure) || work.some(isConcrete)) return undefined;
  const aboutLooks = work.some(({ words }) => words.some((word) => is(word, "looks")));
  return { kind: aboutLooks ? "loose-looks" : "no-measure", quotes: [loose.text] };
}

export function isDirection({ role, verb, words }: Clause): boolean {
  if (role === "question") return false;
  if (is(verb, "improve", "looks")) return true;
  if (role === "symptom") return words.some((word) => is(word, "looks"));
  return (!verb || is(verb, "change", "overhaul")) && words.some((word) => is(word, "better", "looks"));
}

function hasMeasure(clause: Clause): boolean {
  const { words } = clause;
  if (words.some((word) => is(word, "measure") || /^\d/.test(word.key))) return true;
  if (!isDirection(clause)) return false;
  return substanceOf(specificWords(clause)) >= DETAILED || namesTheWay(words);
}

/** "refactor the parser to use a lookup table" says how. */
function namesTheWay(words: readonly Word[]): boolean {
  const direction = words.findIndex((word) => is(word, "improve", "better", "looks"));
  const means = words.findIndex((word, at) => at > direction && is(word, "means"));
  return means >= 0 && words.slice(means + 1).some((word) => weightOf(word) > 0);
}

function isConcrete(clause: Clause): boolean {
  if (isDirection(clause) || clause.role === "question" || is(clause.verb, "change", "chore")) return false;
  return substanceOf(specificWords(clause)) >= (is(clause.verb, "edit", "create", "repair") ? 1 : CONCRETE);
}
