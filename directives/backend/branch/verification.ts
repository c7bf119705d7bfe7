import type { Probe } from "../proof/findings.js";
import type { Standing } from "../proof/standing.js";
import type { Suite } from "../proof/suite.js";
import type { ProofReport } from "../report/proof-text.js";
import type { Base } from "./base.js";
import type { Demands } from "./branch-claim.js";
import type { BranchTest } from "./branch-tests.js";
import type { ChangeSort } from "./change-sort.js";

const ON_BASE = { failed: "fails", missing: "needs-new-code", passed: "passes", unknown: "unknown" } as const;
const MOST_TESTS = 200;

export interface Verification extends ProofReport {
  base: Base;
  /** Where the criteria came from. */
  criteria_from: "ticket" | "receipt" | null;
  /** Changes to the changed lines that the evidence did not notice. */
  survivors: Probe["survivors"];
  /** The first of the tests that the branch wrote or made pass. `on_base` is `null` when no code has changed. */
  branch_tests: {
    name: string;
    file: string | null;
    change: BranchTest["change"];
    on_base: (typeof ON_BASE)[keyof typeof ON_BASE] | null;
  }[];
  branch_test_count: number;
  /** What the verdict takes on somebody's word, or does not cover. */
  caveats: string[];
}

interface Found {
  standing: Standing;
  suite: Suite;
  base: Base;
  sort: ChangeSort;
  tests: BranchTest[];
  isSettled: boolean;
}

function caveatsOf({ standing, base, sort }: Found, { keep, receipt }: Demands, verified: boolean): string[] {
  const isUnshown =
    verified && (sort === "code" || sort === "looks") && !standing.criteria.some(({ status }) => status === "proven");
  const word = keep ? "`--keep`" : receipt ? "the receipt's word" : "the ticket's word";
  return [
    isUnshown && `Code has changed, and no test fails on the base: that none needs to rests on ${word}.`,
    base.branch === null && "The base is the one that the receipt names, and nothing before it was looked at.",
  ].filter((caveat) => typeof caveat === "string");
}

/** An honest run can differ from its branch, which is worth saying only when the verdicts differ too. */
function receiptFlags({ base }: Found, { receipt }: Demands): string[] {
  const began = receipt?.base.slice(0, 7);
  return [
    receipt &&
      receipt.base !== base.commit &&
      `The run began at ${began}, and the whole branch is judged here. If that commit is on the branch, \`--base ${began}\` judges the run's work alone.`,
    receipt?.uncommitted &&
      "The run began on uncommitted work, which counts here as the branch's. To leave it out, commit it first, on its own, and give that commit as `--base`.",
  ].filter((flag) => typeof flag === "string");
}

export function verificationOf(found: Found, demands: Demands): Verification {
  const { standing, suite, base, sort, tests, isSettled } = found;
  const ranNoTests = suite.status === "none" || suite.status === "not-needed";
  const reasons = [
    ...standing.reasons,
    sort === "dependencies" && ranNoTests && "a manifest has changed, and no test was run (set `work.gates`)",
    !isSettled && "the tree changed while it was tested",
  ].filter((reason) => typeof reason === "string");
  const verified = reasons.length === 0;
  const { tree: _, ...shown } = standing;
  const { tree: __, ...gates } = suite;
  const order = Object.keys(ON_BASE);
  const sorted = tests.toSorted((a, b) => order.indexOf(a.before ?? "") - order.indexOf(b.before ?? ""));
  return {
    verified,
    ...shown,
    reasons,
    flags: [...standing.flags, ...(verified ? [] : receiptFlags(found, demands))],
    survivors: standing.probe?.survivors ?? [],
    tests: gates,
    base,
    criteria_from: demands.ticket ? "ticket" : demands.receipt?.criteria.length ? "receipt" : null,
    branch_tests: sorted.slice(0, MOST_TESTS).map(({ test: { name, file }, change, before }) => {
      return { name, file, change, on_base: before ? ON_BASE[before] : null };
    }),
    branch_test_count: tests.length,
    caveats: caveatsOf(found, demands, verified),
  };
}
