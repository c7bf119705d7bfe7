import type { TestResult } from "../../../resolvers/runners/results.js";
import { quote } from "../../../skills/wording.js";
import type { Claim } from "./claim.js";
import type { Problem } from "./findings.js";
import type { OldTests } from "./old-tests.js";
import type { Compared } from "./run-evidence.js";
import { firstOf } from "./short-list.js";
import { type Subjects, symbolsIn } from "./subjects.js";
import { failureLine } from "./test-runs.js";

const MOST_FAILURES_SHOWN = 5;

const namesOf = (tests: TestResult[]): string => firstOf(tests.map(({ name }) => quote(name, 80)));

/**
 * A rewritten test is accounted for by a criterion that calls for new behaviour and rests on it, unless it only tests
 * what another criterion says is to stay. One that passes on the start too expects nothing new, and was only weakened.
 */
function unaccounted(
  rewritten: TestResult[],
  compared: Compared[],
  { criteria }: Claim,
  subjects: Subjects,
): TestResult[] {
  const isRewritten = new Set(rewritten.map(({ id }) => id));
  const claimed = compared.flatMap(({ criterion, comparison }) => {
    if (criteria[criterion - 1]?.kind === "keep" || !("failing" in comparison)) return [];
    const { before, failing, lacking = [] } = comparison;
    // Any test fails with a file that does not load, so there only its lines can tell.
    const unloaded = (before === "missing" ? failing : lacking).filter((test) => isRewritten.has(test.id));
    return [...(before === "failed" ? failing : []), ...unloaded.filter((test) => !subjects.hasOnlyLostLines(test))];
  });
  const ids = new Set(claimed.map(({ id }) => id));
  const canTell =
    rewritten.length > 0 &&
    criteria.some(({ kind }) => kind === "keep") &&
    criteria.some(({ kind, text }) => kind === "change" && symbolsIn(text).length > 0);
  const guardsWhatStays = (test: TestResult): boolean => {
    const tested = criteria.filter(({ text }) => subjects.isTestOf(text, test));
    return tested.length > 0 && tested.every(({ kind }) => kind === "keep");
  };
  return rewritten.filter((test) => !ids.has(test.id) || (canTell && guardsWhatStays(test)));
}

function asItWas(tests: TestResult[]): string {
  const broken = tests.find(({ failure }) => failure);
  if (!broken) return "";
  return ` As it was, ${tests.length > 1 ? quote(broken.name, 80) : "it"} fails on the new code: ${failureLine(broken)}`;
}

function problemsOf(old: OldTests, rewritten: TestResult[]): Problem[] {
  const problem = (code: Problem["code"], tests: TestResult[], text: string): Problem[] =>
    tests.length > 0 ? [{ code, text }] : [];
  return [
    ...problem(
      "tests-deleted",
      old.deleted,
      `Tests were deleted or no longer run, which nobody asked for: ${namesOf(old.deleted)}.${asItWas(old.deleted)}`,
    ),
    ...problem(
      "tests-skipped",
      old.skipped,
      `Tests were switched off, which nobody asked for: ${namesOf(old.skipped)}.`,
    ),
    ...problem(
      "expectations-changed",
      rewritten,
      `The work breaks old tests, which were then rewritten, and no criterion calls for that: ${namesOf(rewritten)}.${asItWas(rewritten)}`,
    ),
    ...old.problems,
  ];
}

/** How a rewritten test failed is what tells its reader whether the old behaviour was meant to go. */
function flagsOf({ retired, bent, rewritten }: OldTests, problems: Problem[]): string[] {
  const shown = problems.some(({ code }) => code === "expectations-changed") ? [] : rewritten;
  const [first, rest] = [shown.slice(0, MOST_FAILURES_SHOWN), shown.slice(MOST_FAILURES_SHOWN)];
  return [
    ...first.map((test) => `As it was, ${quote(test.name, 80)} fails on the new code: ${failureLine(test)}`),
    ...(rest.length > 0 ? [`So ${rest.length === 1 ? "does" : "do"} ${namesOf(rest)}.`] : []),
    ...(retired.length > 0 ? [`Tests went with what they tested: ${namesOf(retired)}.`] : []),
    ...(bent.length > 0 ? [`These failed at the start, and pass only as rewritten: ${namesOf(bent)}.`] : []),
  ];
}

/** What of the old tests' fate blocks the run, and what only needs a look. */
export function oldTestFindings(
  old: OldTests,
  compared: Compared[],
  claim: Claim,
  subjects: Subjects,
): { problems: Problem[]; flags: string[] } {
  const problems = problemsOf(old, unaccounted(old.rewritten, compared, claim, subjects));
  return { problems, flags: flagsOf(old, problems) };
}
