import { GATE_STEP } from "../../directives/gate-step.js";
import type { RunRecord } from "./record.js";

/** As much of a record as the idle hook reads, with none of the store's checks. */
export type RunGlance = Pick<RunRecord, "id" | "revision" | "status" | "steps" | "cursor" | "user_reply" | "worktree">;

export function isOpen({ status }: Pick<RunRecord, "status">): boolean {
  return status !== "done" && status !== "abandoned";
}

/** The gate is the one step that the engine and the hooks treat apart: until it passes, nothing is agreed. */
export function isAtGate({ steps, cursor }: RunGlance): boolean {
  return steps[cursor]?.id === GATE_STEP;
}

/** Whether a run's work may not go on yet: before the gate has passed, and at any halt. */
export function isStopped(run: RunGlance): boolean {
  return run.status === "halted" || (isOpen(run) && isAtGate(run));
}

/** A host refuses its agent's edits while the run is stopped. Whatever the user says next lifts that. */
export function holdsEdits(run: RunGlance): boolean {
  return isStopped(run) && run.user_reply === null;
}
