import * as z from "zod";
import { type GateEdit, gateEdits } from "../../../resolvers/gates/gate-edits.js";
import type { Criterion } from "../../../skills/refine-prompt/criterion.js";
import { quote } from "../../../skills/wording.js";
import { withStatus } from "./changed-files.js";
import type { Claim } from "./claim.js";
import { type Diff, judgeRule } from "./diff-rules.js";
import {
  type CriterionFinding,
  criterionStandingSchema,
  type Problem,
  type Proof,
  probeSchema,
  problemSchema,
} from "./findings.js";
import { flagsOf, isDodge, replacement } from "./flags.js";
import { reasonsOf } from "./reasons.js";
import { unaskedEdits } from "./run-gates.js";
import { firstOf } from "./short-list.js";
import type { Suite } from "./suite.js";
import type { Workspace } from "./workspace.js";

export const standingSchema = z.object({
  tree: z.string(),
  /** Why the evidence does not verify the work. Empty when it does. */
  reasons: z.array(z.string()),
  criteria: z.array(criterionStandingSchema),
  /** Each keeps the run from SUCCESS until it is mended or accepted. */
  problems: z.array(problemSchema.extend({ accepted: z.boolean() })),
  /** Worth a reviewer's look, and no more. */
  flags: z.array(z.string()),
  /** The first of the changed files. `null` when git cannot tell. */
  changes: z.array(z.object({ path: z.string(), status: z.enum(["added", "modified", "deleted"]) })).nullable(),
  changed_files: z.int(),
  changed_expectations: z.array(z.string()).default([]),
  shared_evidence: z.array(z.array(z.int())).default([]),
  probe: probeSchema.nullable().default(null),
});
/** What the evidence says of one state of the tree. */
export type Standing = z.infer<typeof standingSchema>;

/** What has been found on the present tree so far. */
export interface Found {
  suite: Suite | undefined;
  proof: Proof;
  accepted?: { criteria: number[]; problems: string[] };
}

const MOST_CHANGES = 200;
const NO_EVIDENCE: CriterionFinding = { status: "unverified", evidence: null };
const ABOUT_GIT = /\b(?:git\b|commit|merg|rebas|squash|amend|cherry|branch|push)|коммит|提交|コミット/i;

/** A commit with nothing new in it is work only where the request is about git. */
export function lacksChange(
  { start, state }: Workspace,
  { yields, request }: Pick<Claim, "yields" | "request">,
): boolean {
  if (yields !== "change" || !start || state.changes.length > 0) return false;
  return !(state.hasNewCommit && ABOUT_GIT.test(request));
}

function findingFor(
  { rule, kind }: Criterion,
  found: CriterionFinding | null,
  diff: Diff | undefined,
): CriterionFinding {
  const verdict = rule && diff && judgeRule(rule, diff);
  const isAgainst = found?.status === "failed" || found?.status === "could-not-run";
  if (
    verdict?.holds === false ||
    (verdict?.holds && !isAgainst && !(rule?.type === "reach" && found?.status === "proven"))
  ) {
    return { status: verdict.holds ? "passing" : "failed", evidence: { kind: "diff", note: verdict.note } };
  }
  // A test that passes either way says nothing of looks.
  return kind === "look" && !isAgainst && found?.status !== "proven" ? NO_EVIDENCE : (found ?? NO_EVIDENCE);
}

function problemsOf(workspace: Workspace, claim: Claim, diff: Diff | undefined, weakening: GateEdit[]): Problem[] {
  const problem = (code: Problem["code"], text: string): Problem => ({ code, text });
  const { conflicts } = workspace.state;
  const ofCriteria = new Set(claim.criteria.map(({ rule }) => JSON.stringify(rule)));
  return [
    ...(lacksChange(workspace, claim) ? [problem("no-change", "No file has changed.")] : []),
    ...(conflicts.length > 0
      ? [problem("merge-conflict", `A merge conflict is not resolved: ${firstOf(conflicts)}.`)]
      : []),
    ...claim.rules
      .filter(({ rule }) => !ofCriteria.has(JSON.stringify(rule)))
      .flatMap((hard) => {
        const verdict = diff && judgeRule(hard.rule, diff);
        return verdict?.holds === false ? [problem("rule-broken", `${quote(hard.quote)}: ${verdict.note}.`)] : [];
      }),
    ...weakening.map(({ what }) => problem("test-script-weakened", `${what}, which nobody asked for.`)),
    ...claim.checks.filter(isDodge).map((check) => problem("check-dodged", replacement(check))),
  ];
}

/** Joins what was run with what the diff shows. It runs none of the project's commands. */
export function standingOf(workspace: Workspace, claim: Claim, { suite, proof, accepted }: Found): Standing {
  const { start, state } = workspace;
  const diff = start && { start, state, guarded: claim.guarded, sparesDocuments: claim.isOfBranch };
  const edits = start ? gateEdits(start, state.changes, claim.gates) : [];
  const criteria = claim.criteria.map((criterion, index) => ({
    text: criterion.text,
    kind: criterion.kind ?? null,
    ...findingFor(criterion, proof.criteria[index] ?? null, diff),
    accepted: Boolean(accepted?.criteria.includes(index + 1)),
  }));
  const weakening = unaskedEdits(edits, claim).filter(({ weakens }) => weakens);
  const problems = [...problemsOf(workspace, claim, diff, weakening), ...proof.problems];
  const changes = state.changes.slice(0, MOST_CHANGES).map(withStatus);
  const otherEdits = edits.filter((edit) => !weakening.includes(edit));
  return {
    tree: state.id,
    reasons: reasonsOf(workspace, claim, { criteria, problems, suite }),
    criteria,
    problems: problems.map((problem) => ({ ...problem, accepted: Boolean(accepted?.problems.includes(problem.text)) })),
    flags: [...flagsOf(workspace, claim, suite, otherEdits), ...proof.flags],
    changes: start ? changes : null,
    changed_files: state.changes.length,
    changed_expectations: proof.changed_expectations,
    shared_evidence: proof.shared_evidence,
    probe: proof.probe,
  };
}
