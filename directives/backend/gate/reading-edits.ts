import { overlaps, renumbered } from "../../../skills/refine-prompt/mend.js";
import { assumption, isStackAssumption } from "../../../skills/refine-prompt/schema.js";
import { comparable, withoutEndMark } from "../../../skills/wording.js";
import type { WorkData } from "../../work-input.js";
import type { AssumptionEdit } from "./gate-state.js";

/** A criterion that rested on the old assumption follows it: it goes, or now checks the new one. */
export function withEdit(content: WorkData, { from, to }: AssumptionEdit): WorkData {
  if (!content.assumptions.includes(from) && (to === null || content.assumptions.includes(to))) return content;
  const restsOnIt = (anchor: string): boolean => comparable(assumption(anchor)) === comparable(from);
  const kept = content.reconstructed_ac.filter(({ anchor }) => !restsOnIt(anchor));
  const replaces = to !== null && !isStackAssumption(to) && kept.length < content.reconstructed_ac.length;
  const others = content.assumptions.flatMap((line) => (line === from ? (to ?? []) : line));
  const replacement = replaces
    ? [{ text: `This holds: “${withoutEndMark(to.replace("assumes: ", ""))}”.`, anchor: to }]
    : [];
  const numbers = kept.map((criterion) => content.reconstructed_ac.indexOf(criterion) + 1);
  const criteria = [...kept, ...replacement];
  return {
    ...content,
    reconstructed_ac: criteria,
    plan: content.plan && renumbered(content.plan, numbers, criteria.length),
    assumptions: to === null || others.includes(to) ? others : [to, ...others],
  };
}

/** Names the first reading in the criterion that was written for it, or gives `undefined` when there is none. */
export function withFirstReading(data: WorkData, words: string, reading: string): WorkData | undefined {
  const criteria = data.reconstructed_ac;
  const onWords = criteria.filter(({ anchor, kind }) => kind !== "diff" && overlaps(anchor, words));
  const inDoubt = onWords.find(({ kind }) => kind !== "keep") ?? onWords[0];
  if (!inDoubt) return undefined;
  const picked = { ...inDoubt, text: `${withoutEndMark(inDoubt.text)} (${reading}).`, anchor: words };
  return { ...data, reconstructed_ac: criteria.with(criteria.indexOf(inDoubt), picked) };
}
