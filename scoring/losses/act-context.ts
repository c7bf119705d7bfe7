import { hasWords } from "../text/letters.js";
import { isTagged } from "../text/tags.js";
import type { Sentence } from "./marked-sentences.js";
import { clauseAround, type Mark, within } from "./marks.js";

/** An act with the marks around it. */
export interface ActContext extends Sentence {
  act: Mark;
  /** Earlier clauses of the sentence, with the joints that end them. */
  earlier: Mark[];
  /** The clause before, when "and" or a colon carries its mood over. */
  carried: Mark[];
  before: Mark[];
  after: Mark[];
  /** The marks that can turn the act into a mere topic. */
  governing: Mark[];
}

const LONGEST_LEAD_IN = 80;

export function contextOf(sentence: Sentence, act: Mark): ActContext {
  const { text, marks, lexicon } = sentence;
  const [start, end] = clauseAround(marks, act);
  const earlier = within(marks, 0, start);
  const joint = earlier.at(-1);
  const isCarried = joint && (isTagged(joint, "and") || ":：".includes(text.charAt(joint.start)));
  const carried = isCarried ? since(earlier, (mark) => mark !== joint && isTagged(mark, "joint")) : [];
  const before = within(marks, start, act.start);
  const after = within(marks, act.end, end + 1);
  const relative = after.find((mark) => isTagged(mark, "relative"));
  // What stands before "please" does not bear on what follows it. In Chinese, Japanese and German, later words do.
  const trailing = lexicon.verb !== "first" && lexicon.head === "last" ? within(after, 0, relative?.start) : [];
  const governing = [...since(before, (mark) => isTagged(mark, "request")), ...trailing];
  return { ...sentence, act, earlier, carried, before, after, governing };
}

/** Does the mark open its clause as an imperative would, politeness aside? */
export function opensClause({ text, marks }: Sentence, mark: Mark): boolean {
  let start = mark.start;
  for (const previous of within(marks, start - LONGEST_LEAD_IN, start).reverse()) {
    if (hasWords(text, previous.end, start)) return false;
    if (isTagged(previous, "joint", "and", "request")) return true;
    // "On prod delete the …"
    if (isTagged(previous, "live", "store", "resource") && isTagged(marks[0], "preposition")) return true;
    if (!isTagged(previous, "leadIn")) return false;
    start = previous.start;
  }
  return !hasWords(text, 0, start);
}

function since(marks: Mark[], isLimit: (mark: Mark) => boolean): Mark[] {
  return marks.slice(marks.findLastIndex(isLimit) + 1);
}
