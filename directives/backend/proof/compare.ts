import { failureKindOf } from "../../../resolvers/runners/failure-kinds.js";
import type { TestResult, TestRun } from "../../../resolvers/runners/results.js";
import { ScratchError } from "../../../resolvers/tree/scratch-copy.js";
import type { Evidence } from "./findings.js";
import { errorLine, failsOnBehaviour, failureLine, hasPassed, resultIn } from "./test-runs.js";
import type { CopyRun, TimedCommand, Version, Workspace } from "./workspace.js";

/** A command that passes now, or chosen tests of one. */
export interface Exhibit {
  command: TimedCommand;
  /** Absent when the command gives no results by test. */
  tests?: TestResult[];
  /** Only these tests are run. A check is always run as it was given. */
  narrows: boolean;
}

/** What an exhibit did on the starting source. */
export type Comparison =
  /** `missing`: only because a name or a file was not there yet. Beside a real failure, such tests are `lacking`. */
  | { before: "failed" | "missing"; failing: TestResult[]; lacking?: TestResult[]; failure: Evidence["failed_before"] }
  | { before: "passed" }
  /** `noCopy`: for a fault of the machine, which may pass. */
  | { before: "unknown"; why: string; noCopy?: true };

const MOST_RESTARTS = 5;

export function runExhibit(workspace: Workspace, version: Version, exhibit: Exhibit, attempt = 1): Promise<CopyRun> {
  return workspace.runOn(version, exhibit.command, { only: exhibit.narrows ? exhibit.tests : undefined, attempt });
}

/** One test's crash must not speak for those behind it, so they are run again without it. */
async function runPastCrashes(workspace: Workspace, version: Version, exhibit: Exhibit): Promise<CopyRun> {
  let run = await runExhibit(workspace, version, exhibit);
  let asked = exhibit.narrows ? (exhibit.tests ?? []) : [];
  for (let again = 0; again < MOST_RESTARTS && run.cut_short && !run.timed_out; again += 1) {
    const unreached = asked.filter((test) => !resultIn(run, test));
    if (unreached.length === 0 || unreached.length === asked.length) break;
    const rest = await runExhibit(workspace, version, { ...exhibit, tests: unreached });
    if (rest.could_not_run) break;
    run = { ...run, cut_short: rest.cut_short, tests: [...(rest.tests ?? []), ...(run.tests ?? [])] };
    asked = unreached;
  }
  return run;
}

function failureOfOutput(run: TestRun): Evidence["failed_before"] {
  const message = errorLine(run);
  return message ? { message } : undefined;
}

/** How the exhibit fared in one run of it. */
export function outcomeIn(run: CopyRun, { tests }: Exhibit): Comparison {
  if (run.unbuilt) return { before: "missing", failing: tests ?? [], failure: failureOfOutput(run) };
  if (run.timed_out) return { before: "failed", failing: tests ?? [], failure: { message: "it did not end" } };
  const results = (tests ?? []).map((test) => ({ test, result: resultIn(run, test) }));
  const failed = results.filter(({ result }) => result?.status === "failed");
  const telling = failed.filter(({ result }) => failsOnBehaviour(result));
  const chosen = telling.length > 0 ? telling : failed;
  const first = chosen[0]?.result;
  if (first) {
    const failure = { message: failureLine(first), at: first.failure?.at };
    const [failing, lacking] = [
      chosen.map(({ test }) => test),
      failed.flatMap((one) => (chosen.includes(one) ? [] : one.test)),
    ];
    return { before: telling.length > 0 ? "failed" : "missing", failing, lacking, failure };
  }
  if (tests ? results.some(({ result }) => result?.status === "passed") : hasPassed(run)) return { before: "passed" };
  if (run.could_not_run) return { before: "unknown", why: run.could_not_run };
  if (tests && run.cut_short) return { before: "unknown", why: "the tests stopped there before they came to it" };
  // A doctest, or a case from a table in the source, comes with the change.
  if (tests) return { before: "missing", failing: tests, failure: undefined };
  const isBehaviour = ["assertion", "error"].includes(failureKindOf(run.output));
  return { before: isBehaviour ? "failed" : "missing", failing: [], failure: failureOfOutput(run) };
}

function passesIn(run: TestRun, tests: TestResult[]): boolean {
  return tests.length > 0 ? tests.every((test) => resultIn(run, test)?.status === "passed") : hasPassed(run);
}

/**
 * A failure on the starting source counts only if the same copy passes once it has the present source.
 * `parts` are the groups of `exhibit`'s tests to judge each on its own, from the same two runs.
 */
export async function compareWithStart(
  workspace: Workspace,
  versions: { before: Version; present: Version },
  exhibit: Exhibit,
  parts: Exhibit[] = [exhibit],
): Promise<Comparison[]> {
  try {
    const before = await runPastCrashes(workspace, versions.before, exhibit);
    const outcomes = parts.map((part) => outcomeIn(before, part));
    if (!outcomes.some((outcome) => "failing" in outcome)) return outcomes;
    const control = await runExhibit(workspace, versions.present, exhibit);
    const why = "it does not pass in a copy of the project, so its failure there on the starting source shows nothing";
    return outcomes.map((outcome) =>
      "failing" in outcome && !passesIn(control, outcome.failing) ? { before: "unknown", why } : outcome,
    );
  } catch (error) {
    if (!(error instanceof ScratchError)) throw error;
    return parts.map(() => ({ before: "unknown", why: error.message, noCopy: true }));
  }
}
