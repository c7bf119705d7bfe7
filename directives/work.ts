import { refineStep } from "./backend/gate/refine-step.js";
import { implementStep } from "./backend/implement.js";
import { planStep } from "./backend/plan.js";
import { noteStart, releaseStart } from "./backend/start.js";
import { hasOwnGate, withTicketText } from "./backend/ticket-text.js";
import type { Step, Workflow } from "./step.js";

/** The code of the later steps is loaded when a run reaches them: `work` never does. */
const steps: Step[] = [
  {
    ...refineStep,
    run: async (context) =>
      hasOwnGate(context) ? (await import("./backend/ticket-gate.js")).runTicketGate(context) : refineStep.run(context),
  },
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

export const workWorkflow: Workflow = {
  name: "work",
  steps: steps.map(withTicketText),
  begin: noteStart,
  release: releaseStart,
};
