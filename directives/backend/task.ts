import * as z from "zod";
import { FileNames } from "../../resolvers/file-names.js";
import {
  type Classification,
  classifyReading,
  REQUEST_TYPES,
  type RequestType,
} from "../../scoring/classification/classify.js";
import { choosePlan } from "../../scoring/classification/planning.js";
import { findGaps } from "../../scoring/gaps/find-gaps.js";
import type { Gap } from "../../scoring/gaps/gap.js";
import { read } from "../../scoring/reading/read.js";
import type { Reading } from "../../scoring/reading/reading.js";
import { leavesNoDiff } from "../../skills/refine-prompt/rules/kinds.js";
import type { Slot } from "../memory.js";
import type { StepContext } from "../step.js";
import { canBeAboutScreen } from "../ui/ui-work.js";
import { wholeRequest, workData } from "../work-input.js";

export const taskSchema = z.object({
  request_type: z.enum(REQUEST_TYPES),
  directive_set: z.enum(["backend", "ui"]),
  plan_type: z.enum(["full", "debug", "refactor", "research"]).nullable(),
  /** An `action`, such as running a script, may leave the tree as it was. */
  yields: z.enum(["change", "findings", "action"]),
  /** Criteria that stay unverified keep the run from SUCCESS. */
  needs_evidence: z.boolean(),
});
/** How much a request is owed: effort follows the task. */
export type Task = z.infer<typeof taskSchema>;

export const taskSlot: Slot<Task> = { key: "task", schema: taskSchema };

interface ReadRequest {
  reading: Reading;
  classification: Classification;
  /** A refiner's word, which outranks the classifier's. */
  type?: RequestType;
  gaps: Gap[];
  /** It skips the gate. */
  isLiteral?: boolean;
}

export function taskFrom(request: ReadRequest, files: () => string[] | undefined): Task {
  const { reading, classification, type, gaps, isLiteral } = request;
  const { complexity, override, domain_signals } = classification;
  const named = type ?? classification.request_type;
  const namesScreen = named === "frontend" || (named === "feature" && domain_signals.includes("frontend"));
  const isUi =
    type === "frontend" ||
    gaps.some(({ kind }) => kind === "loose-looks") ||
    (namesScreen && canBeAboutScreen(reading, files));
  // Work on looks is owed no evidence, so a request must not pass for it by a word.
  const request_type = named === "frontend" && !isUi ? "improvement" : named;
  const isResearch = request_type === "research" || (!type && reading.kind === "question");
  const isComplex = complexity.level === "complex";
  return {
    request_type,
    directive_set: isUi && !isResearch ? "ui" : "backend",
    plan_type: isLiteral && override !== "on" ? null : choosePlan(request_type, isComplex, override),
    yields: isResearch ? "findings" : leavesNoDiff(reading, request_type) ? "action" : "change",
    // "No plan" skips the plan and nothing else, so the evidence follows the type alone.
    needs_evidence: choosePlan(request_type, isComplex, null) !== null && !isLiteral && !isResearch,
  };
}

/** For a request that no refiner reads: a ticket, a bypass, or a run of format 1. */
export function taskByRules({ run, project, env }: StepContext, known?: Reading): Task {
  const data = workData(run);
  const whole = known ?? read(wholeRequest(data));
  // A ticket that states its criteria is work, whatever questions its body asks.
  const reading: Reading = run.input.kind === "ticket" ? { ...whole, kind: "task" } : whole;
  const classification = classifyReading(reading, run.settings.classifier);
  const gaps = findGaps(reading, data.prompt.length);
  const isLiteral = data.bypass || run.settings.mode === "off";
  return taskFrom({ reading, classification, gaps, isLiteral }, () => new FileNames(project, env).tracked());
}

/** Work that alters what can be observed, so that some check can fail before it. A refactoring need not. */
export function needsProof({ yields, request_type }: Task): boolean {
  return yields === "change" && request_type !== "improvement" && request_type !== "pipeline";
}

export function taskOf(context: StepContext): Task {
  return context.memory.get(taskSlot) ?? taskByRules(context);
}
