import type { Tag } from "../lexicons/loss-tags.js";
import { hasWords } from "../text/letters.js";
import type { PhraseMatch } from "../text/phrases.js";
import type { Range } from "../text/sentences.js";
import { isTagged } from "../text/tags.js";

/** A known phrase, where it stands in its sentence. */
export type Mark = PhraseMatch<Tag>;

export function tagsOf(marks: Mark[]): Set<Tag> {
  const tags = new Set<Tag>();
  for (const mark of marks) for (const tag of mark.tags) tags.add(tag);
  return tags;
}

export function within(marks: Mark[], from: number, to = Infinity): Mark[] {
  return marks.filter(({ start }) => start >= from && start < to);
}

/** No unknown word stands between the two. */
export function touches(text: string, first: Mark | undefined, second: Mark | undefined): boolean {
  return first !== undefined && second !== undefined && !hasWords(text, first.end, second.start);
}

/** The clause around a mark, without its joints. */
export function clauseAround(marks: Mark[], mark: Mark): Range {
  const joints = marks.filter((other) => other !== mark && isTagged(other, "joint", "and"));
  return [
    joints.findLast(({ end }) => end <= mark.start)?.end ?? 0,
    joints.find(({ start }) => start >= mark.reach)?.start ?? Infinity,
  ];
}
