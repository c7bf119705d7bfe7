import type { Workflow } from "../../directives/step.js";
import type { WorkWorkflow } from "../../directives/work.js";
import { InputError } from "../../resolvers/input-error.js";
import type { RunRecord } from "../runs/record.js";

export async function loadWork(): Promise<WorkWorkflow> {
  return (await import("../../directives/work.js")).workWorkflow;
}

/** For what only a `work` run has. */
export function workOf({ id, workflow }: RunRecord, what: string): Promise<WorkWorkflow> {
  if (workflow !== "work") throw new InputError("wrong-state", `run ${id} is a ${workflow} run, which has no ${what}`);
  return loadWork();
}

/** Loaded on demand: opening a run needs none of its steps' code. */
const WORKFLOWS: Record<string, () => Promise<Workflow>> = {
  work: loadWork,
  structure: async () => (await import("../../directives/structure/workflow.js")).structureWorkflow,
};

export function loadWorkflow(name: string): Promise<Workflow> {
  const load = Object.hasOwn(WORKFLOWS, name) ? WORKFLOWS[name] : undefined;
  if (!load) throw new InputError("newer-format", `this workgate has no "${name}" workflow: update workgate`);
  return load();
}
