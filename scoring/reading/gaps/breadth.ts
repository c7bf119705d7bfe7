import type { Gap } from "../../gaps.js";
import type { Clause, Word } from "../reading.js";
import { specificWords, substanceOf } from "../substance.js";
import { is } from "../words.js";

/** A prompt with this many specific words has spelt its scope out. */
const SPELT_OUT = 25;

/** A request to build or replace something large, or one that leaves the scope to the agent. */
export function openScope(work: readonly Clause[], all: readonly Clause[], substance: number): Gap | undefined {
  if (!work.some(({ role }) => role === "request" || role === "expectation")) return undefined;
  const open =
    (substance < SPELT_OUT ? work.find(isUndertaking) : undefined) ??
    all.find(({ words }) => words.some((word) => is(word, "latitude")));
  return open && { kind: "open-scope", quotes: [open.text] };
}

function isUndertaking({ role, verb, words }: Clause): boolean {
  if (role !== "request" || !verb) return false;
  const object = objectOf(verb, words);
  if (object.some((word) => word.name)) return false;
  const isLarge =
    is(object.at(-1), "large", "whole") ||
    (object.some((word) => is(word, "totality")) && object.some((word) => is(word, "large", "whole")));
  if (is(verb, "overhaul")) return isLarge || object.some((word) => is(word, "totality", "large"));
  return isLarge && (is(verb, "create") || (is(verb, "change") && object.some((word) => is(word, "totality"))));
}

/** The words from the verb to the first preposition. Where the verb comes last, those before it. */
function objectOf(verb: Word, words: readonly Word[]): Word[] {
  const at = words.indexOf(verb);
  if (/^[\u3040-\u9fff]/.test(verb.text) && words.slice(at + 1).every((word) => is(word, "plain", "asking")))
    return words.slice(0, at).filter((word) => !is(word, "plain"));
  const rest = words.slice(at + 1);
  const end = rest.findIndex(
    (word, index) => index > 0 && is(word, "preposition", "means", "condition", "far", "joiner"),
  );
  return (end < 0 ? rest : rest.slice(0, end)).filter((word) => !is(word, "plain", "filler", "asking"));
}

/** Requests that each stand on their own and share no word. Tests, docs and commits that go with a change do not count. */
export function severalOutcomes(work: readonly Clause[]): Gap | undefined {
  const seen = new Set<string>();
  const outcomes: Clause[] = [];
  for (const clause of work) {
    const words = specificWords(clause);
    if (
      isOutcome(clause) &&
      substanceOf(words) >= 1 &&
      !words.some(({ key }) => seen.has(key)) &&
      (outcomes.length === 0 || !leansBack(clause))
    )
      outcomes.push(clause);
    for (const { key } of words) seen.add(key);
  }
  return outcomes.length > 1 ? { kind: "several-outcomes", quotes: outcomes.map(({ text }) => text) } : undefined;
}

function isOutcome({ role, verb, words }: Clause): boolean {
  return (
    role === "request" &&
    is(verb, "repair", "create", "improve", "overhaul") &&
    !words.some((word) => is(word, "companion"))
  );
}

function leansBack({ words }: Clause): boolean {
  return words.some((word) => is(word, "pronoun", "near", "far"));
}
