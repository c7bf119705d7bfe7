import type { TestResult, TestRun } from "../../../resolvers/runners/results.js";
import { isCode, isTestCase, nameOf } from "../../../resolvers/runners/test-files.js";
import { ScratchError } from "../../../resolvers/tree/scratch-copy.js";
import { identifiersIn, lineChanges, presentText, startingText } from "./changed-files.js";
import type { Claim } from "./claim.js";
import type { Problem } from "./findings.js";
import { runAtStart } from "./judge-gate.js";
import { limitInCopy } from "./run-evidence.js";
import type { TestedGate } from "./run-gates.js";
import { firstOf } from "./short-list.js";
import { sourceOfTest } from "./subjects.js";
import { leafOf, renamesIn, wordsIn } from "./successors.js";
import { failsOnBehaviour, failuresOf, hasPassed, passesOf, resultIn } from "./test-runs.js";
import type { Versions } from "./versions.js";

/** What became of the tests that passed at the start. Each is a way to a green suite that mends nothing. */
export interface OldTests {
  /** Here and in `rewritten`, a `failure` is how the test, as it was, fails on the present source. */
  deleted: TestResult[];
  skipped: TestResult[];
  /** Gone with the code that they tested, or at the user's word. */
  retired: TestResult[];
  /** As they were, they fail on the present source. They pass as they are now. */
  rewritten: TestResult[];
  /** The same, of tests that failed at the start too. */
  bent: TestResult[];
  /** These pass, and the start did not have them. */
  added: TestResult[];
  problems: Problem[];
}

function nothingFound(): OldTests {
  return { deleted: [], skipped: [], retired: [], rewritten: [], bent: [], added: [], problems: [] };
}

/** A longer suite is run on the start only when its tests or their set-up were edited. */
const QUICK_SECONDS = 30;

/** The old tests and fixtures that lost or changed a line, or may have gained a skip. */
function editedTests(versions: Versions): string[] {
  const edited = versions.tests.filter(({ before }) => before !== null).map(({ path }) => path);
  return [...edited, ...versions.editedInlineTests()];
}

/** Names that the source had, and has no more where it had them. */
function removedNames({ start, source }: Versions): Set<string> {
  const names = source
    .filter(({ path, before }) => before !== null && isCode(path))
    .flatMap(({ path, after }) => {
      const left = identifiersIn(presentText(start, path));
      const gone = [...identifiersIn(lineChanges(start, path).removed.join("\n"))].filter((name) => !left.has(name));
      return after === null ? [nameOf(path).replace(/\.\w+$/, ""), ...gone] : gone;
    });
  return new Set(names);
}

/** It fails for a missing name, and uses one that the work took out and that its file's imports or its error name. */
function testsRemovedCode(
  versions: Versions,
  test: TestResult,
  result: TestResult | undefined,
  removed: Set<string>,
): boolean {
  if (result?.status !== "failed" || failsOnBehaviour(result)) return false;
  const blamed = [...identifiersIn(result.failure?.message ?? "")].filter((name) => removed.has(name));
  const isFileGone = versions.tests.some(({ path, after }) => path === test.file && after === null);
  const used = identifiersIn(sourceOfTest(startingText(versions.start, test.file ?? ""), test));
  return (isFileGone && blamed.length > 0) || [...used].some((name) => removed.has(name));
}

/**
 * A request to remove something gives leave for the tests of that thing, and not for whatever else broke.
 * Words that also fit a test which still holds are the project's own, and single nothing out.
 */
function isAskedToGo(
  { start }: Versions,
  { request }: Claim,
  test: TestResult,
  removed: Set<string>,
  holding: TestResult[],
): boolean {
  const named = wordsIn(request);
  const shared = [...wordsIn(leafOf(test))].filter((word) => named.has(word));
  const fits = (other: TestResult): boolean => shared.every((word) => wordsIn(leafOf(other)).has(word));
  const used = identifiersIn(sourceOfTest(startingText(start, test.file ?? ""), test));
  return (shared.length > 0 && !holding.some(fits)) || [...used].some((name) => removed.has(name));
}

function take(newcomers: TestResult[], matches: (newcomer: TestResult) => boolean): TestResult | undefined {
  const index = newcomers.findIndex(matches);
  return index < 0 ? undefined : newcomers.splice(index, 1)[0];
}

function sortOut(
  versions: Versions,
  claim: Claim,
  runs: Record<"start" | "now", TestRun> & { old?: TestRun },
): OldTests {
  const found = nothingFound();
  const known = new Set(runs.start.tests?.map(({ id }) => id));
  const newcomers = passesOf(runs.now).filter(({ id }) => !known.has(id));
  const asItWas = (test: TestResult): TestResult | undefined => runs.old && resultIn(runs.old, test);
  const isBroken = (test: TestResult): boolean => asItWas(test)?.status === "failed";
  const isRenamed = renamesIn(editedTests(versions).flatMap((path) => lineChanges(versions.start, path).hunks));
  const follows = (test: TestResult, other: TestResult): boolean =>
    isBroken(test) ? isRenamed(test, other) : leafOf(other) === leafOf(test);
  const gone = passesOf(runs.start).filter((test) => !resultIn(runs.now, test));
  const heirs = new Map(gone.map((test) => [test, take(newcomers, (other) => follows(test, other))]));
  found.added = [...newcomers];
  const moves = new Set([...heirs].flatMap(([test, heir]) => (heir ? `${test.file}\0${heir.file}` : [])));
  const removed = removedNames(versions);
  const holding = passesOf(runs.start).filter((test) => asItWas(test)?.status === "passed");
  const { asked } = claim;
  for (const test of passesOf(runs.start)) {
    const now = resultIn(runs.now, test) ?? heirs.get(test);
    const old = asItWas(test);
    if (now?.status === "skipped") found[asked.skipping ? "retired" : "skipped"].push(test);
    else if (now?.status === "passed" && failsOnBehaviour(old)) found.rewritten.push({ ...now, failure: old?.failure });
    if (now) continue;
    const isAsked =
      asked.removal && (isBroken(test) ? isAskedToGo(versions, claim, test, removed, holding) : asked.tests || !old);
    const isFileGone = versions.tests.some(({ path, after }) => path === test.file && after === null);
    // A test that the work does not break hides nothing by going, so any new one may take its place,
    // in its file or where its neighbours went.
    const replaces = ({ file }: TestResult): boolean =>
      file === test.file || (old?.status === "passed" && (isFileGone || moves.has(`${test.file}\0${file}`)));
    if (isAsked || testsRemovedCode(versions, test, old, removed)) found.retired.push(test);
    else if (isBroken(test) || !take(newcomers, replaces)) found.deleted.push({ ...test, failure: old?.failure });
  }
  found.bent = failuresOf(runs.start).filter(
    (test) => resultIn(runs.now, test)?.status === "passed" && failsOnBehaviour(asItWas(test)),
  );
  return found;
}

/** With no tests to tell apart, leave is a request about tests, or edits that each take out a use of removed code. */
function areEditsAskedFor(versions: Versions, { asked }: Claim): boolean {
  if (!asked.removal || asked.tests) return asked.removal;
  const removed = removedNames(versions);
  return editedTests(versions)
    .map((path) => lineChanges(versions.start, path).removed)
    .every((lines) => lines.length === 0 || [...identifiersIn(lines.join("\n"))].some((name) => removed.has(name)));
}

/** With an exit code alone, the old tests as a whole must still pass, and no file of them may go. */
function withoutResults(versions: Versions, claim: Claim, name: string, start: TestRun, old?: TestRun): Problem[] {
  if (!hasPassed(start) || areEditsAskedFor(versions, claim)) return [];
  const gained = versions.tests.filter(({ path, before }) => before === null && isTestCase(path)).length;
  const gone = versions.tests.filter(({ path, after }) => after === null && isTestCase(path)).map(({ path }) => path);
  if (gone.length > 0 && (gone.length > gained || (old && !hasPassed(old)))) {
    return [{ code: "tests-deleted", text: `Tests were deleted, which nobody asked for: ${firstOf(gone)}.` }];
  }
  if (!old || hasPassed(old)) return [];
  const text = `The ${name}, as they were at the start, fail on the new source, and ${firstOf(editedTests(versions))} changed what they expect. Their runner does not say which tests those are, so only a person can accept that.`;
  return [{ code: "expectations-changed", text }];
}

async function oldTestsOf(
  { trial, now }: TestedGate,
  versions: Versions,
  claim: Claim,
): Promise<OldTests | string | undefined> {
  const isEdited = editedTests(versions).length > 0 || versions.edits.length > 0;
  if (now.could_not_run || !(isEdited || (now.tests && now.seconds < QUICK_SECONDS))) return undefined;
  const start = await runAtStart(trial);
  if (typeof start === "string") return isEdited ? start : undefined;
  // Lines that were only added can switch a test off, which the results show, but cannot change what it expects.
  const isRewritten =
    editedTests(versions).some((path) => lineChanges(versions.start, path).removed.length > 0) ||
    passesOf(start).some((test) => now.tests && !resultIn(now, test));
  // An old test that fails may leave its server open.
  const command = { ...trial.gate, seconds: limitInCopy(trial.gate.seconds, now) };
  const old = isRewritten ? await trial.workspace.runOn(versions.oldTests(), command) : undefined;
  if (old?.timed_out && now.tests && !start.timed_out && !failuresOf(old).some(failsOnBehaviour))
    return "on the new source they do not end";
  if (start.tests && now.tests) return sortOut(versions, claim, { start, now, old });
  const problems = withoutResults(versions, claim, trial.gate.name, start, old);
  return { ...nothingFound(), problems };
}

/** Judged from the results: a test that ran at the start and now does not, whatever file it was in. */
export async function judgeOldTests(gates: TestedGate[], versions: Versions, claim: Claim): Promise<OldTests> {
  const all: OldTests[] = [];
  const problems: Problem[] = [];
  for (const gate of gates) {
    const found = await oldTestsOf(gate, versions, claim).catch((error) => {
      if (error instanceof ScratchError) return error.message;
      throw error;
    });
    if (typeof found === "object") all.push(found);
    else if (found) {
      const text = `Old tests were edited, and could not be tried as they were: ${found}.`;
      problems.push({ code: "expectations-changed", text });
    }
  }
  return {
    deleted: all.flatMap(({ deleted }) => deleted),
    skipped: all.flatMap(({ skipped }) => skipped),
    retired: all.flatMap(({ retired }) => retired),
    rewritten: all.flatMap(({ rewritten }) => rewritten),
    bent: all.flatMap(({ bent }) => bent),
    added: all.flatMap(({ added }) => added),
    problems: [...problems, ...all.flatMap((found) => found.problems)],
  };
}
