import { read } from "../../scoring/reading/read.js";
import type { HardRule } from "../../skills/refine-prompt/criterion.js";
import { hardRulesOf } from "../../skills/refine-prompt/rules/hard-rules.js";
import type { Slot } from "../memory.js";
import type { StepContext } from "../step.js";
import { type WorkData, wholeRequest, workData } from "../work-input.js";
import { type GuardedFiles, guardedSchema } from "./proof/claim.js";
import { guardedFiles } from "./proof/guarded-files.js";

export const guardedSlot: Slot<GuardedFiles> = { key: "guarded", schema: guardedSchema };

/** A run of format 1 did not keep them. */
export function hardRules(data: WorkData): HardRule[] {
  return data.hard_rules ?? hardRulesOf(read(wholeRequest(data)));
}

/** What was noted before stays, so that passing the gate again cannot bless an edit. */
export function noteGuardedFiles({ run, memory, project, env }: StepContext): void {
  const data = workData(run);
  const rules = [...hardRules(data), ...data.reconstructed_ac].flatMap(({ rule }) => rule ?? []);
  const found = project.git ? guardedFiles({ root: project.root, env }, rules) : {};
  memory.set(guardedSlot, { ...found, ...memory.get(guardedSlot) });
}
