import type { Reading } from "../../scoring/reading/reading.js";
import { is } from "../../scoring/reading/words.js";
import { code, listed, oneLine, verbatim } from "../wording.js";
import { uncovered } from "./scans.js";
import { assumption, CRITERIA_RANGE, type Criterion, type Reconstruction, type RefineMode } from "./schema.js";

/** A pasted document can name thousands of things. The prompt itself stays the authority on those past this count. */
const MOST = 40;
const NAMED = ["file", "directory", "symbol", "route", "command"];

export function prohibitionsOf({ clauses, text }: Reading): string[] {
  const rules = clauses
    .filter(({ role }) => role === "prohibition")
    .map(({ words: [first, second], start, end }) =>
      verbatim(text.slice(second && is(first, "joiner") ? second.start : start, end)),
    );
  return [...new Set(rules)].slice(0, MOST);
}

/** What the prompt names and what it forbids, in its exact words. */
export function constraintsOf(reading: Reading): string[] {
  const names = reading.mentions.filter(
    ({ kind, pasted, prohibited }) => NAMED.includes(kind) && !pasted && !prohibited,
  );
  return [...new Set([...names.slice(0, MOST).map(({ text }) => verbatim(text)), ...prohibitionsOf(reading)])];
}

export function prohibitionCriterion(prohibitions: string[]): Criterion {
  const rules = prohibitions.map((words) => `“${oneLine(words)}”`);
  return { text: `The diff keeps to ${listed(rules)}.`, anchor: prohibitions[0] ?? "" };
}

/** Gives each constraint that has none a place: prohibitions in a criterion, names under the assumptions. */
export function withConstraintsCovered(
  reconstruction: Reconstruction,
  reading: Reading,
  mode: RefineMode,
): Reconstruction {
  const left = uncovered(reconstruction);
  const prohibitions = prohibitionsOf(reading).filter((words) => left.includes(words));
  const names = left.filter((words) => !prohibitions.includes(words)).map(code);
  const criteria = [...reconstruction.reconstructed_ac];
  const assumptions = [...reconstruction.assumptions];
  const extendLast = (sentence: string): void => {
    const last = criteria.pop();
    if (last) criteria.push({ ...last, text: `${last.text} ${sentence}` });
  };

  if (names.length > 0) {
    const are = names.length > 1 ? "are" : "is";
    // `mini` assumes nothing but the stack.
    if (mode === "mini") extendLast(`This takes in ${listed(names)}.`);
    else assumptions.unshift(assumption(`${listed(names)} ${are} context, to be changed only if the work needs it`));
  }
  if (prohibitions.length > 0) {
    const guard = prohibitionCriterion(prohibitions);
    if (criteria.length < CRITERIA_RANGE[mode].most) criteria.push(guard);
    else extendLast(guard.text);
  }
  return { ...reconstruction, reconstructed_ac: criteria, assumptions };
}
