import type { Action } from "../lexicons/request-cues.js";
import type { WordClass } from "../lexicons/word-classes.js";
import type { Clause, Language, Word } from "../reading/reading.js";
import { isVerb } from "../reading/verbs.js";
import { is } from "../reading/words.js";
import { anyTagged, isTagged } from "../text/tags.js";
import type { CuedClause, CuedReading } from "./cues.js";
import { type Hit, isForbidden } from "./hits.js";

/** A verb that asks for something, and the known words that it acts on. */
export interface Imperative {
  action: Action;
  verb: string;
  start: number;
  object: Hit[];
  /** Otherwise it only looks like an order, and may be a noun or part of a report. */
  certain: boolean;
}

/** For a verb that only the reader knows. One that nobody lists says something specific about behaviour. */
const BY_WORD_CLASS: [WordClass, Action][] = [
  ["repair", "repair"],
  ["inspect", "inspect"],
  ["create", "build"],
  ["improve", "improve"],
  ["overhaul", "improve"],
  ["chore", "operate"],
  ["change", "vague"],
  ["edit", "adjust"],
];

/** In these, the object may come before its verb. */
const VERB_LAST: readonly Language[] = ["ja", "zh", "de"];
/** A verb with one of these right after it is a word of some program's output. */
const NOT_AFTER_VERB = new Set("()]$=");
const DETERMINER = /^ (?:an?|the|it|them|this|that|these|those|all|some|any|every|each|my|our|your|me|us)\b|^ [@`"']/;
const SUBJECT_BEFORE = /\b(?:i|we|you|they|to|the|a|can|will|not|t|ll|d|should|would|could|does|did|users?) $/;
const FAILS = /^ (?:fail(?:s|ed)|crashe[sd]|broke|hangs|throws|dies|time[sd] out|doesn'?t|does not)\b/;
const EARLY_CLAUSES = 3;

export function findImperatives(cued: CuedClause, whole: CuedReading): Imperative[] {
  const { hits, asks, place } = cued;
  const driver = drivingVerb(cued.clause, whole);
  const drives = (hit: Hit): boolean => driver !== undefined && hit.start < driver.end && driver.start < hit.end;
  const troubled = anyTagged(hits, "fault", "amiss");
  const orders: Imperative[] = [];
  for (const [position, hit] of hits.entries()) {
    if (!hit.action || ordersNothing(cued, position, whole)) continue;
    // Where verbs do not conjugate, only the trouble beside one shows that it reports: "导出报错了".
    if (troubled && hit.native && hit.action === "behave" && VERB_LAST.includes(whole.language)) continue;
    const certain = drives(hit) || standsAsOrder(hit, whole);
    if (certain || mayBeOrder(hit, whole)) {
      // "check the signature before saving" is the product's job, and the reader has told it from the agent's.
      const isBehaviour =
        (hit.action === "inspect" || hit.action === "inquire") && drives(hit) && cued.clause.role === "request";
      orders.push({
        action: isBehaviour ? "behave" : hit.action,
        verb: hit.text,
        start: hit.start,
        object: [],
        certain,
      });
    }
  }
  if (driver && !asks && !hits.some((hit) => drives(hit) && (hit.action || !isTagged(hit, "leadIn")))) {
    const classes = driver.classes.filter((name) => name !== "inspect" || cued.clause.role !== "request");
    const action = BY_WORD_CLASS.find(([name]) => classes.includes(name))?.[1] ?? "behave";
    orders.push({ action, verb: driver.text, start: driver.start, object: [], certain: true });
    orders.sort((a, b) => a.start - b.start);
  }
  const driven = orders.find(({ start }) => start === driver?.start);
  if (driven && givesAbility(cued.clause)) driven.action = "behave";
  if (orders.length > 0) handOutObjects(orders, [...place, ...hits], VERB_LAST.includes(whole.language));
  return orders;
}

/** "Let total() take a discount", "make parse() return null": the verb that says what is wanted comes after the name. */
function givesAbility({ verb, words }: Clause): boolean {
  const [name, next] = words.slice(words.indexOf(verb as Word) + 1);
  if (!/^(?:let|make|have|give)$/.test(verb?.key ?? "") || name?.name !== "symbol") return false;
  return is(next, "indefinite") || (isVerb(next) && !is(next, "improve"));
}

/** The verb is ruled out, is a noun as in "build failed", or stands in a question. */
function ordersNothing({ hits, asks }: CuedClause, position: number, { folded, titleEnd }: CuedReading): boolean {
  const { action, end } = hits[position] as Hit;
  if (isForbidden(hits, position) || NOT_AFTER_VERB.has(folded.charAt(end))) return true;
  if (action !== "repair" && FAILS.test(folded.slice(end, end + 12))) return true;
  // "How do I fix this?" asks an agent for the fix, and the readers of an issue for advice.
  return asks && action !== "inquire" && (action !== "repair" || titleEnd > 0);
}

function standsAsOrder({ native, leads, text, end }: Hit, { folded, language }: CuedReading): boolean {
  if (native) return leads || language === "other" || VERB_LAST.includes(language);
  return leads && (text.includes(" ") || takesObject(folded, end));
}

/** In a run-on sentence an order can stand anywhere, but not after its own subject: "when I add a row". */
function mayBeOrder({ native, leads, start, end }: Hit, { folded, titleEnd }: CuedReading): boolean {
  if (native || leads) return true;
  return (
    titleEnd === 0 && takesObject(folded, end) && !SUBJECT_BEFORE.test(folded.slice(Math.max(0, start - 9), start))
  );
}

/** Far into a long text, a bare word at the start of a line is more often a label or a noun than an order. */
function drivingVerb({ verb, start }: Clause, { folded, reading }: CuedReading): Word | undefined {
  if (!verb || NOT_AFTER_VERB.has(folded.charAt(verb.end))) return undefined;
  if (reading.language !== "en" || verb.start > start || takesObject(folded, verb.end)) return verb;
  const early = start <= (reading.clauses[EARLY_CLAUSES - 1]?.start ?? start);
  return early && folded[verb.end] !== ":" ? verb : undefined;
}

function takesObject(folded: string, at: number): boolean {
  return DETERMINER.test(folded.slice(at, at + 7));
}

/** Each word goes to the verb before it. In "build it as the design doc says", the document is no object. */
function handOutObjects(orders: Imperative[], hits: readonly Hit[], verbLast: boolean): void {
  let current = -1;
  let afterSource = false;
  for (const hit of hits) {
    while ((orders[current + 1]?.start ?? Number.POSITIVE_INFINITY) <= hit.start) current++;
    afterSource = orders[current]?.start !== hit.start && (afterSource || isTagged(hit, "source"));
    if (orders[current]?.start === hit.start || (afterSource && isTagged(hit, "docs"))) continue;
    // A word before the first verb sets the place: "in the README, add…".
    orders[Math.max(current, 0)]?.object.push(hit);
    if (current >= 0 && verbLast) orders[current + 1]?.object.push(hit);
    if (current > 0 && !orders[current]?.certain) orders[current - 1]?.object.push(hit);
  }
}
