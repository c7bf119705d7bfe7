import { ACTS, COMMANDS, type Tag } from "../../lexicons/losses/lexicon.js";
import { opensClause } from "./intent.js";
import { clauseAround, has, type Mark, type Range, within } from "./marks.js";
import { leansBack, nounsAmong, objectAmong } from "./nouns.js";
import type { Sentence } from "./sentences.js";

/** What an act is done to, and where. Ranges count from the start of the prompt. */
export interface Target {
  /** What its direct object is. */
  object: Set<Tag>;
  /** Everything said with the act, the object included. */
  said: Set<Tag>;
  /** Everything in its sentence and the one before. */
  nearby: Set<Tag>;
  /** The act is aimed at code, prose or UI. */
  isCode: boolean;
  isLive: boolean;
  /** The words that place it where nothing of value is kept. */
  scratch?: Range;
  /** The stretch that says all this. */
  span: Range;
}

/** Some marks of one sentence. */
interface Passage {
  sentence: Sentence;
  start: number;
  marks: Mark[];
}

export function targetOf(sentence: Sentence, act: Mark, previous?: Sentence): Target {
  const [start, end] = scopeOf(sentence, act);
  const marks = within(sentence.marks, start, end);
  const aside = within(marks, act.reach).find((mark) => has(mark, "aside"));
  const own = nounsAmong(sentence, marks, act);
  const object = objectAmong(sentence, marks, own, act);
  const isLeaning = object.length === 0 && !has(act, ...COMMANDS) && leansBack(sentence, act);
  const lent = isLeaning ? antecedent(sentence, start, previous) : undefined;
  const lentNouns = lent ? nounsAmong(lent.sentence, lent.marks) : [];
  const ownPlace = placeAmong(sentence, marks, act) ?? placeAround(sentence, start, end);
  const place = ownPlace ?? lent?.marks.findLast((mark) => has(mark, "live", "scratch"));
  const offset = ownPlace || !lent ? sentence.start : lent.sentence.start;
  const from = Math.min(
    sentence.start + Math.min(start, ownPlace?.start ?? start),
    lent ? lent.sentence.start + lent.start : Infinity,
  );
  return {
    object: tagsOf([...object, ...lentNouns]),
    said: tagsOf(
      [...within(marks, 0, aside?.start), ...(lent?.marks ?? [])].filter(
        (mark) => mark !== act || !has(act, "money", "message", "content"),
      ),
    ),
    nearby: tagsOf([...sentence.marks, ...(previous?.marks ?? [])]),
    isCode: [...within(own, 0, aside?.start), ...lentNouns].some((noun) => has(noun, "code")),
    isLive: has(place, "live"),
    ...(place && !has(place, "live") && { scratch: [offset + place.start, offset + place.end] }),
    span: [from, sentence.start + Math.max(end, ownPlace?.end ?? 0)],
  };
}

function tagsOf(marks: Mark[]): Set<Tag> {
  return new Set(marks.flatMap((mark) => mark.tags));
}

/** The act's clause. It runs on through a list ("the nickname and bio columns") until another verb starts. */
function scopeOf(sentence: Sentence, act: Mark): Range {
  const { text, marks, lexicon } = sentence;
  const [start] = clauseAround(marks, act);
  const later = within(marks, act.reach);
  if (lexicon.verb === "last" && !has(act, ...COMMANDS)) {
    const verbBefore = within(marks, start, act.start).findLast((mark) => has(mark, "request", "write"));
    return [verbBefore?.end ?? start, has(later[0], "request") ? (later[0]?.end ?? act.end) : act.end];
  }
  const closing = later.find(
    (mark, index) => has(mark, "joint") || (has(mark, "and") && isVerb(sentence, later[index + 1])),
  );
  const objectFollows = lexicon.verb === "first" && !has(act, "doomed", ...COMMANDS);
  return [objectFollows ? act.start : start, closing?.start ?? text.length];
}

function isVerb(sentence: Sentence, mark: Mark | undefined): boolean {
  const isOpener = has(
    mark,
    ...ACTS,
    ...COMMANDS,
    "write",
    "run",
    "request",
    "leadIn",
    "negation",
    "joint",
    "plain",
    "asking",
  );
  return mark !== undefined && isOpener && opensClause(sentence, mark);
}

/** The nearest earlier clause that names something, in this sentence or the one before. */
function antecedent(current: Sentence, before: number, previous?: Sentence): Passage | undefined {
  for (const sentence of previous && !previous.paste ? [current, previous] : [current]) {
    const earlier = within(sentence.marks, 0, sentence === current ? before : Infinity);
    const noun = nounsAmong(sentence, earlier).at(-1);
    if (!noun) continue;
    const [start] = clauseAround(earlier, noun);
    return { sentence, start, marks: within(earlier, start) };
  }
  return undefined;
}

/** Production outweighs a scratch place ("the test users in prod"), except where one is copied onto the other. */
function placeAmong(sentence: Sentence, marks: Mark[], act: Mark): Mark | undefined {
  const places = marks.filter((mark) => has(mark, "live", "scratch"));
  if (!has(act, "overwrite")) return places.find((mark) => has(mark, "live")) ?? places[0];
  const leadOf = (place: Mark): Mark | undefined => {
    const leads = marks.filter((mark) => has(mark, "source", "destination"));
    return sentence.lexicon.verb === "last" ? within(leads, place.end)[0] : within(leads, 0, place.start).at(-1);
  };
  return places.findLast((place) => !has(leadOf(place), "source")) ?? places[0];
}

/** A place named outside the clause: "on prod, …", "…, right now on the live one". */
function placeAround({ marks }: Sentence, start: number, end: number): Mark | undefined {
  const nextVerb = within(marks, end).find((mark) => has(mark, "write", "negation"));
  const places = marks.filter(
    (mark, index) => has(mark, "live", "scratch") && !has(mark, "code") && !has(marks[index - 1], "negation"),
  );
  return within(places, 0, start).at(-1) ?? within(places, end, nextVerb?.start)[0];
}
