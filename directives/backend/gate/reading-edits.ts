import { areOfOnePart } from "../../../skills/refine-prompt/anchors.js";
import type { Criterion } from "../../../skills/refine-prompt/criterion.js";
import { overlaps, renumbered } from "../../../skills/refine-prompt/mend.js";
import { assumption, isStackAssumption } from "../../../skills/refine-prompt/schema.js";
import { capitalised, comparable, excerpt, withoutEndMark } from "../../../skills/wording.js";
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
  return {
    ...withCriteria(content, [...kept, ...replacement], numbers),
    assumptions: to === null || others.includes(to) ? others : [to, ...others],
  };
}

/** `numbers` are those that the criteria had before, by which the plan knows them. */
function withCriteria(data: WorkData, criteria: Criterion[], numbers: number[]): WorkData {
  return { ...data, reconstructed_ac: criteria, plan: data.plan && renumbered(data.plan, numbers, criteria.length) };
}

/**
 * The refiner wrote for the first reading. Another takes the place of the goal, of the changes that the same part of the
 * request called for, and of their steps in the plan.
 */
export function withReading(data: WorkData, words: string, reading: string, isFirst: boolean): WorkData {
  const criteria = data.reconstructed_ac;
  const changes = criteria.filter(({ kind }) => kind !== "diff" && kind !== "keep");
  const ofPart = changes.filter(({ anchor }) => areOfOnePart(data.prompt, anchor, words));
  const inDoubt = ofPart.find(({ anchor }) => overlaps(anchor, words)) ?? ofPart[0];
  const text =
    isFirst && inDoubt
      ? `${withoutEndMark(inDoubt.text)} (${reading}).`
      : `${capitalised(reading)} (the chosen reading of “${excerpt(words)}”).`;
  const picked = { ...inDoubt, text, anchor: words };
  const kept = criteria.filter((criterion) => isFirst || criterion === inDoubt || !ofPart.includes(criterion));
  const replaced = inDoubt ? kept.map((criterion) => (criterion === inDoubt ? picked : criterion)) : [...kept, picked];
  const next = withCriteria(
    data,
    replaced,
    kept.map((criterion) => criteria.indexOf(criterion) + 1),
  );
  if (isFirst) return next;
  const number = replaced.indexOf(picked) + 1;
  const outdated = next.plan?.filter((step) => step.criteria.includes(number)) ?? [];
  const served = [...new Set(outdated.flatMap((step) => step.criteria))];
  return {
    ...next,
    goal: `${capitalised(withoutEndMark(excerpt(data.prompt, 200)))} (${reading}).`,
    plan: next.plan?.flatMap((step) =>
      step === outdated[0] ? { step: reading, criteria: served } : outdated.includes(step) ? [] : step,
    ),
  };
}
