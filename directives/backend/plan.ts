import * as z from "zod";
import { InputError } from "../../resolvers/input-error.js";
import type { PlanType } from "../../scoring/classification/classify.js";
import { setNamed } from "../directive-sets.js";
import type { Slot } from "../memory.js";
import type { Step, StepContext, StepResult } from "../step.js";
import { workData } from "../work-input.js";
import { takeBriefs } from "./briefs.js";
import { guardedSlot, noteGuardedFiles } from "./hard-rules.js";
import { restartAfterHalt } from "./start.js";
import {
  askToSubmit,
  briefing,
  criterionNumbers,
  ownWords,
  paragraphs,
  parseSubmission,
  requireCriteria,
} from "./submissions.js";
import { type Task, taskOf, taskSlot } from "./task.js";

const planSchema = z.array(z.object({ step: z.string(), criteria: z.array(z.int()) }));
export type Plan = z.infer<typeof planSchema>;
export const planSlot: Slot<Plan> = { key: "plan", schema: planSchema };

const SHAPE = "{plan: [{step: text, criteria: [numbers]}]}";
const submissionSchema = z.object({
  plan: z
    .array(z.object({ step: ownWords.max(4000), criteria: criterionNumbers }))
    .min(1)
    .max(100),
});

const GUIDANCE: Record<PlanType, string> = {
  debug: "Plan the fix: how you will reproduce the fault, where its cause lies, and which files you will change.",
  full: "Plan the work: which files you will add or change, in order, and how each part is tested.",
  refactor: "Plan the change: what must stay as it is, the tests that show so, and the files to change, in order.",
  research: "Plan the research: the questions to settle, and where you will look for each.",
};

function ask(context: StepContext, type: PlanType, { directive_set }: Task): StepResult {
  const all = workData(context.run).reconstructed_ac.map((_, index) => index + 1);
  const brief = setNamed(context, directive_set)?.brief;
  const covers = all.length > 0 ? " Every criterion needs a step." : "";
  return askToSubmit(
    context,
    paragraphs(
      briefing(context),
      `${GUIDANCE[type]} Read what you need, and edit nothing yet.${covers}`,
      brief?.instruction,
    ),
    ["plan:", '  - step: "<what you will do>"', `    criteria: [${all.join(", ")}]`, ...(brief?.template ?? [])],
  );
}

function takePlan({ run, memory }: StepContext, submission: unknown): void {
  const { plan } = parseSubmission(submissionSchema, submission, SHAPE);
  const criteria = workData(run).reconstructed_ac;
  const covered = plan.flatMap((step) => step.criteria);
  requireCriteria(covered, criteria.length);
  const missing = criteria.flatMap((_, index) => (covered.includes(index + 1) ? [] : [index + 1]));
  if (missing.length > 0) {
    const cause = `no step covers ${missing.length > 1 ? "criteria" : "criterion"} ${missing.join(", ")}`;
    throw new InputError("plan-incomplete", `${cause}; the submission must be ${SHAPE}, with every criterion`);
  }
  memory.set(planSlot, plan);
}

export const planStep: Step = {
  id: "plan",
  run(context): StepResult {
    const { event, memory, run } = context;
    const { confirmed_by, answers, plan } = workData(run);
    if (!memory.get(taskSlot) && (confirmed_by === "user" || answers.length > 0)) restartAfterHalt(context);
    const task = taskOf(context);
    memory.set(taskSlot, task);
    if (event.type === "enter" || !memory.get(guardedSlot)) noteGuardedFiles(context);
    if (plan) memory.set(planSlot, plan);
    if (!task.plan_type) return { skip: true };
    if (plan) return { outcome: "SUCCESS" };
    if (event.type !== "submit") return ask(context, task.plan_type, task);
    takePlan(context, event.submission);
    takeBriefs(context, event.submission);
    return { outcome: "SUCCESS" };
  },
};
