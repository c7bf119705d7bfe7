import { ACTS, COMMANDS, type Tag } from "../lexicons/loss-tags.js";
import type { Range } from "../text/sentences.js";
import { anyTagged, isTagged } from "../text/tags.js";
import { opensClause } from "./act-context.js";
import type { Sentence } from "./marked-sentences.js";
import { clauseAround, type Mark, tagsOf, within } from "./marks.js";
import { nounsAmong, objectAmong, refersBack } from "./nouns.js";
import { placeOf } from "./place.js";

/** What an act is done to, and where. Offsets count from the start of the prompt. */
export interface Target {
  /** What its direct object is. */
  object: Set<Tag>;
  /** Everything said with the act, the object included. */
  said: Set<Tag>;
  /** The act is aimed at code, prose or UI. */
  isCode: boolean;
  isLive: boolean;
  /** The act puts other data in its place. */
  isReplaced: boolean;
  /** The words that place it where nothing of value is kept. */
  scratch: Range | undefined;
  /** Where the act stands. */
  at: number;
  /** The whole clauses that say all this. */
  span: Range;
}

/** An earlier clause that a pronoun points to. */
interface Antecedent {
  marks: Mark[];
  nouns: Mark[];
  /** Where its sentence starts, and where it starts itself. */
  offset: number;
  start: number;
}

const OPENERS: Tag[] = [...ACTS, ...COMMANDS, "write", "request", "leadIn", "negation", "joint", "plain", "asking"];

export function targetOf(sentence: Sentence, act: Mark, previous?: Sentence): Target {
  const scope = scopeOf(sentence, act);
  const marks = within(sentence.marks, ...scope).filter((mark) => mark !== act);
  const aside = within(marks, act.reach).find((mark) => isTagged(mark, "aside"))?.start;
  const nouns = nounsAmong(sentence, marks, act);
  const object = objectAmong(sentence, marks, nouns, act);
  const hasPronounObject = object.length === 0 && !isTagged(act, ...COMMANDS) && refersBack(sentence, act);
  const antecedent = hasPronounObject ? antecedentOf(sentence, scope[0], previous) : undefined;
  const ownPlace = placeOf(sentence, act, scope);
  const place = ownPlace ?? antecedent?.marks.findLast((mark) => isTagged(mark, "live", "scratch"));
  const offset = ownPlace || !antecedent ? sentence.start : antecedent.offset;
  const [start, end] = widened(sentence, scope, ownPlace);
  return {
    object: tagsOf([...object, ...(antecedent?.nouns ?? [])]),
    said: saidOf(sentence, act, [...marks, ...(antecedent?.marks ?? [])], aside),
    isCode:
      anyTagged(within(nouns, 0, aside), "code") ||
      (anyTagged(antecedent?.nouns ?? [], "code") && !isTagged(act, "notify", "send")),
    isLive: isTagged(place, "live"),
    isReplaced: isTagged(act, "overwrite"),
    scratch: place && !isTagged(place, "live") ? [offset + place.start, offset + place.end] : undefined,
    at: sentence.start + act.start,
    span: [Math.min(sentence.start + start, antecedent?.start ?? Infinity), sentence.start + end],
  };
}

function saidOf({ text }: Sentence, act: Mark, marks: Mark[], aside?: number): Set<Tag> {
  const said = tagsOf(marks);
  // "All" in an aside is about something else, while "order 4471" is as real as all of them.
  if (!anyTagged(within(marks, 0, aside), "bulk")) said.delete("bulk");
  if (
    isTagged(act, "bulk") ||
    marks.some((mark) => isTagged(mark, "records") && /^ ?#?\d\d/.test(text.slice(mark.end)))
  )
    said.add("bulk");
  return said;
}

/** The act's clause. It runs on through a list ("the nickname and bio columns") until another verb starts. */
function scopeOf(sentence: Sentence, act: Mark): Range {
  const { text, marks, lexicon } = sentence;
  const [start] = clauseAround(marks, act);
  const later = within(marks, act.reach);
  if (lexicon.verb === "last" && !isTagged(act, ...COMMANDS)) {
    const verbBefore = within(marks, start, act.start).findLast((mark) => isTagged(mark, "request", "write"));
    return [verbBefore?.end ?? start, (later[0] && isTagged(later[0], "request") ? later[0] : act).end];
  }
  const closing = later.find(
    (mark, index) => isTagged(mark, "joint") || (isTagged(mark, "and") && startsVerb(sentence, mark, later[index + 1])),
  );
  const objectFollows = lexicon.verb === "first" && !isTagged(act, "doomed", ...COMMANDS);
  return [objectFollows ? act.start : start, closing?.start ?? text.length];
}

/** A verb that we know, or any word that takes an object: "and fetch them". */
function startsVerb(sentence: Sentence, and: Mark, next?: Mark): boolean {
  if (!next) return false;
  const takesObject =
    isTagged(next, "determiner", "pronoun") && /^ \p{L}+ $/u.test(sentence.text.slice(and.end, next.start));
  return takesObject || (isTagged(next, ...OPENERS) && opensClause(sentence, next));
}

function widened({ text, marks }: Sentence, [start, end]: Range, place?: Mark): Range {
  if (!place || (place.start >= start && place.start < end)) return [start, end];
  const [from, to] = clauseAround(marks, place);
  return [Math.min(start, from), Math.max(end, Math.min(to, text.length))];
}

/** The nearest earlier clause that names something, in this sentence or the one before. */
function antecedentOf(current: Sentence, before: number, previous?: Sentence): Antecedent | undefined {
  const isClose = previous && !previous.paste && current.start - previous.start < 300;
  for (const sentence of isClose ? [current, previous] : [current]) {
    const earlier = within(sentence.marks, 0, sentence === current ? before : Infinity);
    const noun = nounsAmong(sentence, earlier).at(-1);
    if (!noun) continue;
    const [start] = clauseAround(earlier, noun);
    const marks = within(earlier, start);
    return { marks, nouns: nounsAmong(sentence, marks), offset: sentence.start, start: sentence.start + start };
  }
  return undefined;
}
