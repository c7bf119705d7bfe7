import type { CommandResult } from "../commands/job.js";
import { headAndTail, NO_TESTS, verdictOn } from "../commands/verdict.js";
import { fromRoot } from "../project-root.js";
import { RUNNERS, standsFor } from "./list.js";
import { resultsOf, withDistinctIds } from "./normalize.js";
import type { TestResult, TestRun } from "./results.js";
import type { Session } from "./sessions.js";
import { mayHideTests, scriptOf } from "./steps.js";

/** All that is known of a command that has ended. Its paths are absolute. */
export interface Ended {
  argv: string[];
  root: string;
  cwd: string;
  result: CommandResult;
  sessions: Session[];
  /** The folders in which a program of the command failed, runner or not. */
  failedIn: string[];
}

const OUTPUT_KEPT = 8000;

/** Whether something failed that no failing test accounts for, or a failure kept other tests from running. */
function hidesSomething({ argv, cwd, result, sessions, failedIn }: Ended): boolean {
  const red = sessions.filter(({ tests }) => tests.some(({ status }) => status === "failed"));
  const isExplained = (folder: string): boolean => red.some((session) => fromRoot(folder, session.cwd) !== undefined);
  if (sessions.some((session) => !session.complete || (session.exit && !isExplained(session.cwd)))) return true;
  if (result.exit === 0) return false;
  const started = sessions.filter(({ isPart }) => !isPart).length;
  return red.length === 0 || !failedIn.every(isExplained) || mayHideTests(scriptOf(argv, cwd), started, RUNNERS);
}

function answersAll(tests: TestResult[], chosen: TestResult[]): boolean {
  const ids = new Set(tests.map(({ id }) => id));
  return chosen.every(
    (wanted) => ids.has(wanted.id) || tests.some((test) => standsFor(test, wanted) || standsFor(wanted, test)),
  );
}

export function judge(ended: Ended, chosen?: TestResult[]): TestRun {
  const { argv, root, result } = ended;
  const { exit, seconds, timed_out, signal } = result;
  const base = { exit, timed_out, seconds, output: headAndTail(result.output, OUTPUT_KEPT) };
  const verdict = verdictOn(result, argv);
  const hasBenchmarked = exit === 0 && RUNNERS.some(({ benchmarked }) => benchmarked?.test(result.output));
  const why = verdict.is === "could-not-run" && !(hasBenchmarked && verdict.why === NO_TESTS) ? verdict.why : undefined;
  const sessions = ended.sessions.map((session) => ({
    ...session,
    ...RUNNERS.find(({ name }) => name === session.runner)?.read?.(session, root),
  }));
  const tests = withDistinctIds(sessions.flatMap(({ runner, tests, cwd }) => resultsOf(runner, tests, cwd, root)));
  const isCut = sessions.some(({ complete }) => !complete);
  if (sessions.length === 0 || (tests.length === 0 && isCut)) {
    const cause = why ?? (exit === 0 && (chosen || isCut) ? NO_TESTS : undefined);
    return { ...base, ...(cause && { could_not_run: cause }), tests: null, incomplete: exit !== 0 };
  }
  const wasEnded = timed_out || signal === "SIGKILL" || signal === "SIGTERM";
  const ranNothing = !hasBenchmarked && tests.every(({ status }) => status === "skipped");
  const cause = wasEnded ? why : ranNothing ? (why ?? NO_TESTS) : undefined;
  // A narrowed run misses any coverage threshold, so only its chosen tests count.
  const incomplete = wasEnded || (chosen ? !answersAll(tests, chosen) : hidesSomething({ ...ended, sessions }));
  return { ...base, ...(cause && { could_not_run: cause }), ...(isCut && { cut_short: true }), tests, incomplete };
}
