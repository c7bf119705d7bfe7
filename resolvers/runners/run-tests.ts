import { existsSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Command, isPassingFault, runJob, type Waiting } from "../commands/job.js";
import type { Place } from "../commands/place.js";
import { judge } from "./judge.js";
import { readJunit } from "./junit.js";
import { RUNNERS } from "./list.js";
import { listenTo } from "./listeners.js";
import { FAILED_IN } from "./preload.js";
import { type ReportFile, reportFiles } from "./report-files.js";
import { type TestResult, type TestRun, testRunSchema } from "./results.js";
import { type Session, sessionsIn, textOf } from "./sessions.js";
import { scriptOf } from "./steps.js";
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

const REPORTS_BEFORE = "reports-before";
const JUNIT = "junit";

function reportsOf({ argv, junit }: TestsCommand, cwd: string): ReportFile[] {
  const { steps } = scriptOf(argv, cwd);
  const usual = RUNNERS.flatMap(({ step, junit }) => (junit && steps.some((text) => step.test(text)) ? junit : []));
  return reportFiles(cwd, junit ? [junit] : usual);
}

/** What the listeners heard, and any JUnit report that tells more. With neither, the output, if that is TAP. */
function sessionsOf(listeners: string, command: TestsCommand, cwd: string, output: string): Session[] {
  const heard = sessionsIn(join(listeners, "sessions"));
  const before = new Set(textOf(join(listeners, REPORTS_BEFORE)).split("\n"));
  const written = reportsOf(command, cwd).filter(({ mark }) => !before.has(mark));
  const blank = { cwd, args: command.argv.slice(1), tests: [], complete: true, text: output, reports: [] };
  const reported = readJunit(written.map(({ file }) => textOf(file)));
  const tellsMore = heard.length === 0 || reported.tests.length > heard.flatMap(({ tests }) => tests).length;
  if (written.length > 0 && tellsMore) return [...heard, { ...blank, runner: JUNIT, ...reported }];
  return heard.length === 0 && isTap(output) ? [{ ...blank, runner: tap.name }] : heard;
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
  // Linters, compilers and coverage tools all pass a `node_modules` by, and `folder` may be inside the project.
  const [answer, listeners] = [join(folder, "answer"), resolve(folder, "node_modules", "listeners")];
  if (existsSync(answer)) return testRunSchema.parse(JSON.parse(textOf(answer)));
  const chosen = only?.length ? only : undefined;
  const prepare = (): Command => {
    place.prepare();
    const root = realpathSync(place.root);
    const argv = command.argv.map((word) => place.relocate(word));
    const call = { argv, cwd: join(root, command.cwd), env: place.environment() };
    // A report does not say which runner wrote it, so none may be left out.
    const heard = listenTo(listeners, call, root, chosen?.some(({ runner }) => runner === JUNIT) ? undefined : chosen);
    const marks = reportsOf(command, call.cwd).map(({ mark }) => mark);
    writeFileSync(join(listeners, REPORTS_BEFORE), marks.join("\n"));
    return { ...heard, seconds: command.seconds, scratch: place.scratch, keepsScratch: true };
  };
  const result = await runJob(join(folder, "job"), prepare, waiting);
  const root = existsSync(place.root) ? realpathSync(place.root) : place.root;
  const cwd = join(root, command.cwd);
  const sessions = sessionsOf(listeners, command, cwd, result.output);
  const failedIn = textOf(join(listeners, FAILED_IN)).split("\n").filter(Boolean);
  const run = judge({ argv: command.argv, root, cwd, result, sessions, failedIn }, chosen);
  // Such a job runs again when it is next asked for, so its answer is not kept.
  if (isPassingFault(result)) {
    const cause = result.exit === 137 ? "it was ended by SIGKILL" : "the disk is full";
    return { ...run, could_not_run: run.could_not_run ?? cause, incomplete: true };
  }
  writeFileSync(`${answer}.${process.pid}`, JSON.stringify(run));
  renameSync(`${answer}.${process.pid}`, answer);
  return run;
}
