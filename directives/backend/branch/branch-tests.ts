import { withPresentTests } from "../../../resolvers/runners/list.js";
import type { TestResult } from "../../../resolvers/runners/results.js";
import { isCode, isTestCase, isTestFile } from "../../../resolvers/runners/test-files.js";
import { lineChanges, presentText, startingText } from "../proof/changed-files.js";
import { type Comparison, compareWithStart } from "../proof/compare.js";
import { runAtStart } from "../proof/judge-gate.js";
import { limitInCopy, MOST_NARROWED } from "../proof/run-evidence.js";
import type { TestedGate } from "../proof/run-gates.js";
import { sourceOfTest } from "../proof/subjects.js";
import { passesOf, resultIn } from "../proof/test-runs.js";
import type { Versions } from "../proof/versions.js";

/** A test that passes, and that the branch wrote or made pass. */
export interface BranchTest {
  test: TestResult;
  /** `unchanged`: its own lines are as they were, though its data may not be. */
  change: "new" | "changed" | "unchanged";
  /** On the base's source. Absent when no source has changed. */
  before: Comparison["before"] | undefined;
}

export function steadyPasses({ now, unsteady }: TestedGate): TestResult[] {
  return passesOf(now).filter(({ id }) => !unsteady.includes(id));
}

/** The last test of a suite takes the suite's closing bracket with it, until another is added after it. */
function withoutClosers(source: string): string {
  return source
    .split(/\r?\n/)
    .filter((line) => /[^\s)\]};,]/.test(line))
    .join("\n");
}

/** Where tests share a file with the source, a change to that source is no change to them. */
function textsOf(start: Versions["start"], file: string): [old: string, now: string] {
  const [old, now] = [startingText(start, file), presentText(start, file)];
  return [old, (isTestFile(file) ? undefined : withPresentTests(file, old, now)) ?? now];
}

/** The results say which tests are new, and the diff which have changed. */
async function changesIn(gate: TestedGate, versions: Versions): Promise<Map<TestResult, "new" | "changed">> {
  const { start, tests, source } = versions;
  const changes = new Map([...tests, ...source].map((change) => [change.path, change]));
  const passes = steadyPasses(gate);
  const isAdded = ({ file }: TestResult): boolean => changes.get(file ?? "")?.before === null;
  const mayBeOld = (test: TestResult): boolean => test.file === null || (changes.has(test.file) && !isAdded(test));
  const isEdited = passes.some(mayBeOld) || tests.some(({ path }) => !passes.some(({ file }) => file === path));
  const atStart = isEdited ? await runAtStart(gate.trial) : undefined;
  const known = typeof atStart === "object" && atStart.tests?.length ? atStart : undefined;
  const texts = new Map<string, string[]>();
  const hasChanged = (test: TestResult, file: string): boolean => {
    if (!texts.has(file)) texts.set(file, textsOf(start, file));
    const [old = "", now = ""] = texts.get(file) ?? [];
    const own = sourceOfTest(now, test);
    // Where its own lines cannot be found, as for a doctest, a change to its file says nothing of it.
    return own !== now && withoutClosers(own) !== withoutClosers(sourceOfTest(old, test));
  };
  // Where the results give no file, as plain TAP does not, any edited one may hold the test.
  const filesOf = ({ file }: TestResult): string[] => (file ? [file] : tests.map(({ path }) => path).filter(isCode));
  const found = new Map<TestResult, "new" | "changed">();
  for (const test of passes) {
    if (isAdded(test) || (known && !resultIn(known, test))) found.set(test, "new");
    else if (filesOf(test).some((file) => changes.has(file) && hasChanged(test, file))) found.set(test, "changed");
  }
  return found;
}

async function outcomesOf(
  { trial, now }: TestedGate,
  versions: Versions,
  tests: TestResult[],
  narrows: boolean,
): Promise<Map<TestResult, Comparison["before"] | undefined>> {
  const before = versions.beforeChange();
  if (!before || tests.length === 0) return new Map();
  const exhibit = { command: { ...trial.gate, seconds: limitInCopy(trial.gate.seconds, now) }, tests, narrows };
  const parts = tests.map((test) => ({ ...exhibit, tests: [test] }));
  const found = await compareWithStart(trial.workspace, { before, present: versions.present() }, exhibit, parts);
  return new Map(tests.map((test, index) => [test, found[index]?.before]));
}

function onlyAddsTests(versions: Versions): boolean {
  const edited = versions.tests.filter(({ before }) => before !== null).map(({ path }) => path);
  const hasOnlyGrown = (path: string): boolean =>
    isTestCase(path) && lineChanges(versions.start, path).removed.length === 0;
  return edited.every(hasOnlyGrown) && versions.editedInlineTests().length === 0;
}

async function testsIn(gate: TestedGate, versions: Versions, changesCode: boolean): Promise<BranchTest[]> {
  const changes = await changesIn(gate, versions);
  const passes = steadyPasses(gate);
  const outcomes = changesCode
    ? await outcomesOf(gate, versions, [...changes.keys()], changes.size <= MOST_NARROWED)
    : new Map();
  // An old test can be the evidence too: one that was red, or whose snapshot or table has changed.
  const isAllSeen =
    [...outcomes.values()].some((before) => before === "failed" || before === "missing") && onlyAddsTests(versions);
  const others = passes.filter((test) => !changes.has(test));
  const rest = changesCode && !isAllSeen ? await outcomesOf(gate, versions, others, false) : undefined;
  // A file that does not load on the base takes its old tests with it, which shows nothing unless none is new.
  const telling = changes.size > 0 ? ["failed"] : ["failed", "missing"];
  return passes.flatMap((test): BranchTest[] => {
    const change = changes.get(test);
    if (change) return [{ test, change, before: outcomes.get(test) }];
    return telling.includes(rest?.get(test) ?? "") ? [{ test, change: "unchanged", before: rest?.get(test) }] : [];
  });
}

/** The new and changed tests, and any other that fails on the base's source. */
export async function findBranchTests(
  gates: TestedGate[],
  versions: Versions,
  changesCode: boolean,
): Promise<BranchTest[]> {
  const found: BranchTest[] = [];
  for (const gate of gates) found.push(...(await testsIn(gate, versions, changesCode)));
  return found;
}
