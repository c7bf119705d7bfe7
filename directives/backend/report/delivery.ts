import { InputError } from "../../../resolvers/input-error.js";
import type { Slot } from "../../memory.js";
import type { Outcome, StepContext } from "../../step.js";
import { type Design, designSlot } from "../../ui/design-brief.js";
import { type WorkData, workData } from "../../work-input.js";
import { checksNothing } from "../evidence/check-kinds.js";
import { type Check, checksSlot } from "../evidence/checks.js";
import {
  byCheck,
  isMet,
  lacksProof,
  type Standing,
  standingOf,
  standingSchema,
  VOID_EVIDENCE,
} from "../evidence/standing.js";
import { type Suite, suiteSlot } from "../evidence/suite.js";
import { Workbench } from "../evidence/workbench.js";
import { type Plan, planSlot } from "../plan.js";
import { startOf } from "../start.js";
import { summarySlot } from "../submissions.js";
import { type Task, taskSlot } from "../task.js";

/** The standing with which a run finished. */
export const deliveredSlot: Slot<Standing> = { key: "delivered", schema: standingSchema };

export type Stage = "open" | "done" | "abandoned";

export interface Delivery extends Omit<Standing, "tree"> {
  /** Finished, with evidence for every criterion on the tree as it is now, and nothing waived. */
  verified: boolean;
  /** Why it is not. */
  reasons: string[];
  /** The tree has changed since the run finished. */
  stale: boolean;
  outcomes: Record<string, Outcome>;
  prompt: string;
  ticket: string | null;
  bypass: boolean;
  mode: StepContext["run"]["settings"]["mode"];
  goal: string;
  answers: string[];
  assumptions: string[];
  confirmed_by: WorkData["confirmed_by"];
  refined_by: WorkData["refined_by"];
  fallback: string | null;
  confidence: NonNullable<WorkData["confidence"]> | null;
  request_type: Task["request_type"] | null;
  directive_set: Task["directive_set"] | null;
  tests: Omit<Suite, "tree"> | null;
  /** Changed while the gate was halted, and not counted as the agent's. */
  edited_at_gate: string[];
  /** The agent's own words. */
  summary: string | null;
  plan: Plan | null;
  design: Design | null;
}

const TEST_REASONS: Partial<Record<Suite["status"], string>> = {
  failed: "the tests fail",
  skipped: "the user skipped the tests",
  "could-not-run": "the tests could not run",
};

const JUDGED_ABOVE = ["implement", "test", "verify", "report"];

/** Passing, but no ground for calling a criterion met. */
function doubtfulChecks(checks: Check[]): string[] {
  return checks.flatMap(({ argv, criteria, status, replaced }) => {
    if (status !== "passing") return [];
    const which = `the check of ${criteria.join(", ")}`;
    if (checksNothing(argv)) return [`${which} cannot fail`];
    return replaced ? [`${which} was never seen to fail, and took the place of one that did`] : [];
  });
}

function evidenceReasons(context: StepContext, standing: Standing, task: Task): string[] {
  const { criteria, problems, changes } = standing;
  const unmet = criteria.filter((criterion) => !isMet(criterion)).length;
  const status = context.memory.get(suiteSlot)?.status;
  const isUnproven = criteria.length > 0 && unmet === 0 && lacksProof(task, standing);
  return [
    criteria.length === 0 && "there were no criteria to check",
    unmet > 0 && `${unmet} of ${criteria.length} criteria ${unmet === 1 ? "has" : "have"} no passing check`,
    changes === null
      ? "without git, what changed could not be checked"
      : isUnproven && "no check was seen to fail before the change",
    ...doubtfulChecks(context.memory.get(checksSlot) ?? []),
    problems.length > 0 &&
      `${problems.length === 1 ? "a problem is" : `${problems.length} problems are`} on the record`,
    status && TEST_REASONS[status],
    ...Object.entries(context.run.outcomes)
      .filter(([step, outcome]) => outcome !== "SUCCESS" && !JUDGED_ABOVE.includes(step))
      .map(([step, outcome]) => `the ${step} step is ${outcome}`),
  ].filter((reason) => typeof reason === "string");
}

function reasonsFor(context: StepContext, stage: Stage, standing: Standing, stale: boolean): string[] {
  const task = context.memory.get(taskSlot);
  if (stage === "abandoned") return ["the run was abandoned"];
  if (stale) return ["the tree has changed since the run finished, which voids its evidence"];
  if (!task) return [stage === "done" ? "a question needs no work and no evidence" : "the run has not passed the gate"];
  return [...(stage === "open" ? ["the run is not finished"] : []), ...evidenceReasons(context, standing, task)];
}

export function deliveryOf(context: StepContext, stage: Stage, standing: Standing, stale = false): Delivery {
  const { run, memory } = context;
  const data = workData(run);
  const task = memory.get(taskSlot);
  const reasons = reasonsFor(context, stage, standing, stale);
  const { tree: _, ...shown } = standing;
  const suite = memory.get(suiteSlot);
  const { tree: tested, ...tests } = suite ?? { tree: "" };
  const isVoid = stale || tested !== standing.tree;
  return {
    verified: reasons.length === 0,
    reasons,
    stale,
    outcomes: { ...run.outcomes, ...(stale && { report: "PARTIAL" }) },
    prompt: data.raw,
    ticket: run.input.kind === "ticket" ? String(data.id ?? "") : null,
    bypass: data.bypass,
    mode: run.settings.mode,
    goal: data.goal,
    answers: data.answers,
    assumptions: data.assumptions,
    confirmed_by: data.confirmed_by,
    refined_by: data.refined_by,
    fallback: data.fallback ?? null,
    confidence: data.confidence ?? null,
    request_type: task?.request_type ?? null,
    directive_set: task?.directive_set ?? null,
    ...shown,
    tests: "status" in tests ? { ...tests, ...(isVoid && { note: VOID_EVIDENCE }) } : null,
    edited_at_gate: startOf(context).edited_at_gate,
    summary: memory.get(summarySlot) ?? null,
    plan: memory.get(planSlot) ?? null,
    design: memory.get(designSlot) ?? null,
  };
}

/** For a run that has no claim on the present tree: it is at the gate, ended there, or was abandoned. */
function withoutTree({ run, memory }: StepContext): Standing {
  const checks = memory.get(checksSlot) ?? [];
  const criteria = workData(run).reconstructed_ac.map(({ text }, index) => {
    const { evidence } = byCheck(
      checks.find(({ criteria }) => criteria.includes(index + 1)),
      undefined,
    );
    return {
      text,
      status: "unverified" as const,
      evidence: evidence && { ...evidence, note: "never verified" },
      accepted: false,
    };
  });
  return { tree: "", criteria, problems: [], flags: [], changes: null, changed_files: 0 };
}

function presentTree(context: StepContext): string | undefined {
  try {
    return new Workbench(context).state.id;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** What a run has to show now, at whatever stage. */
export function presentDelivery(context: StepContext, stage: Stage): Delivery {
  const delivered = stage === "done" ? context.memory.get(deliveredSlot) : undefined;
  if (!delivered) {
    const isAtWork = stage === "open" && context.memory.get(taskSlot);
    return deliveryOf(context, stage, isAtWork ? standingOf(new Workbench(context)) : withoutTree(context));
  }
  if (presentTree(context) === delivered.tree) return deliveryOf(context, stage, delivered);
  const criteria = delivered.criteria.map(({ text, status, evidence }) => ({
    text,
    status: "unverified" as const,
    evidence: evidence && {
      kind: evidence.kind,
      command: evidence.command,
      note: `it was ${status}, but ${VOID_EVIDENCE}`,
    },
    accepted: false,
  }));
  return deliveryOf(context, stage, { ...delivered, criteria }, true);
}
