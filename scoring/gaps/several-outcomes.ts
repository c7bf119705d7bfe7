import type { WordClass } from "../lexicons/word-classes.js";
import type { Clause, Word } from "../reading/reading.js";
import { isLeadIn } from "../reading/roles.js";
import { specificWordCount, specificWordCountIn, specificWords, Terms } from "../reading/specific-words.js";
import { has, hasName, is } from "../reading/words.js";
import type { Gap } from "./gap.js";

/** In a prompt with more specific words than this, several requests are the steps of one job, unless they are set apart. */
const BRIEF = 16;
/** A prompt with more specific words than this is a specification. */
const SPECIFICATION = 45;
const MANY = 3;
const BATCH = /^(?:features|things|issues|bugs|problems)$/i;
const LIST_MARKER = /(?:(?:^|\n)\s*[-*•]|(?:^|\s)\d\d?[.)-])\s*$/;
const WEIGHTY: WordClass[] = ["repair", "improve", "overhaul", "upgrade"];

/** Requests and faults that each stand on their own and share no word. */
export function severalOutcomes(text: string, clauses: readonly Clause[], specificCount: number): Gap | undefined {
  if (clauses.length < 2 || specificCount > SPECIFICATION) return undefined;
  const batch = announcedBatch(clauses, text);
  if (batch.length >= MANY) return { kind: "several-outcomes", quotes: batch.map(({ text }) => text) };
  const matters = mattersIn(clauses);
  const requests = matters.filter(({ role }) => role === "request");
  const outcomes = areSetApart(matters, text)
    ? matters
    : specificCount <= BRIEF && differ(requests, text)
      ? requests
      : [];
  return outcomes.length > 0 ? { kind: "several-outcomes", quotes: outcomes.map(({ text }) => text) } : undefined;
}

/** The items under a line that calls them separate things: "a few bugs:", "next features". */
function announcedBatch(clauses: readonly Clause[], text: string): Clause[] {
  const first = clauses.findIndex((clause) => isListItem(clause, text));
  const heading = clauses[first - 1];
  if (!heading || heading.role === "question" || !heading.words.some(({ text }) => BATCH.test(text))) return [];
  // "a few things on the login form" are one job.
  if (specificWordCountIn(heading) >= 1 && !heading.words.some(({ key }) => key === "feature")) return [];
  return clauses.slice(first).filter((clause) => isListItem(clause, text));
}

function isListItem({ start }: Clause, text: string): boolean {
  return LIST_MARKER.test(text.slice(Math.max(start - 8, 0), start));
}

function mattersIn(clauses: readonly Clause[]): Clause[] {
  const seen = new Terms();
  const matters: Clause[] = [];
  for (const clause of clauses) {
    const words = specificWords(clause);
    const standsAlone = specificWordCount(words) >= 1 && !words.some((word) => seen.has(word));
    if (standsAlone && isOutcome(clause, matters.length === 0) && (matters.length === 0 || !refersBack(clause)))
      matters.push(clause);
    seen.add(words);
  }
  return matters;
}

/** The tests, docs and commit that go with a change are part of it. To mend a test, with no change before it, is a job. */
function isOutcome({ role, verb, words }: Clause, isFirst: boolean): boolean {
  if (role === "symptom") return has(words, "trouble", "negation");
  const changes = is(verb, "create") || (is(verb, ...WEIGHTY, "edit") && !is(verb, "chore"));
  return role === "request" && changes && (!has(words, "companion") || (isFirst && is(verb, "repair")));
}

function refersBack({ words }: Clause): boolean {
  return has(words, "pronoun", "near", "far");
}

/** The user marks one as another matter with "also", or lists faults and requests side by side. */
function areSetApart(matters: readonly Clause[], text: string): boolean {
  const isAside = ({ role, verb, words }: Clause): boolean =>
    (role === "symptom" || is(verb, ...WEIGHTY, "create")) && has(words.slice(0, 2), "aside");
  if (matters.slice(1).some(isAside)) return true;
  const listed = matters.filter((matter) => isListItem(matter, text));
  return listed.length >= MANY && listed.some(({ role, verb }) => role === "symptom" || is(verb, ...WEIGHTY));
}

/**
 * Additions and small edits in a row usually build one thing.
 * A second request with no "and" before it, as in "fix the crash, add a null check", says how to do the first.
 */
function differ(requests: readonly Clause[], text: string): boolean {
  const [first, second, third] = requests;
  if (!first || !second || (!third && shareOneFunction(first, second))) return false;
  if (requests.filter(addsFeature).length >= 2) return true;
  if (third && requests.some(addsFeature) && requests.every(({ verb }) => is(verb, "create"))) return true;
  const elaborates = !third && !is(second.words[0], "joiner") && /^[,:]\s*$/.test(text.slice(first.end, second.start));
  return !elaborates && requests.some((request) => is(request.verb, ...WEIGHTY) && !setsValue(request));
}

/** "Tighten the gap to 4px" is one small edit, whatever its verb. */
function setsValue({ verb, words }: Clause): boolean {
  return is(verb, "improve") && words.some(({ text }, at) => /^\d/.test(text) && is(words[at - 1], "destination"));
}

/** "Fix the off-by-one in chunked() and drop the extra copy": the second has no place of its own, so it is done there. */
function shareOneFunction(first: Clause, second: Clause): boolean {
  const names = [...first.words, ...second.words].filter(({ name }) => name);
  const hasOwnPlace = has(second.words, "large", "whole", "surface", "product") || addsFeature(second);
  return names.length === 1 && names[0]?.name === "symbol" && !hasOwnPlace && !is(second.verb, "overhaul", "upgrade");
}

/** A feature goes by its bare name, as in "add dark mode". A part of one takes an article: "add a dialog". */
function addsFeature({ verb, words }: Clause): boolean {
  if (!is(verb, "create") || is(verb, "output") || hasName(words)) return false;
  const object = words.slice(words.indexOf(verb as Word) + 1).filter((word) => !isLeadIn(word));
  return !is(object[0], "article") && (specificWordCount(object) >= 2 || has(object, "large"));
}
