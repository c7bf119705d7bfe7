import * as z from "zod";
import { InputError } from "../../../resolvers/input-error.js";
import type { Slot } from "../../memory.js";
import type { Outcome, ReportSection, StepContext } from "../../step.js";
import { type WorkData, workData } from "../../work-input.js";
import { stepTextsSlot } from "../added-step.js";
import { briefSections } from "../briefs.js";
import { format1Reasons } from "../format-1.js";
import { type Plan, planSlot } from "../plan.js";
import type { Probe } from "../proof/findings.js";
import { type Standing, standingSchema } from "../proof/standing.js";
import { checksSlot } from "../run-claim.js";
import { findingOfCheck, runStanding, suiteSlot, VOID_EVIDENCE } from "../run-standing.js";
import { workspaceOf } from "../run-workspace.js";
import { startOf } from "../start.js";
import { summarySlot } from "../submissions.js";
import { type Task, taskSlot } from "../task.js";
import type { ProofReport } from "./proof-text.js";

const deliveredSchema = standingSchema.extend({ reasons: z.array(z.string()).optional() });
/** The standing with which a run finished. */
export const deliveredSlot: Slot<z.infer<typeof deliveredSchema>> = { key: "delivered", schema: deliveredSchema };

export function deliveredStanding(context: StepContext): Standing | undefined {
  const stored = context.memory.get(deliveredSlot);
  return stored && { ...stored, reasons: stored.reasons ?? format1Reasons(context, stored) };
}

export type Stage = "open" | "done" | "abandoned";

export interface Delivery extends ProofReport {
  /** Changes to the changed lines that the evidence did not notice. */
  survivors: Probe["survivors"];
  /** The tree has changed since the run finished. */
  stale: boolean;
  outcomes: Record<string, Outcome>;
  prompt: string;
  ticket: string | null;
  bypass: boolean;
  mode: StepContext["run"]["settings"]["mode"];
  goal: string;
  answers: string[];
  /** What each answer replied to, where that is known. */
  questions: (string | null)[];
  amendments: NonNullable<WorkData["amendments"]>;
  /** By added step: the Markdown with which it passed. */
  step_texts: Record<string, string>;
  assumptions: string[];
  confirmed_by: WorkData["confirmed_by"];
  refined_by: WorkData["refined_by"];
  fallback: string | null;
  confidence: NonNullable<WorkData["confidence"]> | null;
  request_type: Task["request_type"] | null;
  directive_set: Task["directive_set"] | null;
  /** What vague words of the request were taken to mean. */
  settled: NonNullable<WorkData["settled"]>;
  /** Changed while the gate was halted, and not counted as the agent's. */
  edited_at_gate: string[];
  /** The agent's own words. */
  summary: string | null;
  plan: Plan | null;
  /** What the directive set had the agent write. */
  brief: ReportSection[];
}

const JUDGED_BY_EVIDENCE = ["implement", "test", "verify", "report"];

function stepReasons({ run }: StepContext): string[] {
  return Object.entries(run.outcomes)
    .filter(([step, outcome]) => outcome !== "SUCCESS" && !JUDGED_BY_EVIDENCE.includes(step))
    .map(([step, outcome]) => `the ${step} step is ${outcome}`);
}

function reasonsFor(context: StepContext, stage: Stage, standing: Standing, stale: boolean): string[] {
  const task = context.memory.get(taskSlot);
  if (stage === "abandoned") return ["the run was abandoned"];
  if (stale) return ["the tree has changed since the run finished, which voids its evidence"];
  if (!task) return [stage === "done" ? "a question needs no work and no evidence" : "the run has not passed the gate"];
  return [...(stage === "open" ? ["the run is not finished"] : []), ...standing.reasons, ...stepReasons(context)];
}

export function deliveryOf(context: StepContext, stage: Stage, standing: Standing, stale = false): Delivery {
  const { run, memory } = context;
  const data = workData(run);
  const task = memory.get(taskSlot);
  const reasons = reasonsFor(context, stage, standing, stale);
  const { tree: _, ...shown } = standing;
  const suite = memory.get(suiteSlot);
  const { tree: tested, ...tests } = suite ?? { tree: "" };
  const isVoid = stale || (stage !== "abandoned" && tested !== standing.tree);
  return {
    verified: reasons.length === 0,
    ...shown,
    reasons,
    survivors: standing.probe?.survivors ?? [],
    stale,
    outcomes: { ...run.outcomes, ...(stale && { report: "PARTIAL" }) },
    prompt: data.raw,
    ticket: run.input.kind === "ticket" ? String(data.id ?? "") : null,
    bypass: data.bypass,
    mode: run.settings.mode,
    goal: data.goal,
    answers: data.answers,
    questions: data.answers.map((_, index) => data.questions?.[index] ?? null),
    amendments: data.amendments ?? [],
    step_texts: memory.get(stepTextsSlot) ?? {},
    assumptions: data.assumptions,
    confirmed_by: data.confirmed_by,
    refined_by: data.refined_by,
    fallback: data.fallback ?? null,
    confidence: data.confidence ?? null,
    request_type: task?.request_type ?? null,
    directive_set: task?.directive_set ?? null,
    settled: data.settled ?? [],
    tests: "status" in tests ? { ...tests, ...(isVoid && { note: VOID_EVIDENCE }) } : null,
    edited_at_gate: startOf(context).edited_at_gate,
    summary: memory.get(summarySlot) ?? null,
    plan: memory.get(planSlot) ?? null,
    brief: briefSections(context),
  };
}

/** For a run that has no claim on the present tree: it is at the gate, ended there, or was abandoned. */
function withoutTree({ run, memory }: StepContext): Standing {
  const checks = memory.get(checksSlot) ?? [];
  const criteria = workData(run).reconstructed_ac.map(({ text, kind }, index) => {
    const check = checks.find(({ criteria }) => criteria.includes(index + 1));
    const evidence = findingOfCheck(check, index + 1)?.evidence;
    const never = evidence ? { ...evidence, note: "never verified" } : null;
    return { text, kind, status: "unverified", evidence: never, accepted: false };
  });
  return standingSchema.parse({
    tree: "",
    reasons: [],
    criteria,
    problems: [],
    flags: [],
    changes: null,
    changed_files: 0,
  });
}

function presentTree(context: StepContext): string | undefined {
  try {
    return workspaceOf(context).state.id;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** What a run has to show now, at whatever stage. */
export function presentDelivery(context: StepContext, stage: Stage): Delivery {
  const delivered = stage === "done" ? deliveredStanding(context) : undefined;
  if (!delivered) {
    const isAtWork = stage === "open" && context.memory.get(taskSlot);
    return deliveryOf(context, stage, isAtWork ? runStanding(context, workspaceOf(context)) : withoutTree(context));
  }
  if (presentTree(context) === delivered.tree) return deliveryOf(context, stage, delivered);
  const criteria = delivered.criteria.map(({ text, kind, status, evidence }) => ({
    text,
    kind,
    status: "unverified" as const,
    evidence: evidence && {
      kind: evidence.kind,
      command: evidence.command,
      note: `it was ${status}, but ${VOID_EVIDENCE}`,
    },
    accepted: false,
  }));
  return deliveryOf(context, stage, { ...delivered, criteria, probe: null, shared_evidence: [] }, true);
}
