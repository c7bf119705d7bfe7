import type { Tag } from "../../lexicons/losses/lexicon.js";
import type { Loss } from "../reading.js";
import { opensClause } from "./intent.js";
import { any, clauseAround, has, type Mark, type Range, within } from "./marks.js";
import type { Sentence } from "./sentences.js";
import type { Target } from "./target.js";

/** Gives the words that make a loss safe, if the prompt has any. */
export function safeguardsIn(sentences: Sentence[]): (kind: Loss["kind"], target: Target) => Range | undefined {
  const named = firstMeant(sentences, "safeguard");
  const personal = firstMeant(sentences, "personal");
  return (kind, target) => {
    // A local branch can overwrite a shared one, and uncommitted work is always local.
    if (kind === "history")
      return named ?? (target.said.has("mainline") && !target.said.has("personal") ? undefined : personal);
    return kind === "uncommitted-work" ? named : (target.scratch ?? named);
  };
}

function firstMeant(sentences: Sentence[], tag: Tag): Range | undefined {
  for (const sentence of sentences) {
    const mark = sentence.marks.find((each) => has(each, tag) && isMeant(sentence, each));
    if (mark) return [sentence.start + mark.start, sentence.start + mark.reach];
  }
  return undefined;
}

/** Not "no backup", "a dry run is not needed", or "delete every backup from before May". */
function isMeant(sentence: Sentence, mark: Mark): boolean {
  const { marks, lexicon } = sentence;
  const [start, end] = clauseAround(marks, mark);
  if (lexicon.verb === "first" && has(mark, "store", "content", "work") && !opensClause(sentence, mark)) return false;
  return !any(within(marks, start, mark.reach), "negation") && !any(within(marks, mark.end, end), "waiver");
}
