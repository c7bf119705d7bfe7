import * as z from "zod";
import { classifyReading, REQUEST_TYPES } from "../../scoring/classification/classify.js";
import { choosePlan } from "../../scoring/classification/planning.js";
import { read } from "../../scoring/reading/read.js";
import { leavesNoDiff } from "../../skills/refine-prompt/rules/kinds.js";
import type { Slot } from "../memory.js";
import type { StepContext } from "../step.js";
import { isUiWork } from "../ui/ui-work.js";
import { wholeRequest, workData } from "../work-input.js";

const taskSchema = z.object({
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

function readTask({ run }: StepContext): Task {
  const data = workData(run);
  const reading = read(wholeRequest(data));
  const classification = classifyReading(reading, run.settings.classifier);
  const { request_type, complexity, override, plan_type } = classification;
  const isLiteral = data.bypass || run.settings.mode === "off";
  const onlyRuns = leavesNoDiff(reading, request_type);
  const isResearch = request_type === "research" || reading.kind === "question";
  // "No plan" skips the plan and nothing else, so the evidence follows the type alone.
  const typePlans = choosePlan(request_type, complexity.level === "complex", null) !== null;
  return {
    request_type,
    directive_set: !isResearch && isUiWork(classification, reading, data.prompt.length) ? "ui" : "backend",
    plan_type: isLiteral && override !== "on" ? null : plan_type,
    yields: isResearch ? "findings" : onlyRuns ? "action" : "change",
    needs_evidence: typePlans && !isLiteral && !isResearch,
  };
}

/** Work that alters what can be observed, so that some check can fail before it. A refactoring need not. */
export function needsProof({ yields, request_type }: Task): boolean {
  return yields === "change" && request_type !== "improvement" && request_type !== "pipeline";
}

export function taskOf(context: StepContext): Task {
  return context.memory.get(taskSlot) ?? readTask(context);
}
