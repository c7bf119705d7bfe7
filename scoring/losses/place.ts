import type { Sentence } from "./marked-sentences.js";
import { has, type Mark, type Range, within } from "./marks.js";

/** The mark that says whether an act reaches production or only a scratch copy. */
export function placeOf(sentence: Sentence, act: Mark, [start, end]: Range): Mark | undefined {
  const marks = within(sentence.marks, start, end);
  const places = marks.filter((mark) => has(mark, "live", "scratch") && !isExcluded(sentence, mark));
  if (places.length === 0) return placeAround(sentence, start, end);
  // Production outweighs a scratch place ("the test users in prod"), except where one is copied onto the other.
  if (!has(act, "overwrite")) return places.find((mark) => has(mark, "live")) ?? places[0];
  const leads = marks.filter((mark) => has(mark, "source", "destination"));
  const leadOf = (place: Mark): Mark | undefined =>
    sentence.lexicon.verb === "last" ? within(leads, place.end)[0] : within(leads, 0, place.start).at(-1);
  return places.findLast((place) => !has(leadOf(place), "source")) ?? places.find((mark) => has(mark, "scratch"));
}

/** A place named outside the clause: "on prod, …", "…, right now on the live one". */
function placeAround(sentence: Sentence, start: number, end: number): Mark | undefined {
  const nextVerb = within(sentence.marks, end).find((mark) => has(mark, "write"));
  const places = sentence.marks.filter(
    (mark) => has(mark, "live", "scratch") && !has(mark, "code") && !isExcluded(sentence, mark),
  );
  return within(places, 0, start).at(-1) ?? within(places, end, nextVerb?.start)[0];
}

/** "Not prod", "don't touch production", "everything except staging". */
function isExcluded({ text, marks }: Sentence, place: Mark): boolean {
  const lead = within(marks, 0, place.start).findLast(
    (mark) => !has(mark, "preposition", "determiner") || has(mark, "negation"),
  );
  return has(lead, "negation") && /^ ?\S* ?\S* ?$/.test(text.slice(lead?.end, place.start));
}
