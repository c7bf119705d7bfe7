import { existsSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Command, type CommandResult, isPassingFault, runJob, type Waiting } from "../commands/job.js";
import type { Place } from "../commands/place.js";
import { headAndTail, NO_TESTS, verdictOn } from "../commands/verdict.js";
import { readJunit } from "./junit.js";
import { RUNNERS, standsFor } from "./list.js";
import { listenTo } from "./listeners.js";
import { resultsOf, withDistinctIds } from "./normalize.js";
import { reportFiles } from "./report-files.js";
import { type TestResult, type TestRun, testRunSchema } from "./results.js";
import { type Session, sessionsIn, textOf } from "./sessions.js";
import { mayHideTests, scriptOf } from "./steps.js";
import { isTap, tap } from "./tap.js";

/** A gate, or any check. It need not be a test runner. */
export interface TestsCommand {
  argv: string[];
  /** From the project's root. */
  cwd: string;
  seconds: number;
  /** Where the command leaves JUnit XML, from `cwd`: a file, a folder or a glob. */
  junit?: string;
}

const OUTPUT_KEPT = 8000;
const REPORTS_BEFORE = "reports-before";

function junitPaths({ argv, cwd, junit }: TestsCommand, root: string): string[] {
  const { steps } = scriptOf(argv, join(root, cwd));
  return junit
    ? [junit]
    : RUNNERS.flatMap(({ step, junit }) => (junit && steps.some((text) => step.test(text)) ? junit : []));
}

/** What the listeners heard; else the JUnit reports that the command wrote; else its own output, if that is TAP. */
function sessionsOf(listeners: string, command: TestsCommand, root: string, output: string): Session[] {
  const cwd = join(root, command.cwd);
  const heard = sessionsIn(join(listeners, "sessions"));
  const before = textOf(join(listeners, REPORTS_BEFORE)).split("\n");
  const reports = reportFiles(cwd, junitPaths(command, root)).filter(({ mark }) => !before.includes(mark));
  const blank = { cwd, args: command.argv.slice(1), tests: [], complete: true, text: output, reports: [] };
  if (heard.length > 0) return heard;
  if (reports.length > 0) return [{ ...blank, runner: "junit", ...readJunit(reports.map(({ file }) => textOf(file))) }];
  return isTap(output) ? [{ ...blank, runner: tap.name }] : [];
}

function judge(
  result: CommandResult,
  sessions: Session[],
  command: TestsCommand,
  root: string,
  only?: TestResult[],
): TestRun {
  const { exit, seconds } = result;
  const output = headAndTail(result.output, OUTPUT_KEPT);
  const verdict = verdictOn(result, command.argv);
  const why = verdict.is === "could-not-run" ? verdict.why : undefined;
  const heard = sessions.map((session) => ({
    ...session,
    ...RUNNERS.find(({ name }) => name === session.runner)?.read?.(session, root),
  }));
  const tests = withDistinctIds(heard.flatMap(({ runner, tests, cwd }) => resultsOf(runner, tests, cwd, root)));
  const isCut = heard.some(({ complete }) => !complete);
  if (heard.length === 0 || (tests.length === 0 && isCut)) {
    const cause = why ?? (exit === 0 && (only?.length || isCut) ? NO_TESTS : undefined);
    return { exit, ...(cause && { could_not_run: cause }), tests: null, incomplete: exit !== 0, seconds, output };
  }
  const wasEnded = result.timed_out || result.signal === "SIGKILL" || result.signal === "SIGTERM";
  const ranNone = tests.every(({ status }) => status === "skipped");
  const cause = wasEnded ? why : ranNone ? (why ?? NO_TESTS) : undefined;
  const ids = new Set(tests.map(({ id }) => id));
  const loads = tests.filter(({ failure }) => failure?.kind === "load");
  const isAnswered = (test: TestResult): boolean =>
    ids.has(test.id) || loads.some((load) => standsFor(load, test)) || tests.some((other) => standsFor(test, other));
  const started = heard.filter(({ args }) => args[0] !== "child").length;
  const isUnexplained =
    (exit !== 0 || heard.some((session) => session.exit)) && !tests.some(({ status }) => status === "failed");
  // A narrowed run misses any coverage threshold, so only its chosen tests count.
  const incomplete = only
    ? !only.every(isAnswered)
    : isCut ||
      isUnexplained ||
      (exit !== 0 && mayHideTests(scriptOf(command.argv, join(root, command.cwd)), started, RUNNERS));
  return { exit, ...(cause && { could_not_run: cause }), tests, incomplete: incomplete || wasEnded, seconds, output };
}

/**
 * Runs a command and hears the test runners in it, or joins the run that `folder` holds. The answer stays until the
 * folder is removed. With `only`, results of an earlier run of the same command, it runs little more than those tests.
 */
export async function runTests(
  folder: string,
  command: TestsCommand,
  place: Place,
  waiting: Waiting,
  only?: TestResult[],
): Promise<TestRun> {
  const [answer, listeners] = [join(folder, "run.json"), resolve(folder, "listeners")];
  if (existsSync(answer)) return testRunSchema.parse(JSON.parse(textOf(answer)));
  const chosen = only?.length ? only : undefined;
  const prepare = (): Command => {
    place.prepare();
    const argv = command.argv.map((word) => place.relocate(word));
    const call = { argv, cwd: join(place.root, command.cwd), env: place.environment(command.cwd) };
    const root = realpathSync(place.root);
    const heard = listenTo(listeners, call, root, chosen);
    const marks = reportFiles(join(root, command.cwd), junitPaths(command, root)).map(({ mark }) => mark);
    writeFileSync(join(listeners, REPORTS_BEFORE), marks.join("\n"));
    return { ...heard, seconds: command.seconds, scratch: place.scratch, keepsScratch: true };
  };
  const result = await runJob(join(folder, "job"), prepare, waiting);
  const root = existsSync(place.root) ? realpathSync(place.root) : place.root;
  const judged = judge(result, sessionsOf(listeners, command, root, result.output), command, root, chosen);
  const run = { ...judged, timed_out: result.timed_out };
  // The job runs again when it is next asked for.
  if (isPassingFault(result))
    return { ...run, could_not_run: run.could_not_run ?? "the disk is full", incomplete: true };
  writeFileSync(`${answer}.${process.pid}`, JSON.stringify(run));
  renameSync(`${answer}.${process.pid}`, answer);
  return run;
}
