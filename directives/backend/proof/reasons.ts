import { isDocument, isTestCase, isTestFile, nameOf } from "../../../resolvers/runners/test-files.js";
import { listed } from "../../../skills/wording.js";
import { onlyReads } from "./check-kinds.js";
import type { Claim } from "./claim.js";
import type { CriterionFinding, CriterionStanding, Problem } from "./findings.js";
import { changedCode } from "./flags.js";
import { SET_GATES, type Suite } from "./suite.js";
import type { Workspace } from "./workspace.js";

interface Findings {
  criteria: CriterionStanding[];
  problems: Problem[];
  suite: Suite | undefined;
}

const PROBLEM_REASONS: Record<Problem["code"], string> = {
  "no-change": "no file has changed",
  "rule-broken": "a rule of the request is broken",
  "test-script-weakened": "a gate was weakened",
  "tests-deleted": "tests were deleted",
  "tests-skipped": "tests were switched off",
  "expectations-changed": "old tests were changed to pass",
  "tree-unsettled": "files kept changing under the tests",
  "check-dodged": "a check that failed gave way to one that cannot",
  "merge-conflict": "a merge conflict is not resolved",
};

export function holds({ status, shortcoming }: CriterionFinding): boolean {
  return (status === "proven" || status === "passing") && !shortcoming;
}

export function isLeftToTheEye({ kind, status }: CriterionStanding): boolean {
  return kind === "look" && status === "unverified";
}

/** New tests of old code have nothing to fail on. */
export function addsTestsAsAsked({ state }: Workspace, { asked, isBugFix }: Claim): boolean {
  const paths = state.changes.map(({ path }) => path).filter((path) => isTestFile(path) || !isDocument(path));
  return asked.tests && !isBugFix && paths.length > 0 && paths.every(isTestFile);
}

export function numbered(numbers: number[]): string {
  return `${numbers.length === 1 ? "criterion" : "criteria"} ${listed(numbers.map(String))}`;
}

export function numbersOf(criteria: CriterionStanding[], picks: (criterion: CriterionStanding) => boolean): number[] {
  return criteria.flatMap((criterion, index) => (picks(criterion) ? [index + 1] : []));
}

function criterionReasons(criteria: CriterionStanding[], { checks }: Claim): string[] {
  const say = (numbers: number[], sentence: (which: string, isOne: boolean) => string): string[] =>
    numbers.length > 0 ? [sentence(numbered(numbers), numbers.length === 1)] : [];
  const having = (picks: (criterion: CriterionStanding) => boolean): number[] => numbersOf(criteria, picks);
  const isWeak = ({ status, shortcoming }: CriterionStanding): boolean => status === "passing" && Boolean(shortcoming);
  const isOnLoan = ({ shortcoming }: CriterionStanding): boolean =>
    shortcoming === "borrowed" || shortcoming === "shared";
  const hasNoStart = ({ shortcoming }: CriterionStanding): boolean => shortcoming === "no-start";
  const dodged = checks
    .flatMap((check) => (check.replaced ? check.criteria : []))
    .filter((number) => criteria[number - 1]?.status === "passing" && criteria[number - 1]?.evidence?.kind === "check");
  return [
    ...say(
      having(({ status }) => status === "failed"),
      (which, isOne) => `${which} ${isOne ? "fails" : "fail"}`,
    ),
    ...say(
      having(({ status }) => status === "could-not-run"),
      (which) => `the check of ${which} could not run`,
    ),
    ...say(
      having((criterion) => criterion.status === "unverified" && !isLeftToTheEye(criterion)),
      (which, isOne) => `${which} ${isOne ? "has" : "have"} no evidence`,
    ),
    ...say(
      having(({ shortcoming }) => shortcoming === "cannot-fail"),
      (which) => `the check of ${which} cannot fail`,
    ),
    ...say(
      having(isOnLoan),
      (which, isOne) => `${which} ${isOne ? "has no test of its" : "have no tests of their"} own`,
    ),
    ...say(
      having(
        (criterion) =>
          criterion.shortcoming !== "cannot-fail" &&
          isWeak(criterion) &&
          !isOnLoan(criterion) &&
          !hasNoStart(criterion),
      ),
      (which) => `the evidence for ${which} was never seen to fail`,
    ),
    ...say(having(hasNoStart), (which) => `nothing proves ${which} (${criteria.find(hasNoStart)?.evidence?.note})`),
    ...say(dodged, (which) => `the check of ${which} took the place of one that failed`),
  ];
}

/** Criteria that all hold can still leave the work itself unshown. */
function overallReason(workspace: Workspace, claim: Claim, { criteria, suite }: Findings): string | undefined {
  const code = changedCode(workspace.state.changes);
  const proven = numbersOf(criteria, ({ status }) => status === "proven");
  const isOnlyRead = (number: number): boolean =>
    criteria[number - 1]?.evidence?.kind === "check" &&
    claim.checks.some(({ criteria, argv }) => criteria.includes(number) && onlyReads(argv));
  const gatePassed = suite?.gates.some(({ status }) => status === "passed" || status === "already-failing");
  if (criteria.every(isLeftToTheEye) && !gatePassed)
    return "only the eye can judge it, and the project has no gate to run";
  // A version shows itself. Any other rule says where the work lies, and nothing of what it does.
  const isShownByDiff = claim.criteria.some(({ rule }) => rule?.type === "version");
  const isOnlyRules = claim.yields === "change" && criteria.every(({ evidence }) => evidence?.kind === "diff");
  if (isOnlyRules && !isShownByDiff)
    return "the diff shows where the work lies, but no test or check shows what it does";
  const isForTheEye = claim.isAboutLooks && criteria.some(isLeftToTheEye);
  // A rename or a move is all `keep`, whatever the type of the request. A fault cannot be mended that way.
  const isKept =
    !claim.isBugFix &&
    criteria.some(({ kind }) => kind === "keep") &&
    criteria.every(({ kind }) => kind === "keep" || kind === "diff");
  if (
    !claim.changesBehaviour ||
    (isShownByDiff && !(claim.isBugFix && code.length > 0)) ||
    isForTheEye ||
    isKept ||
    addsTestsAsAsked(workspace, claim)
  )
    return undefined;
  if (proven.length === 0) return "no test or check was seen to fail before the change";
  return code.length > 0 && claim.needsEvidence && proven.every(isOnlyRead)
    ? "the proof only reads files, and runs none of the changed code"
    : undefined;
}

function suiteReason({ start, state }: Workspace, claim: Claim, { criteria, suite }: Findings): string | undefined {
  const failed = suite?.gates.filter(({ status }) => status === "failed").map(({ kind }) => kind) ?? [];
  switch (suite?.status) {
    case "failed":
      return failed.length === 0 || failed.includes("tests") ? "the tests fail" : `the ${failed[0]} gate fails`;
    case "skipped":
      return "the user skipped the tests";
    case "could-not-run":
      return `the tests give no verdict (${suite.gates.length > 1 ? `\`${suite.command}\`: ` : ""}${suite.note})`;
    case "none": {
      const ran = [
        ...claim.checks.flatMap(({ argv }) => argv),
        ...criteria.flatMap(({ evidence }) => evidence?.tests?.map(({ file }) => file) ?? []),
      ];
      const unrun = start
        ?.paths()
        .find((path) => isTestCase(path) && !ran.some((word) => word?.includes(nameOf(path))));
      return unrun && changedCode(state.changes).length > 0
        ? `the project has tests, such as ${unrun}, and none was run (${SET_GATES})`
        : undefined;
    }
    default:
      return undefined;
  }
}

/** The one place that decides "Verified": it is, when this finds nothing. */
export function reasonsOf(workspace: Workspace, claim: Claim, findings: Findings): string[] {
  const { criteria, problems, suite } = findings;
  const ofCriteria = criterionReasons(criteria, claim);
  // A run tries no evidence while a gate is red, so its lack says nothing yet.
  const isUntried = suite?.status === "failed" && !suite.accepted && criteria.every(({ evidence }) => !evidence);
  return [
    ...(isUntried ? [] : ofCriteria),
    criteria.length === 0 && !claim.isOfBranch && "there were no criteria to check",
    workspace.start
      ? criteria.length > 0 && ofCriteria.length === 0 && overallReason(workspace, claim, findings)
      : "without git, what changed could not be checked",
    ...new Set(problems.map(({ code }) => PROBLEM_REASONS[code])),
    suiteReason(workspace, claim, findings),
  ].filter((reason) => typeof reason === "string");
}
