import type { Range } from "../text/sentences.js";
import { isTagged } from "../text/tags.js";
import type { Sentence } from "./marked-sentences.js";
import { type Mark, within } from "./marks.js";

/** The mark that says whether an act reaches production or only a scratch copy. */
export function placeOf(sentence: Sentence, act: Mark, [start, end]: Range): Mark | undefined {
  const marks = within(sentence.marks, start, end);
  const places = marks.filter((mark) => isTagged(mark, "live", "scratch") && !isExcluded(sentence, mark));
  if (places.length === 0) return placeAround(sentence, start, end);
  // Production outweighs a scratch place ("the test users in prod"), except where one is copied onto the other.
  if (!isTagged(act, "overwrite")) return places.find((mark) => isTagged(mark, "live")) ?? places[0];
  const leads = marks.filter((mark) => isTagged(mark, "source", "destination"));
  const leadOf = (place: Mark): Mark | undefined =>
    sentence.lexicon.verb === "last" ? within(leads, place.end)[0] : within(leads, 0, place.start).at(-1);
  return (
    places.findLast((place) => !isTagged(leadOf(place), "source")) ?? places.find((mark) => isTagged(mark, "scratch"))
  );
}

/** A place named outside the clause: "on prod, …", "…, right now on the live one". */
function placeAround(sentence: Sentence, start: number, end: number): Mark | undefined {
  const nextVerb = within(sentence.marks, end).find((mark) => isTagged(mark, "write"));
  const places = sentence.marks.filter(
    (mark) => isTagged(mark, "live", "scratch") && !isTagged(mark, "code") && !isExcluded(sentence, mark),
  );
  return within(places, 0, start).at(-1) ?? within(places, end, nextVerb?.start)[0];
}

/** "Not prod", "don't touch production", "everything except staging". */
function isExcluded({ text, marks }: Sentence, place: Mark): boolean {
  const lead = within(marks, 0, place.start).findLast(
    (mark) => !isTagged(mark, "preposition", "determiner") || isTagged(mark, "negation"),
  );
  return isTagged(lead, "negation") && /^ ?\S* ?\S* ?$/.test(text.slice(lead?.end, place.start));
}
