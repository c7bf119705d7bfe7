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
import { DEFAULT_SET, knownSets } from "../directive-sets.js";
import type { Slot } from "../memory.js";
import type { StepContext } from "../step.js";
import { wholeRequest, workData } from "../work-input.js";

export const taskSchema = z.object({
  request_type: z.enum(REQUEST_TYPES),
  directive_set: z.string(),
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

export function taskFrom(
  context: StepContext,
  request: ReadRequest,
  files = (): string[] | undefined => new FileNames(context.project, context.env).tracked(),
): Task {
  const { reading, classification, type, gaps, isLiteral } = request;
  const { complexity, override, domain_signals } = classification;
  const named = type ?? classification.request_type;
  const asked = {
    text: reading.text,
    type: named,
    isRefinersType: type !== undefined,
    domains: domain_signals,
    gaps: gaps.map(({ kind }) => kind),
    reading,
    files,
  };
  const set = knownSets(context).find((known) => known.applies(asked));
  // Work on looks is owed no evidence, so a request must not pass for it by a word.
  const request_type = named === "frontend" && !set?.judgedByEye ? "improvement" : named;
  const isResearch = request_type === "research" || (!type && reading.kind === "question");
  const isComplex = complexity.level === "complex";
  return {
    request_type,
    directive_set: set && !isResearch ? set.name : DEFAULT_SET,
    plan_type: isLiteral && override !== "on" ? null : choosePlan(request_type, isComplex, override),
    yields: isResearch ? "findings" : leavesNoDiff(reading, request_type) ? "action" : "change",
    // "No plan" skips the plan and nothing else, so the evidence follows the type alone.
    needs_evidence: choosePlan(request_type, isComplex, null) !== null && !isLiteral && !isResearch,
  };
}

/** For a request that no refiner reads: a ticket, a bypass, or a run of format 1. */
export function taskByRules(context: StepContext, known?: Reading): Task {
  const { run } = context;
  const data = workData(run);
  const whole = known ?? read(wholeRequest(data));
  // A ticket that states its criteria is work, whatever questions its body asks.
  const reading: Reading = run.input.kind === "ticket" ? { ...whole, kind: "task" } : whole;
  const classification = classifyReading(reading, run.settings.classifier);
  const gaps = findGaps(reading, data.prompt.length);
  const isLiteral = data.bypass || run.settings.mode === "off";
  return taskFrom(context, { reading, classification, gaps, isLiteral });
}

/** Work that alters what can be observed, so that some check can fail before it. A refactoring need not. */
export function needsProof({ yields, request_type }: Task): boolean {
  return yields === "change" && request_type !== "improvement" && request_type !== "pipeline";
}

export function taskOf(context: StepContext): Task {
  return context.memory.get(taskSlot) ?? taskByRules(context);
}
