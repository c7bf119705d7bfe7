import type { Stack } from "../../../resolvers/stack/stack.js";
import { classifyReading } from "../../../scoring/classification/classify.js";
import type { Gap } from "../../../scoring/gaps.js";
import type { Reading } from "../../../scoring/reading/reading.js";
import { constraintsOf, prohibitionCriterion, prohibitionsOf } from "../constraints.js";
import { gapAssumptions } from "../gap-assumptions.js";
import { assumption, CRITERIA_RANGE, type Criterion, type Reconstruction, type RefineMode } from "../schema.js";
import { code, quote } from "../wording.js";
import { actionsOf } from "./actions.js";
import { detailCriteria } from "./details.js";
import { goalOf } from "./goal.js";
import { type Action, type Phrasing, phrase } from "./phrasing.js";

export interface RulesInput {
  reading: Reading;
  gaps: Gap[];
  mode: RefineMode;
  stack?: Stack;
}

/** Work of these kinds is proven by a test that failed before, so that criterion is never left out. */
const TESTED = ["fix", "symptom", "error", "add", "follow"];
const LEAST = CRITERIA_RANGE.max.least;

function fileOf({ mentions }: Reading): string | undefined {
  const file = mentions.find(({ kind, prohibited, pasted }) => kind === "file" && !prohibited && !pasted);
  return file && code(file.text);
}

/** The user's own outcomes and rules come first; our ways to observe them fill what room is left. */
function criteriaOf(reading: Reading, phrased: [Action, Phrasing][], mode: RefineMode): Criterion[] {
  const { most } = CRITERIA_RANGE[mode];
  const nth = (index: number, [{ words }, { criteria }]: [Action, Phrasing]): Criterion => ({
    text: criteria[index] ?? "",
    anchor: words,
  });
  const prohibitions = prohibitionsOf(reading);
  const guards = [
    ...(prohibitions.length > 2 || mode === "mini" ? [prohibitions] : prohibitions.map((words) => [words]))
      .filter((group) => group.length > 0)
      .map(prohibitionCriterion),
    ...reading.losses.flatMap(({ quote: act, safeguard }) =>
      safeguard
        ? [{ text: `The safeguard ${quote(safeguard)} is in place before ${quote(act)}.`, anchor: safeguard }]
        : [],
    ),
  ].slice(0, most - 2);

  const outcomes = phrased.slice(0, most - guards.length).map((entry) => nth(0, entry));
  const tested = phrased.find(([{ kind }]) => TESTED.includes(kind));
  const lead = tested ?? phrased[0];
  const wanted = [
    ...outcomes,
    ...(tested ? [nth(1, tested)] : []),
    ...detailCriteria(
      reading,
      phrased.map(([action]) => action),
    ),
  ];
  const spare = lead ? [nth(1, lead), nth(2, lead)].slice(tested ? 1 : 0) : [];
  const filled = [...wanted, ...spare.slice(0, Math.max(LEAST - wanted.length - guards.length, 0))];
  return [...filled.slice(0, most - guards.length), ...guards];
}

/** A reconstruction from the prompt's own clauses, with no model. */
export function refineByRules({ reading, gaps, mode, stack }: RulesInput): Reconstruction {
  const actions = actionsOf(reading, classifyReading(reading).request_type);
  const context = { testRunner: stack?.test_runner, place: fileOf(reading) };
  const phrased = actions
    .slice(0, CRITERIA_RANGE.max.most)
    .map((action): [Action, Phrasing] => [action, phrase(action, context)]);
  const implied = phrased.flatMap(([, { implied }]) => (implied ? [assumption(implied)] : [])).slice(0, 2);
  return {
    goal: goalOf(actions, reading),
    constraints: constraintsOf(reading),
    reconstructed_ac: criteriaOf(reading, phrased, mode),
    assumptions: mode === "max" ? [...gapAssumptions(gaps, reading), ...implied] : [],
  };
}
