import type { RunRecord } from "./record.js";

/** As much of a record as the idle hook reads, with none of the store's checks. */
export type RunGlance = Pick<RunRecord, "id" | "revision" | "status" | "steps" | "cursor" | "user_reply" | "worktree">;

/** Whether a run's work may not go on yet: before the gate has passed, and at any halt. */
export function isStopped({ status, steps, cursor }: RunGlance): boolean {
  return status === "halted" || (status !== "done" && status !== "abandoned" && steps[cursor]?.id === "refine");
}

/** A host refuses its agent's edits while the run is stopped. Whatever the user says next lifts that. */
export function holdsEdits(run: RunGlance): boolean {
  return isStopped(run) && run.user_reply === null;
}
