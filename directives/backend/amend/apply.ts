import { isDeepStrictEqual } from "node:util";
import { classifyReading } from "../../../scoring/classification/classify.js";
import type { Reading } from "../../../scoring/reading/reading.js";
import { constraintsOf, guardsOf } from "../../../skills/refine-prompt/constraints.js";
import { overlaps } from "../../../skills/refine-prompt/mend.js";
import { hardRulesOf } from "../../../skills/refine-prompt/rules/hard-rules.js";
import { excerpt } from "../../../skills/wording.js";
import { DEFAULT_SET } from "../../directive-sets.js";
import type { StepContext } from "../../step.js";
import type { WorkData } from "../../work-input.js";
import { type Plan, planSlot } from "../plan.js";
import { checksSlot } from "../run-claim.js";
import { namedTestsSlot } from "../submissions.js";
import { type Task, taskFrom, taskOf, taskSlot } from "../task.js";
import { carriedSlot } from "./pending.js";
import { isOutcome, type Revision, termsOf } from "./terms.js";

/** The new numbers of the criteria that stay. */
type Renumber = (numbers: number[]) => number[];

/** What was found by a check is found again, so only the binding is carried. */
function carryEvidence({ memory }: StepContext, renumber: Renumber): void {
  const named = (memory.get(namedTestsSlot) ?? []).flatMap(({ criterion, test }) =>
    renumber([criterion]).map((number) => ({ criterion: number, test })),
  );
  const checks = (memory.get(checksSlot) ?? [])
    .map((check) => ({ ...check, criteria: renumber(check.criteria), findings: {} }))
    .filter(({ criteria }) => criteria.length > 0);
  memory.set(namedTestsSlot, named);
  memory.set(checksSlot, checks);
  memory.set(carriedSlot, [...named.map(({ criterion }) => criterion), ...checks.flatMap(({ criteria }) => criteria)]);
}

function revisedPlan(plan: Plan, renumber: Renumber, steps: string[], added: number[]): Plan {
  const kept = plan.flatMap(({ step, criteria }) =>
    criteria.length > 0 && renumber(criteria).length === 0 ? [] : { step, criteria: renumber(criteria) },
  );
  const fresh = steps.filter((step) => !kept.some((old) => old.step === step));
  return [...kept, ...fresh.map((step) => ({ step, criteria: added }))];
}

/** A change can add to what the work is owed, and never takes from it. */
function revisedTask(context: StepContext, reading: Reading, { type, added }: Revision): Task {
  const before = taskOf(context);
  if (!added.some(isOutcome) && context.run.settings.mode !== "off" && !context.run.input.data.bypass) return before;
  const classification = classifyReading(reading, context.run.settings.classifier);
  const own = taskFrom(context, { reading, classification, type, gaps: [] });
  if (own.yields !== "change") return before;
  const wasNoCode = before.yields !== "change" || before.request_type === "documentation";
  return {
    ...before,
    ...(wasNoCode && { request_type: own.request_type, yields: own.yields }),
    directive_set: before.directive_set === DEFAULT_SET ? own.directive_set : before.directive_set,
    needs_evidence: before.needs_evidence || (own.needs_evidence && added.length > 0),
  };
}

/** The run's data after the change. Its evidence, plan and task follow. */
export function applyRevision(context: StepContext, data: WorkData, reading: Reading, given: Revision): WorkData {
  const { memory } = context;
  const terms = termsOf(data);
  const gone = terms.flatMap((term) => {
    const by = given.dropped.find(({ number }) => number === term.number)?.by;
    return by === undefined ? [] : { ...term, by };
  });
  const keptNumbers = data.reconstructed_ac.flatMap((_, index) =>
    gone.some(({ number }) => number === index + 1) ? [] : index + 1,
  );
  const kept = data.reconstructed_ac.filter((_, index) => keptNumbers.includes(index + 1));
  const renumber: Renumber = (numbers) => keptNumbers.flatMap((old, index) => (numbers.includes(old) ? index + 1 : []));

  // A refiner may leave out no rule of the user's.
  const guards = guardsOf(reading).filter(
    ({ rule, anchor }) => rule && !given.added.some((criterion) => overlaps(criterion.anchor, anchor)),
  );
  // Criteria for the change alone would let a request that skipped the gate end Verified.
  const hasCriteria = data.reconstructed_ac.length > 0 || taskOf(context).yields === "findings";
  const added = hasCriteria
    ? [...given.added, ...guards].filter(({ text }) => !kept.some((criterion) => criterion.text === text))
    : [];
  const rules = data.hard_rules ?? [];
  const lifted = rules.filter(({ rule }) => gone.some((term) => isDeepStrictEqual(term.rule, rule)));
  const task = revisedTask(context, reading, { ...given, added });
  const plan = memory.get(planSlot) ?? data.plan;
  const steps =
    given.plan.length > 0
      ? given.plan
      : added.length > 0
        ? [`Make the user's change: ${excerpt(reading.text, 300)}`]
        : [];
  const addedNumbers = added.map((_, index) => kept.length + index + 1);

  carryEvidence(context, renumber);
  memory.set(taskSlot, task);
  return {
    ...data,
    goal: data.goal && given.goal,
    request_type: task.request_type,
    reconstructed_ac: [...kept, ...added],
    hard_rules: [...rules.filter((rule) => !lifted.includes(rule)), ...hardRulesOf(reading)],
    constraints: [
      ...new Set([
        ...data.constraints.filter((words) => !lifted.some(({ quote }) => overlaps(quote, words))),
        ...constraintsOf(reading),
      ]),
    ],
    assumptions: [...new Set([...given.assumptions, ...data.assumptions])],
    // Nobody has seen the new assumptions.
    confirmed_by: given.assumptions.every((line) => data.assumptions.includes(line)) ? data.confirmed_by : null,
    plan: plan && revisedPlan(plan, renumber, steps, addedNumbers),
    amendments: [
      ...(data.amendments ?? []),
      {
        words: reading.text,
        added: added.map(({ text }) => text),
        dropped: gone.map(({ text, by }) => ({ text, by })),
      },
    ],
  };
}
