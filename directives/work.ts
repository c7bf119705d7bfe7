import { refineStep } from "./backend/gate/refine-step.js";
import type { Workflow } from "./step.js";

export const workWorkflow: Workflow = { name: "work", steps: [refineStep] };
