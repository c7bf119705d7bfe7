import { read } from "../../../scoring/reading/read.js";
import type { Word } from "../../../scoring/reading/reading.js";
import { is } from "../../../scoring/reading/words.js";
import { hasWords } from "../../../scoring/text/letters.js";
import { comparable, withoutEndMark } from "../../wording.js";
import { DEPENDENT_TAGS } from "../contract.js";
import type { Edit } from "../job.js";
import { cuesFor } from "../source/cues.js";
import { keyWords, numbersIn, shareOf } from "../source/key-words.js";
import { masked } from "../source/masked.js";
import { type Entry, isIn } from "../xml/entries.js";
import { dependentsOf, PARTS, removal, subjectOf } from "./dependents.js";
import { namedTags } from "./tag-names.js";

export interface Addition {
  type: "add";
  text: string;
  tag: string | undefined;
  phase: number | undefined;
  /** Nothing says that it is to be added: it may as well be an order about the prompt. */
  isBare?: boolean;
}

/** What one sentence of a change request comes to. */
export type Step =
  | { type: "edits"; edits: Edit[]; isWording: boolean }
  | Addition
  | { type: "choose"; among: Entry[] }
  | { type: "new-task" }
  /** Code cannot tell which words to change. */
  | { type: "open"; tags: string[] };

const WORD = "[\\p{L}\\p{N}_]";
const PLEASE = /^(?:(?:please|also|and|now|can you|could you),? ){1,3}/i;
const NEW_TASK =
  /\b(?:change|turn|switch|make|convert|replace|repurpose) (?:the |this )?(?:task|it|this|prompt|goal|job) (?:to|into|with|from|so|about|an?)\b|\b(?:task|job) (?:should (?:now )?be|is now|becomes)\b|\b(?:instead of|rather than) \w+ing\b|\bnew task\b|\b(?:different|another) task\b|^instead\b|\binstead[.!]?$|^forget\b/i;
const REPLACE =
  /^(?:replace|rename|change|swap|reword|rephrase|correct|update|ersetze) (?:the (?:word|term|phrase|name|text) )?(.{1,400}?) (?:with|to(?: say| read)?:?|by|as|for|durch) (.{1,600})$/is;
const FROM_TO = /^(.{0,200}?)\bfrom (.{1,200}?) to (.{1,200})$/is;
const INSTEAD = /^(?:use|say|write) (.{1,200}?) (?:instead of|rather than) (.{1,200})$/is;
const ARROW = /^(.{1,200}?) ?(?:->|→|=>) ?(.{1,200})$/s;
const SET_NUMBER =
  /^(?:change|set|raise|lower|increase|decrease|reduce|bump|make|update) (.{1,200}?) (?:to )?(\d+)(?: \w{1,12})?$/i;
const REMOVE = new RegExp(
  `^(?:remove|drop|delete|take out|get rid of|lift|entferne|streiche) (?=.{0,200}\\b(?:${PARTS})s?\\b|["“'\`<])(.+)$`,
  "is",
);
const ALLOW = /^(?:allow|permit) (.+)$/is;
const ADD = new RegExp(
  `^(?:add|include|append|insert|new)\\b([^:"“]{0,40}?(?:${PARTS}|scope|context|goal|philosophy|task)s?\\b(?: (?:to|in|under) [^:"“]{1,30}?(?=:| that | saying ))?|)(?:: ?| (?:that says|saying|that|to)\\b:? | (?=["“]))(.+)$`,
  "is",
);
/** Other ways to name a section and give it more words. */
const ADDITIONS = [
  /^(?:add|include) (an? (?:new )?anti[- ]?pattern) (?:for|about|against|on) (.+)$/is,
  /^add (an? (?:new )?(?:rule|constraint)) (not to .+)$/is,
  /^(?:widen|extend|expand|broaden) (the scope) to (.+)$/is,
  /^(?:tighten|extend|strengthen|expand) (the [\w -]{1,24}): (.+)$/is,
];
/** A path that joins the task and not its scope would be ordered and out of bounds at once. */
const WIDENS = /^(?:cover|include|check|review|audit|scan|look at) `?[\w.*-]{0,80}\/\S{0,200}(?: too| as well)?$/i;
const EDGE_CASE = /^(?:handle|cover) the case\b|^(?:specify|say|define) what (?:to do|happens) (?:if|when)\b.*[:,]/is;
const ADD_TO = /^(?:add|append|put|include) (.{1,600}) (?:to|in|under|as) (?:the |an? )?([^.]{1,40})$/is;
const OPEN =
  /^(?:re(?:word|phrase|write|order|place|name)|shorten|tighten|simplify|clarify|soften|strengthen|polish|improve|translate|change|adjust|tweak|edit|make(?! sure)|fix (?:the )?(?:typos?|wording|grammar))\b/i;

function unquoted(text: string): string {
  const bare = text.trim();
  return /^["“'`].*["”'`]$/s.test(bare) ? bare.slice(1, -1) : bare;
}

/** Matches on the masked text, so that a "to" inside a quotation parts nothing, and gives the user's own words. */
function partsOf(pattern: RegExp, text: string): string[] | undefined {
  const plain = masked(text).replace(/(?<!\w)'[^']{1,200}'(?!\w)/g, (literal) => "_".repeat(literal.length));
  const match =
    new RegExp(pattern, `${pattern.flags}d`).exec(plain) ?? new RegExp(pattern, `${pattern.flags}d`).exec(text);
  return match?.indices?.slice(1).map((range) => (range ? unquoted(text.slice(...range)) : ""));
}

/** The entries that a description fits best. A rule outranks the task that mentions it and the criteria that echo it. */
function described(description: string, entries: Entry[]): Entry[] {
  const tags = namedTags(description.split(/["“]| about | that /)[0] ?? "");
  const pool = entries.filter((entry) => tags.length === 0 || isIn(entry, ...tags));
  const words = subjectOf(description);
  const exact = comparable(/["“](.+)["”]/s.exec(description)?.[1] ?? description);
  const rank = (entry: Entry): number => {
    const fit = comparable(entry.text) === exact ? 2 : shareOf(words, keyWords(entry.text));
    return fit < 0.6 ? 0 : fit - (isIn(entry, "task", ...DEPENDENT_TAGS) ? 0.3 : 0);
  };
  const ranked = (pool.length > 0 ? pool : entries).map((entry) => ({ entry, rank: rank(entry) }));
  const best = ranked.reduce((most, { rank }) => Math.max(most, rank), 0);
  return best === 0 ? [] : ranked.filter(({ rank }) => rank === best).map(({ entry }) => entry);
}

function replaced(old: string, fresh: string, entries: Entry[]): Edit[] {
  if (!hasWords(old) && numbersIn(old).length === 0) return [];
  // A whole word, though a folder such as "src/api/" also matches the start of a longer path.
  const [start, end] = [
    /^[\p{L}\p{N}]/u.test(old) ? `(?<!${WORD})` : "",
    /[\p{L}\p{N}]$/u.test(old) ? `(?!${WORD})` : "",
  ];
  const source = start + old.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&") + end;
  const [edits = []] = ["gu", "giu"]
    .map((flags) => {
      const pattern = new RegExp(source, flags);
      return entries.flatMap(({ id, text }) =>
        text.search(pattern) < 0 ? [] : [{ entry: id, text: text.replace(pattern, () => fresh) }],
      );
    })
    .filter((found) => found.length > 0);
  return edits;
}

function verbOf(text: string): Word | undefined {
  return read(text).clauses.find(({ verb }) => verb)?.verb;
}

/** Whether an addition would have a task that only looks start changing things. */
export function startsChanging(task: string, addition: string): boolean {
  return is(verbOf(task), "inspect") && is(verbOf(addition), "repair", "overhaul", "implement", "improve");
}

/** Whether a reworded task asks for another kind of act: a review that became a repair. */
export function altersMeaning(before: string, after: string): boolean {
  const kinds = ["inspect", "repair", "create", "edit", "overhaul"] as const;
  const [old, fresh] = [before, after].map(verbOf);
  const actDiffers =
    kinds.some((kind) => is(old, kind)) &&
    kinds.some((kind) => is(fresh, kind)) &&
    !kinds.some((kind) => is(old, kind) && is(fresh, kind));
  const cues = cuesFor("en");
  return (
    actDiffers || cues.prohibits(before) !== cues.prohibits(after) || shareOf(keyWords(before), keyWords(after)) === 0
  );
}

function renumbered(subject: string, old: string | undefined, fresh: string, entries: Entry[]): Step | undefined {
  const holds = ({ text }: Entry): boolean => (old ? numbersIn(text).includes(old) : numbersIn(text).length === 1);
  const pool = entries.filter((entry) => holds(entry) && !isIn(entry, ...DEPENDENT_TAGS));
  const words = subjectOf(subject);
  const fitting = pool.filter(({ text }) => shareOf(words, keyWords(text)) > 0);
  const [rule, another] = fitting.length === 0 && old ? pool : fitting;
  if (!rule || another) return undefined;
  return {
    type: "edits",
    edits: replaced(old ?? numbersIn(rule.text)[0] ?? "", fresh, [rule, ...dependentsOf(rule, entries)]),
    isWording: false,
  };
}

function rewording(sentence: string, entries: Entry[]): Step | undefined {
  const [subject = "", from = "", to = ""] = partsOf(FROM_TO, sentence) ?? [];
  if (/^\d+$/.test(from) && /^\d+\b/.test(to)) return renumbered(subject, from, numbersIn(to)[0] ?? "", entries);
  const [, body = sentence, place = ""] =
    /^(.{1,1200}) (?:in|throughout) (?:the )?([\w<>_ -]{1,30})$/s.exec(sentence) ?? [];
  const [, front = "", rest = sentence] = /^in (?:the )?([\w<>_ -]{1,30}), (.+)$/is.exec(sentence) ?? [];
  const tags = namedTags(front || place);
  const request = tags.length === 0 ? sentence.replace(/ (?:everywhere|throughout)$/i, "") : front ? rest : body;
  const pool = entries.filter((entry) => tags.length === 0 || isIn(entry, ...tags));
  const pairs = [
    partsOf(REPLACE, request),
    partsOf(INSTEAD, request)?.reverse(),
    partsOf(ARROW, request),
    OPEN.test(request) && from ? [from, to] : undefined,
  ];
  for (const [old = "", fresh = ""] of pairs.filter((pair) => pair !== undefined)) {
    if (/^\d+$/.test(old) && tags.length === 0) {
      // In "5 retries instead of 3", the word says which 3 is meant and is no part of the new figure.
      const [, figure = fresh, unit = ""] = /^(\d+) (.+)$/s.exec(fresh) ?? [];
      return renumbered(unit, old, figure, entries);
    }
    const edits = replaced(old, fresh, pool);
    if (edits.length > 0) return { type: "edits", edits, isWording: true };
    const [only, second] = /^the [\w<>_ ]{1,24}$/i.test(old)
      ? entries.filter((entry) => isIn(entry, ...namedTags(old)))
      : [];
    if (only && !second && /["”']$/.test(request))
      return { type: "edits", edits: [{ entry: only.id, text: fresh }], isWording: true };
  }
  const [what, number] = partsOf(SET_NUMBER, sentence) ?? [];
  return what && number ? renumbered(what, undefined, number, entries) : undefined;
}

function removing(description: string, entries: Entry[]): Step {
  const phase = /^(?:the )?phase (\d+)$/i.exec(description)?.[1];
  const whole = /^(?:the |all )?(?:<\w+>|[\w -]{1,30} (?:section|tag))$/i.test(description)
    ? namedTags(description)
    : [];
  const inPhase = ({ path: [phases, own] }: Entry): boolean =>
    phases?.name === "phases" && own === phases.children[Number(phase) - 1];
  const all = entries.filter((entry) => isIn(entry, ...whole) || inPhase(entry));
  if (all.length > 0) return { type: "edits", edits: all.map(({ id }) => ({ entry: id, text: "" })), isWording: false };
  const [rule, ...others] = described(description, entries);
  if (!rule) return { type: "open", tags: namedTags(description) };
  return others.length > 0
    ? { type: "choose", among: [rule, ...others] }
    : { type: "edits", edits: removal(rule, entries), isWording: false };
}

function adding(place: string, text: string): Addition {
  const phase = /phase (\d+)/i.exec(place)?.[1];
  const [tag] = namedTags(place.replace(/phase \d+/i, ""));
  return { type: "add", text, tag, phase: phase ? Number(phase) : undefined };
}

/** Reads one sentence of a change request against the contract's entries. */
export function readChange(whole: string, entries: Entry[]): Step {
  const sentence = withoutEndMark(whole.replace(PLEASE, ""));
  if (EDGE_CASE.test(sentence)) return adding("ambiguity", whole);
  if (WIDENS.test(sentence) && entries.some((entry) => isIn(entry, "in_scope"))) return adding("in scope", whole);
  const [place, text] = [ADD, ...ADDITIONS].map((pattern) => partsOf(pattern, sentence)).find(Boolean) ?? [];
  if (text) return adding(place ?? "", sentence.endsWith(text) ? whole.slice(whole.lastIndexOf(text)) : text);
  const [item, target = ""] = partsOf(ADD_TO, sentence) ?? [];
  if (item && namedTags(target).length > 0) return adding(target, item);
  const [description] = REMOVE.exec(sentence)?.slice(1) ?? [];
  if (description) return removing(description, entries);
  const reworded = rewording(sentence, entries);
  if (reworded) return reworded;
  if (NEW_TASK.test(masked(sentence)) && !/^make it (?:so that )?(?:never|always)/i.test(sentence))
    return { type: "new-task" };
  const [allowed] = partsOf(ALLOW, sentence) ?? [];
  const lifted =
    allowed &&
    entries.find(
      (entry) =>
        isIn(entry, "constraints", "hard_rule") &&
        cuesFor("en").prohibits(entry.text) &&
        shareOf(subjectOf(entry.text), keyWords(allowed)) === 1 &&
        shareOf(subjectOf(allowed), keyWords(entry.text)) === 1,
    );
  if (lifted) return { type: "edits", edits: removal(lifted, entries), isWording: false };
  const isVague =
    OPEN.test(sentence) || new RegExp(`^(?:add|include) [^:]{0,30}\\b(?:${PARTS})s?\\b`, "i").test(sentence);
  return isVague
    ? { type: "open", tags: namedTags(sentence) }
    : {
        ...adding(/^in phase \d+/i.exec(sentence)?.[0] ?? "", whole),
        isBare: !/\b(?:also|too|as well|in phase)\b/i.test(whole),
      };
}
