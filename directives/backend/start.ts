import { join } from "node:path";
import * as z from "zod";
import { stopJobs } from "../../resolvers/commands/job.js";
import { InputError } from "../../resolvers/input-error.js";
import { findTestCommand, testCommandSchema } from "../../resolvers/testing/test-command.js";
import {
  dropContents,
  type Snapshot,
  StartingTree,
  snapshotSchema,
  takeSnapshot,
} from "../../resolvers/tree/starting-tree.js";
import type { Slot } from "../memory.js";
import type { StepContext } from "../step.js";

import { taskSlot } from "./task.js";

const startSchema = z.object({
  /** `null` outside git. */
  tree: snapshotSchema.nullable(),
  test_command: testCommandSchema.nullable(),
  /** What changed while the gate waited for the user. It belongs to the starting tree. */
  edited_at_gate: z.array(z.string()),
});
type Start = z.infer<typeof startSchema>;

const startSlot: Slot<Start> = { key: "start", schema: startSchema };
const MOST_LISTED = 20;

export function startOf({ memory }: StepContext): Start {
  return memory.get(startSlot) ?? { tree: null, test_command: null, edited_at_gate: [] };
}

function snapshot({ project, env, folder }: StepContext): Snapshot | null {
  return (project.git && takeSnapshot({ root: project.root, env }, folder.create)) || null;
}

export function startingTree(context: StepContext): StartingTree | undefined {
  const { tree } = startOf(context);
  return tree
    ? new StartingTree({ root: context.project.root, env: context.env }, tree, context.folder.path)
    : undefined;
}

/** Fixes the test command and the starting tree. It runs nothing of the project's. */
export function noteStart(context: StepContext): void {
  const { project, env, run, memory } = context;
  const test_command = findTestCommand(project, env, run.settings.test_command) ?? null;
  memory.set(startSlot, { tree: snapshot(context), test_command, edited_at_gate: [] });
}

function editedSinceStart(context: StepContext): string[] {
  try {
    return (startingTree(context)?.compare().changes ?? []).slice(0, MOST_LISTED).map(({ path }) => path);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** A halt can last for days, and no agent has been asked to work yet: what changed meanwhile is the user's. */
export function restartAfterHalt(context: StepContext): void {
  const edited_at_gate = editedSinceStart(context);
  releaseStart(context);
  noteStart(context);
  context.memory.set(startSlot, { ...startOf(context), edited_at_gate });
}

export function jobsFolder({ folder }: StepContext): string {
  return join(folder.path, "jobs");
}

export function releaseStart(context: StepContext): void {
  const { tree } = startOf(context);
  if (tree) dropContents(tree, context.folder.path);
  // Only a run that came to work has a report that can go stale.
  stopJobs(context.memory.get(taskSlot) ? jobsFolder(context) : context.folder.path);
}
