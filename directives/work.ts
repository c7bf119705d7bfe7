import { pendingSlot } from "./backend/amend/pending.js";
import type { bindCheck } from "./backend/check.js";
import { refineStep } from "./backend/gate/refine-step.js";
import { implementStep } from "./backend/implement.js";
import { planStep } from "./backend/plan.js";
import type { Stage } from "./backend/report/delivery.js";
import { noteStart, releaseStart } from "./backend/start.js";
import { taskSlot } from "./backend/task.js";
import { hasOwnGate, withTicketText } from "./backend/ticket-text.js";
import { knownSets } from "./directive-sets.js";
import type { DirectiveSet, Step, StepContext, StepResult, WorkContext, Workflow } from "./step.js";
import type { WorkReport } from "./work-report.js";

export type { CheckOutcome, CheckRequest } from "./backend/check.js";
export type { WorkReport };

export interface Endings {
  endedVerified(context: StepContext): boolean;
  returnsOf(context: StepContext): string[][];
}

/** What a `work` run offers beside its steps. */
export interface WorkWorkflow extends Workflow {
  check: typeof bindCheck;
  report(context: StepContext, stage: Stage, prose: boolean): Promise<WorkReport>;
  endings(): Promise<Endings>;
}

async function runOwnGate(context: StepContext): Promise<StepResult> {
  if (!hasOwnGate(context)) return refineStep.run(context);
  return (await import("./backend/ticket-gate.js")).runTicketGate(context);
}

async function runGate(context: StepContext): Promise<StepResult> {
  const pending = context.memory.get(pendingSlot);
  if (pending && !pending.waits) return (await import("./backend/amend/gate.js")).runAmendGate(context, pending);
  const result = await runOwnGate(context);
  if (!pending || !("outcome" in result) || result.outcome !== "SUCCESS") return result;
  context.memory.set(pendingSlot, { ...pending, waits: false });
  return { back: refineStep.id, input: result.input };
}

function stepsOfSets(directiveSets: readonly DirectiveSet[]): Step<WorkContext>[] {
  return knownSets({ directiveSets }).flatMap(({ name, steps = [] }) =>
    steps.map((step) => ({
      ...step,
      run: (context: WorkContext) =>
        context.memory.get(taskSlot)?.directive_set === name ? step.run(context) : { skip: true as const },
    })),
  );
}

function adopt(step: Step<WorkContext>): Step {
  const { id, acceptsWorkWhileHalted, acceptsAnswersWhileWorking } = step;
  return {
    id,
    acceptsWorkWhileHalted,
    acceptsAnswersWhileWorking,
    executes: true,
    run: async (context) => (await import("./backend/added-step.js")).runAddedStep(step, context),
  };
}

/** The code of the later steps is loaded when a run reaches them: `work` never does. */
const steps: Step[] = [
  { ...refineStep, run: runGate },
  planStep,
  implementStep,
  {
    id: "test",
    executes: true,
    acceptsWorkWhileHalted: true,
    acceptsAnswersWhileWorking: true,
    run: async (context) => (await import("./backend/test.js")).runTest(context),
  },
  { id: "verify", executes: true, run: async (context) => (await import("./backend/verify.js")).runVerify(context) },
  {
    id: "report",
    acceptsWorkWhileHalted: true,
    run: async (context) => (await import("./backend/report.js")).runReport(context),
  },
];

export const workWorkflow: WorkWorkflow = {
  name: "work",
  steps: steps.map(withTicketText),
  begin: noteStart,
  release: releaseStart,
  adopt,
  stepsOfSets,
  amend: async (context, words) => (await import("./backend/amend/reopen.js")).beginAmendment(context, words),
  reopen: async (context) => (await import("./backend/amend/reopen.js")).verifyAgain(context),
  isStale: async (context) => (await import("./work-report.js")).isStale(context),
  report: async (...args) => (await import("./work-report.js")).workReport(...args),
  check: async (...args) => (await import("./backend/check.js")).bindCheck(...args),
  endings: () => import("./backend/report/ending.js"),
};
