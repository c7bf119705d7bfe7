import { join } from "node:path";
import type { Slot } from "../memory.js";
import type { StepContext } from "../step.js";
import { withLock } from "./proof/lock.js";
import { type Byproducts, byproductsSchema } from "./proof/present-tree.js";
import { Workspace } from "./proof/workspace.js";
import { jobsFolder, startingTree } from "./start.js";

export const byproductsSlot: Slot<Byproducts> = { key: "byproducts", schema: byproductsSchema };

/** The steps share one folder of jobs, so that `verify` finds the results of `test`. */
export function workspaceOf(context: StepContext, jobs = "proof"): Workspace {
  const { project, env, memory, waitUntil, signal } = context;
  return new Workspace({
    root: project.root,
    env,
    start: startingTree(context),
    folder: join(jobsFolder(context), jobs),
    waitUntil,
    signal,
    progress: (message) => context.progress(message),
    byproducts: { get: () => memory.get(byproductsSlot) ?? [], set: (found) => memory.set(byproductsSlot, found) },
  });
}

/** For work that runs commands. */
export function inWorkspace<Value>(
  context: StepContext,
  work: (workspace: Workspace) => Promise<Value>,
  jobs = "proof",
): Promise<Value> {
  context.folder.create();
  return withLock(join(jobsFolder(context), `${jobs}.lock`), context.waitUntil, () => work(workspaceOf(context, jobs)));
}
