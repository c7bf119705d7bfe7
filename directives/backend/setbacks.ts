import * as z from "zod";
import { isTestFile } from "../../resolvers/runners/test-files.js";
import { digest } from "../../resolvers/tree/worktree.js";
import type { Memory, Slot } from "../memory.js";
import type { Claim } from "./proof/claim.js";
import type { CriterionFinding, Proof } from "./proof/findings.js";
import type { Workspace } from "./proof/workspace.js";

const setbacksSchema = z.object({
  source: z.string(),
  /** Criteria, by their text, whose evidence passed without the change. */
  criteria: z.array(z.string()),
  /** Criteria whose evidence showed that what was to stay has changed. */
  broken: z.array(z.string()).default([]),
  /** Criteria whose evidence showed no change of their own. */
  refused: z.array(z.string()).default([]),
});
/** What has told against the source as `source` names it. Naming other evidence does not take that back. */
const setbacksSlot: Slot<z.infer<typeof setbacksSchema>> = { key: "unshown", schema: setbacksSchema };

function sourceOf({ state }: Workspace): string {
  return digest(state.changes.filter(({ path }) => !isTestFile(path)));
}

export function setbacksOf(
  memory: Memory,
  workspace: Workspace,
  { criteria }: Claim,
): Pick<Claim, "unshown" | "broken" | "refused"> {
  const stored = memory.get(setbacksSlot);
  if (stored?.source !== sourceOf(workspace)) return {};
  const numbersOf = (texts: string[]): number[] =>
    criteria.flatMap(({ text }, index) => (texts.includes(text) ? index + 1 : []));
  return { unshown: numbersOf(stored.criteria), broken: numbersOf(stored.broken), refused: numbersOf(stored.refused) };
}

/** Adds what a proof found to the setbacks that its claim came with. */
export function noteSetbacks(memory: Memory, workspace: Workspace, claim: Claim, proof: Proof): void {
  const having = (before: number[] | undefined, ...shortcomings: CriterionFinding["shortcoming"][]): string[] =>
    claim.criteria.flatMap(({ text }, index) =>
      before?.includes(index + 1) || shortcomings.includes(proof.criteria[index]?.shortcoming) ? text : [],
    );
  memory.set(setbacksSlot, {
    source: sourceOf(workspace),
    criteria: having(claim.unshown, "never-failed"),
    broken: having(claim.broken, "behaviour-changed"),
    refused: having(claim.refused, "never-failed", "shared", "borrowed", "fails-for-missing-name"),
  });
}
