import type { WordClass } from "../lexicons/lexicon.js";
import type { Action } from "../lexicons/request-types/lexicon.js";
import type { Clause, Language, Word } from "../reading/reading.js";
import { type CuedClause, type CuedReading } from "./cues.js";
import { type Hit, has, isForbidden } from "./hits.js";

/** A verb that asks for something, and the known words that it acts on. */
export interface Order {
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
const LONG_PROMPT = 3;

export function findOrders(cued: CuedClause, whole: CuedReading): Order[] {
  const { clause, hits, asks } = cued;
  const { folded, reading } = whole;
  const verbLast = VERB_LAST.includes(reading.language);
  const driver = drivingVerb(clause, whole);
  const troubled = hits.some((hit) => has(hit, "fault") || has(hit, "amiss"));
  const orders: Order[] = [];
  let driverIsListed = false;
  for (const [position, hit] of hits.entries()) {
    const action = hit.action;
    const drives = driver !== undefined && hit.start < driver.end && driver.start < hit.end;
    driverIsListed ||= drives && (action !== undefined || !has(hit, "leadIn"));
    if (!action || isForbidden(hits, position) || NOT_AFTER_VERB.has(folded.charAt(hit.end))) continue;
    // "Build failed" reports on a build.
    if (isSubjectOfFault(hit, hits[position + 1])) continue;
    // Where verbs do not conjugate, only the trouble beside one shows that it reports: "导出报错了".
    if (troubled && hit.native && verbLast && action === "behave") continue;
    if (asks && action !== "inquire" && (action !== "repair" || whole.titleEnd > 0)) continue;
    const objectFollows = !hit.native && takesObject(folded, hit.end);
    const certain =
      drives || (hit.native ? hit.leads || verbLast : hit.leads && (objectFollows || hit.text.includes(" ")));
    if (
      certain ||
      hit.leads ||
      hit.native ||
      (objectFollows && whole.titleEnd === 0 && !followsSubject(folded, hit.start))
    ) {
      orders.push({ action, verb: hit.text, start: hit.start, object: [], certain });
    }
  }
  if (driver && !driverIsListed && !asks) {
    const action = BY_WORD_CLASS.find(([name]) => driver.classes.includes(name))?.[1] ?? "behave";
    orders.push({ action, verb: driver.text, start: driver.start, object: [], certain: true });
    orders.sort((a, b) => a.start - b.start);
  }
  if (orders.length > 0) handOutObjects(orders, [...cued.place, ...hits], verbLast);
  return orders;
}

/** Far into a long text, a bare word at the start of a line is more often a label or a noun than an order. */
function drivingVerb({ verb, start }: Clause, { folded, reading }: CuedReading): Word | undefined {
  if (!verb || NOT_AFTER_VERB.has(folded.charAt(verb.end))) return undefined;
  if (reading.language !== "en" || verb.start > start || takesObject(folded, verb.end)) return verb;
  const early = start <= (reading.clauses[LONG_PROMPT - 1]?.start ?? start);
  return early && folded[verb.end] !== ":" ? verb : undefined;
}

function isSubjectOfFault(verb: Hit, next: Hit | undefined): boolean {
  return (
    next?.start === verb.end + 1 &&
    has(next, "fault") &&
    /(?:ed|[^r]s|ing|oke)$/i.test(next.text) &&
    verb.action !== "repair" &&
    verb.action !== "behave"
  );
}

/** In a run-on sentence an order can stand anywhere, but not after its own subject: "when I add a row". */
function followsSubject(folded: string, at: number): boolean {
  return SUBJECT_BEFORE.test(folded.slice(Math.max(0, at - 9), at));
}

function takesObject(folded: string, at: number): boolean {
  return DETERMINER.test(folded.slice(at, at + 7));
}

/** Each word goes to the verb before it. In "build it as the design doc says", the document is no object. */
function handOutObjects(orders: Order[], hits: readonly Hit[], verbLast: boolean): void {
  let current = -1;
  let afterSource = false;
  for (const hit of hits) {
    while ((orders[current + 1]?.start ?? Number.POSITIVE_INFINITY) <= hit.start) current++;
    afterSource = orders[current]?.start !== hit.start && (afterSource || has(hit, "source"));
    if (orders[current]?.start === hit.start || (afterSource && has(hit, "docs"))) continue;
    // A word before the first verb sets the place: "in the README, add…".
    orders[Math.max(current, 0)]?.object.push(hit);
    if (current >= 0 && verbLast) orders[current + 1]?.object.push(hit);
    if (current > 0 && !orders[current]?.certain) orders[current - 1]?.object.push(hit);
  }
}
