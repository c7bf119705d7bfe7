import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { stopJobs } from "../../resolvers/commands/job.js";
import { detectGates } from "../../resolvers/gates/detect-gates.js";
import { gateSchema } from "../../resolvers/gates/gate.js";
import { InputError } from "../../resolvers/input-error.js";
import { sweepCopies } from "../../resolvers/tree/scratch-folder.js";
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
  /** Format 1 has `test_command` in their place. */
  gates: z.array(gateSchema).optional(),
  test_command: gateSchema.pick({ argv: true, cwd: true }).nullish(),
  /** What changed while the gate waited for the user. It belongs to the starting tree. */
  edited_at_gate: z.array(z.string()),
  /** What the agent changed while its edits were held. It belongs to the work. */
  edited_while_held: z.array(z.string()).default([]),
});
type Start = z.infer<typeof startSchema>;

const startSlot: Slot<Start> = { key: "start", schema: startSchema };
const MOST_LISTED = 20;

export function startOf({ memory }: StepContext): Start {
  return memory.get(startSlot) ?? { tree: null, gates: [], edited_at_gate: [], edited_while_held: [] };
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

/** Fixes the gates and the starting tree. It runs nothing of the project's. */
export function noteStart(context: StepContext): void {
  const { project, env, run, memory } = context;
  const gates = detectGates(project, env, run.settings);
  memory.set(startSlot, { tree: snapshot(context), gates, edited_at_gate: [], edited_while_held: [] });
}

function editedSinceStart(context: StepContext): string[] {
  try {
    return (startingTree(context)?.compare().changes ?? []).slice(0, MOST_LISTED).map(({ path }) => path);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** Notes the start afresh, from the tree as it is now. */
export function restart(context: StepContext, edited_at_gate: string[] = []): void {
  const { tree } = startOf(context);
  if (tree) dropContents(tree, context.folder.path);
  noteStart(context);
  context.memory.set(startSlot, { ...startOf(context), edited_at_gate });
}

/** Set by a host's hook before the gate has passed, from a prompt until the agent's turn ends. */
export const agentsTurnSlot: Slot<boolean> = { key: "agents_turn", schema: z.boolean() };

/** No edit tool can have made what changed in the agent's turn, so its shell did. */
export function noteHeldEdits(context: StepContext): void {
  const start = startOf(context);
  if (!context.memory.get(agentsTurnSlot) || start.edited_while_held.length > 0) return;
  context.memory.set(startSlot, { ...start, edited_while_held: editedSinceStart(context) });
}

/**
 * A halt can last for days, and no agent has been asked to work yet: what changed meanwhile is the user's.
 * Once the agent has changed something the start stays, or that change would escape the checks.
 */
export function restartAfterHalt(context: StepContext): void {
  const { edited_at_gate, edited_while_held } = startOf(context);
  if (edited_while_held.length > 0) return;
  restart(context, [...new Set([...edited_at_gate, ...editedSinceStart(context)])]);
}

export function jobsFolder({ folder }: StepContext): string {
  return join(folder.path, "jobs");
}

/** The starting tree of a run that came to work stays, since such a run can be amended or verified again. */
export function releaseStart(context: StepContext): void {
  const { project, env, folder } = context;
  if (existsSync(jobsFolder(context))) sweepCopies({ root: project.root, env }, folder.path);
  stopJobs(context.memory.get(taskSlot) ? jobsFolder(context) : context.folder.path);
}
