import * as z from "zod";
import { commandLine } from "../../resolvers/commands/command-line.js";
import { maskSecrets } from "../../skills/secrets.js";
import type { Slot } from "../memory.js";
import type { StepContext } from "../step.js";
import type { Claim } from "./proof/claim.js";
import { type CriterionFinding, type Proof, proofSchema } from "./proof/findings.js";
import { firstOf } from "./proof/short-list.js";
import { type Standing, standingOf } from "./proof/standing.js";
import { type Suite, suiteSchema } from "./proof/suite.js";
import type { Workspace } from "./proof/workspace.js";
import { checksSlot, claimOf, type StoredCheck } from "./run-claim.js";
import { startOf } from "./start.js";

export const suiteSlot: Slot<Suite> = { key: "suite", schema: suiteSchema };

const storedProofSchema = proofSchema.extend({
  /** Counts the proofs, so that each runs the checks afresh. */
  round: z.int(),
  /** A check was bound after it. */
  outdated: z.boolean().default(false),
});
export const proofSlot: Slot<z.infer<typeof storedProofSchema>> = { key: "proof", schema: storedProofSchema };

const acceptedSchema = z.object({ tree: z.string(), criteria: z.array(z.int()), problems: z.array(z.string()) });
/** Like evidence, it holds for one state of the tree. */
export const acceptedSlot: Slot<z.infer<typeof acceptedSchema>> = { key: "accepted", schema: acceptedSchema };

export const VOID_EVIDENCE = "the tree has changed since, which voids the evidence";

export function findingOfCheck(
  check: StoredCheck | undefined,
  criterion: number,
  tree?: string,
): CriterionFinding | null {
  if (!check) return null;
  const command = maskSecrets(commandLine(check.argv));
  const note = check.tree === tree ? "it has yet to run again" : VOID_EVIDENCE;
  return (
    (check.tree === tree && check.findings[criterion]) || {
      status: "unverified",
      evidence: { kind: "check", command, note },
    }
  );
}

/** The last proof if it is of this tree, with what checks have found since. */
function presentProof({ memory }: StepContext, { criteria }: Claim, tree: string): Proof {
  const stored = memory.get(proofSlot);
  const proof = stored?.tree === tree ? stored : undefined;
  if (proof && !proof.outdated) return proof;
  const checks = memory.get(checksSlot) ?? [];
  const findings = criteria.map((_, index) => {
    const check = checks.find((known) => known.criteria.includes(index + 1));
    return findingOfCheck(check, index + 1, tree) ?? proof?.criteria[index] ?? null;
  });
  return {
    tree,
    problems: [],
    flags: [],
    changed_expectations: [],
    shared_evidence: [],
    probe: null,
    ...proof,
    criteria: findings,
  };
}

export function runStanding(context: StepContext, workspace: Workspace, claim: Claim = claimOf(context)): Standing {
  const { memory, run } = context;
  const tree = workspace.state.id;
  const [suite, accepted] = [memory.get(suiteSlot), memory.get(acceptedSlot)];
  const proof = presentProof(context, claim, tree);
  const isUnsettled = suite && run.outcomes.verify && suite.tree !== tree;
  const unsettled = isUnsettled
    ? [{ code: "tree-unsettled" as const, text: "The tree has changed since the tests ran." }]
    : [];
  const { edited_while_held: held } = startOf(context);
  const flags = held.length > 0 ? [`The agent changed these before the gate had passed: ${firstOf(held)}.`] : [];
  return standingOf(workspace, claim, {
    suite,
    proof: { ...proof, problems: [...proof.problems, ...unsettled], flags: [...flags, ...proof.flags] },
    accepted: accepted?.tree === tree ? accepted : undefined,
  });
}
