import type { Tag } from "../lexicons/loss-tags.js";
import type { Loss } from "../reading/reading.js";
import type { Range } from "../text/sentences.js";
import { anyTagged, isTagged } from "../text/tags.js";
import { opensClause } from "./act-context.js";
import type { Sentence } from "./marked-sentences.js";
import { clauseAround, type Mark, within } from "./marks.js";
import type { Target } from "./target.js";

/** Gives the words that make a loss safe, if the prompt has any. */
export function safeguardsIn(sentences: Sentence[]): (kind: Loss["kind"], target: Target) => Range | undefined {
  const backups = allMeant(sentences, "backup");
  const [rehearsal] = allMeant(sentences, "rehearsal");
  const [personal] = allMeant(sentences, "personal");
  return (kind, target) => {
    // No backup calls back a payment or a message.
    if (kind === "money" || kind === "messages") return target.scratch ?? rehearsal;
    // The dump that is being restored does not protect what it replaces.
    const [start, end] = target.isReplaced && kind === "data" ? target.span : [0, 0];
    const named = backups.find(([from]) => from < start || from >= end) ?? rehearsal;
    // A local branch can overwrite a shared one, and uncommitted work is always local.
    if (kind === "history")
      return named ?? (target.said.has("mainline") && !target.said.has("personal") ? undefined : personal);
    return kind === "uncommitted-work" ? named : (target.scratch ?? named);
  };
}

function allMeant(sentences: Sentence[], tag: Tag): Range[] {
  return sentences.flatMap((sentence) =>
    sentence.marks
      .filter((mark) => isTagged(mark, tag) && isMeant(sentence, mark))
      .map((mark): Range => [sentence.start + mark.start, sentence.start + mark.reach]),
  );
}

/** Not "no backup", "a dry run is not needed", or "delete every backup from before May". */
function isMeant(sentence: Sentence, mark: Mark): boolean {
  const { marks, lexicon } = sentence;
  const [start, end] = clauseAround(marks, mark);
  if (
    lexicon.verb === "first" &&
    (isTagged(mark, "store") || (mark.reach > mark.end && isTagged(mark, "content", "work"))) &&
    !opensClause(sentence, mark)
  )
    return false;
  return !anyTagged(within(marks, start, mark.reach), "negation") && !anyTagged(within(marks, mark.end, end), "waiver");
}
