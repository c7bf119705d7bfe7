import type { Workflow } from "../../directives/step.js";
import { InputError } from "../../resolvers/input-error.js";

/** Loaded on demand: opening a run needs none of its steps' code. */
const WORKFLOWS: Record<string, () => Promise<Workflow>> = {
  work: async () => (await import("../../directives/work.js")).workWorkflow,
  structure: async () => (await import("../../directives/structure/workflow.js")).structureWorkflow,
};

export function loadWorkflow(name: string): Promise<Workflow> {
  const load = Object.hasOwn(WORKFLOWS, name) ? WORKFLOWS[name] : undefined;
  if (!load) throw new InputError("newer-format", `this workgate has no "${name}" workflow: update workgate`);
  return load();
}
