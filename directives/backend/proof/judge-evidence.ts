import type { TestResult } from "../../../resolvers/runners/results.js";
import type { Criterion } from "../../../skills/refine-prompt/criterion.js";
import { onlyReads } from "./check-kinds.js";
import type { Claim } from "./claim.js";
import type { CriterionFinding } from "./findings.js";
import { type Compared, NO_SOURCE_CHANGE } from "./run-evidence.js";
import type { Objection } from "./shared-evidence.js";
import type { Subjects } from "./subjects.js";

const MOST_TESTS_SHOWN = 3;

interface Circumstances {
  claim: Claim;
  /** Absent outside git. */
  subjects: Subjects | undefined;
  objection: Objection | undefined;
  /** The ids of the old tests that, as they were, fail on the new code. */
  rewritten: ReadonlySet<string>;
  /** The start did not have this test. */
  isNew(test: TestResult): boolean;
  /** Its tests caught a mutation of the changed lines. */
  catchesMutation: boolean;
  /** The work is the tests themselves, which cannot fail on a source that has not changed. */
  addsOnlyTests: boolean;
}

type Judgement = Pick<CriterionFinding, "status" | "shortcoming"> & { note: string };

function mustFailBefore({ kind }: Criterion): boolean {
  return kind === "change" || kind === "measure";
}

function passing({ exhibit, check }: Compared, rest: string): Judgement {
  const isOne = check || (exhibit.tests?.length ?? 0) <= 1;
  return { status: "passing", note: `${isOne ? "it passes" : "they pass"}${rest}` };
}

function judgeKept(compared: Compared, { claim, rewritten, isNew }: Circumstances): Judgement | undefined {
  const { comparison, exhibit } = compared;
  if (exhibit.tests?.length && exhibit.tests.every(({ id }) => rewritten.has(id))) {
    const note = "as it was before it was rewritten, its test fails on the new code";
    return { status: "failed", shortcoming: "behaviour-changed", note };
  }
  // Any old test that the fault happens to miss would pass, and so would the change's own test.
  const changed = comparison.before === "failed" ? comparison.failing : [];
  const isShownAnew =
    exhibit.tests?.some((test) => isNew(test) && !changed.includes(test)) ?? comparison.before !== "failed";
  if (claim.broken?.includes(compared.criterion) && !isShownAnew) {
    const note = "the evidence first given for it showed a change, and no new test shows that it holds";
    return { status: "failed", shortcoming: "behaviour-changed", note };
  }
  if (comparison.before === "missing") return passing(compared, " with the change");
  if (comparison.before !== "failed") return undefined;
  // Beside a change, one test may well show both what is new and what stays.
  if (claim.criteria.some(({ kind }) => kind !== "keep" && kind !== "diff"))
    return passing(compared, " with the change");
  const note = "it fails on the starting source, so behaviour has changed";
  return { status: "failed", shortcoming: "behaviour-changed", note };
}

function judge(criterion: Criterion, compared: Compared, circumstances: Circumstances): Judgement {
  const { comparison, check } = compared;
  const kept = criterion.kind === "keep" && judgeKept(compared, circumstances);
  if (kept) return kept;
  const short = (shortcoming: Judgement["shortcoming"], note: string): Judgement => ({
    status: "passing",
    note,
    ...(mustFailBefore(criterion) && { shortcoming }),
  });
  const { objection } = circumstances;
  if (objection && "note" in objection) return short(objection.shortcoming, objection.note);
  const proven: Judgement = { status: "proven", note: "it fails on the starting source and passes now" };
  switch (comparison.before) {
    case "failed":
      return proven;
    case "missing":
      if (check && onlyReads(check.argv)) return proven;
      return circumstances.catchesMutation
        ? { status: "proven", note: "it needs the new code, and fails when that code is altered" }
        : short(
            "fails-for-missing-name",
            "it fails on the starting source only for a missing name, and caught no mutation of the new code",
          );
    case "unknown":
      if (comparison.noCopy) return { status: "could-not-run", note: comparison.why };
      if (criterion.kind === "keep" || criterion.kind === "diff") return passing(compared, " with the change");
      return short("no-start", `it passes, but was never seen to fail: ${comparison.why}`);
    case "passed":
      if (comparison !== NO_SOURCE_CHANGE && !circumstances.addsOnlyTests) {
        return mustFailBefore(criterion)
          ? short("never-failed", "it passes on the starting source too, so it was never seen to fail")
          : passing(compared, " before and after");
      }
      return circumstances.addsOnlyTests
        ? { status: "passing", note: "it passes, and only tests have changed" }
        : short("never-failed", "it passes, but no source has changed, so it was never seen to fail");
  }
}

/** The tests that a finding rests on: those that failed before, where any did. */
function decidingTests({ comparison, exhibit }: Compared, { kind }: Criterion): TestResult[] {
  const failing = "failing" in comparison && kind !== "keep" ? comparison.failing : [];
  return failing.length > 0 ? failing : (exhibit.tests ?? []);
}

/** What evidence that passes now shows of a criterion, by the criterion's kind. */
export function judgeEvidence(
  criterion: Criterion,
  compared: Compared,
  circumstances: Circumstances,
): CriterionFinding {
  const { comparison, check } = compared;
  const tests = decidingTests(compared, criterion);
  const { subjects, objection } = circumstances;
  const absent =
    subjects?.missing(criterion.text, tests, check) ??
    (objection && "missingFigure" in objection && objection.missingFigure);
  const { note, ...verdict }: Judgement = absent
    ? {
        status: "unverified",
        shortcoming: "name-missing",
        note: `\`${absent}\` occurs neither in its ${compared.evidence.kind} nor in the diff`,
      }
    : judge(criterion, compared, circumstances);
  const shown = tests.slice(0, MOST_TESTS_SHOWN).map(({ name, file }) => ({ name, file }));
  const file = tests.every((test) => test.file === tests[0]?.file) && tests[0]?.file;
  const failure = comparison.before === "failed" && ["proven", "failed"].includes(verdict.status) && comparison.failure;
  return {
    ...verdict,
    evidence: {
      ...compared.evidence,
      note,
      ...(tests.length > 0 && { tests: shown, test_count: tests.length }),
      ...(file && { test_file: file }),
      ...(failure && { failed_before: failure }),
    },
  };
}
