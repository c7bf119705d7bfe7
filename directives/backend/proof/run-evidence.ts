import { commandLine } from "../../../resolvers/commands/command-line.js";
import { failureKindOf } from "../../../resolvers/runners/failure-kinds.js";
import type { TestResult, TestRun } from "../../../resolvers/runners/results.js";
import { maskSecrets } from "../../../skills/secrets.js";
import { quote } from "../../../skills/wording.js";
import { checksNothing, readsGitState } from "./check-kinds.js";
import type { BoundCheck, Claim } from "./claim.js";
import { type Comparison, compareWithStart, type Exhibit } from "./compare.js";
import type { CriterionFinding, Evidence } from "./findings.js";
import { findNamed, type GateTest, inFileOf, nearestName, testsOf } from "./named-tests.js";
import type { ProbeTarget } from "./probe.js";
import type { GateRuns } from "./run-gates.js";
import { failureDetails, failureLine, failuresOf, hasPassed, keptOutput, passesOf } from "./test-runs.js";
import { measure } from "./timing.js";
import type { Versions } from "./versions.js";
import type { Workspace } from "./workspace.js";

/** Evidence for a criterion that passes now, with what it did on the starting source. */
export interface Compared {
  criterion: number;
  evidence: Omit<Evidence, "note">;
  exhibit: Exhibit;
  comparison: Comparison;
  check?: BoundCheck;
}

/** What the named tests or the checks came to. `settled` needs no look at the start. */
export interface EvidenceRuns {
  settled: [criterion: number, finding: CriterionFinding][];
  compared: Compared[];
  targets: ProbeTarget[];
}

/** More tests than these do not fit on a command line, so the whole gate is run. */
export const MOST_NARROWED = 200;
const NO_GIT: Comparison = { before: "unknown", why: "without git there is no starting source to try it on" };
export const NO_SOURCE_CHANGE: Comparison = { before: "passed" };

async function compare(
  workspace: Workspace,
  versions: Versions | undefined,
  { exhibit, parts }: ProbeTarget,
  check?: BoundCheck,
): Promise<Comparison[]> {
  const before = versions?.beforeChange(check);
  if (!versions || !before) return parts.map(() => (versions ? NO_SOURCE_CHANGE : NO_GIT));
  return compareWithStart(workspace, { before, present: versions.present() }, exhibit, parts);
}

/** A hang on the starting source is not worth the whole time limit. */
export function limitInCopy(limit: number, now: TestRun): number {
  return Math.min(limit, 60 + 20 * now.seconds);
}

function failureOf(run: TestRun): Pick<CriterionFinding, "status"> & { note: string } {
  if (run.could_not_run) return { status: "could-not-run", note: run.could_not_run };
  const failures = failuresOf(run);
  const kind = failures.every(({ failure }) => failure?.kind === "load") ? failureKindOf(run.output) : undefined;
  if (kind === "syntax") return { status: "could-not-run", note: "it, or code that it loads, has a syntax error" };
  if (kind === "missing-package") return { status: "could-not-run", note: "it needs a package that is not installed" };
  if (run.exit === 0) return { status: "failed", note: `it exits 0, but ${quote(failures[0]?.name ?? "")} fails` };
  return { status: "failed", note: run.exit === null ? "it is ended by a signal" : `it exits ${run.exit}` };
}

export async function runCheck(
  workspace: Workspace,
  claim: Claim,
  versions: Versions | undefined,
  check: BoundCheck,
): Promise<EvidenceRuns> {
  const { argv, cwd, criteria } = check;
  const now = await workspace.run({ argv, cwd, seconds: claim.seconds.check }, { attempt: check.attempt });
  const evidence = {
    kind: "check" as const,
    command: maskSecrets(commandLine(argv)),
    exit: now.exit,
    output: keptOutput(now),
  };
  const settle = (finding: CriterionFinding): EvidenceRuns => ({
    settled: criteria.map((criterion) => [criterion, finding]),
    compared: [],
    targets: [],
  });
  if (!hasPassed(now)) {
    const { status, note } = failureOf(now);
    return settle({ status, evidence: { ...evidence, note } });
  }
  if (checksNothing(argv)) {
    const note = "it would pass whatever the project holds";
    return settle({ status: "passing", shortcoming: "cannot-fail", evidence: { ...evidence, note } });
  }
  const command = { argv, cwd, seconds: limitInCopy(claim.seconds.check, now) };
  const before = check.faster && versions?.beforeChange(check);
  if (versions && before) {
    return settle(
      check.timed ?? (await measure(workspace, { before, present: versions.present() }, command, evidence)),
    );
  }
  const exhibit: Exhibit = { command, tests: now.tests?.length ? passesOf(now) : undefined, narrows: false };
  const target = { exhibit, parts: [exhibit] };
  const unknown: Comparison = { before: "unknown", why: "it reads git's state, which any edit changes" };
  const [comparison = unknown] = readsGitState(argv) ? [] : await compare(workspace, versions, target, check);
  return {
    settled: [],
    compared: criteria.map((criterion) => ({ criterion, evidence, exhibit, comparison, check })),
    targets: comparison.before === "unknown" ? [] : [target],
  };
}

function unusable(note: string, status: CriterionFinding["status"] = "unverified", output?: string): CriterionFinding {
  return {
    status,
    evidence: { kind: "test", note, output },
    ...(status === "unverified" && { shortcoming: "no-such-test" }),
  };
}

/** The tests that a name stands for, or why it gives no evidence. */
function resolveName(name: string, gates: GateRuns, changed: ReadonlySet<string>): GateTest[] | CriterionFinding {
  const all = testsOf(gates.tested);
  if (all.length === 0)
    return unusable(`no gate gave results by test, so ${quote(name)} cannot be found; bind a check`);
  const found = findNamed(all, name, changed);
  if (found.length === 0) {
    const unloaded = all.find(({ test }) => test.failure?.kind === "load" && changed.has(test.file ?? ""))?.test;
    const unrun = gates.suite.gates.find(({ kind, status }) => kind === "tests" && status === "could-not-run");
    const nearest = `the nearest is ${quote(nearestName(all, name, changed) ?? "")}`;
    const hint = unloaded
      ? `${quote(unloaded.name)} does not load: ${failureLine(unloaded)}`
      : `${nearest}${unrun ? `, but the gate ${quote(unrun.name)} gave no verdict: ${unrun.note}` : ""}`;
    return unusable(`no test that ran is named ${quote(name)}; ${hint}`);
  }
  const steady = found.filter(({ gate, test }) => !gate.unsteady.includes(test.id) && test.status !== "skipped");
  const failing = steady.map(({ test }) => test).filter(({ status }) => status === "failed");
  // A file may hold tests that were red before the work, beside the evidence.
  const blamed = failing.filter(
    (test) => steady.length === failing.length || !gates.tested.some(({ known }) => known.includes(test.name)),
  );
  if (blamed[0]) return unusable(`${quote(blamed[0].name)} fails`, "failed", failureDetails(blamed));
  const passing = steady.filter(({ test }) => test.status === "passed");
  return passing.length > 0 ? passing : unusable(`${quote(name)} is skipped or flaky, and proves nothing`);
}

export async function runNamedTests(workspace: Workspace, claim: Claim, gates: GateRuns): Promise<EvidenceRuns> {
  const runs: EvidenceRuns = { settled: [], compared: [], targets: [] };
  const changed = new Set(workspace.state.changes.map(({ path }) => path));
  const chosen = claim.named.flatMap(({ criterion, test, ids }) => {
    const known = new Set(ids);
    const found = ids
      ? testsOf(gates.tested).filter(({ test }) => known.has(test.id))
      : resolveName(test, gates, changed);
    if (Array.isArray(found))
      return [{ criterion, found: ids ? found : inFileOf(claim.criteria[criterion - 1]?.text ?? "", found) }];
    runs.settled.push([criterion, found]);
    return [];
  });
  for (const gate of gates.tested) {
    const command = { ...gate.trial.gate, seconds: limitInCopy(claim.seconds.gate, gate.now) };
    const exhibitOf = (tests: TestResult[]): Exhibit => {
      const distinct = [...new Set(tests)];
      return { command, tests: distinct, narrows: distinct.length <= MOST_NARROWED };
    };
    const own = [...new Set(chosen.map(({ criterion }) => criterion))].flatMap((criterion) => {
      const found = chosen.flatMap((entry) => (entry.criterion === criterion ? entry.found : []));
      const tests = found.flatMap((entry) => (entry.gate === gate ? [entry.test] : []));
      return tests.length > 0 ? { criterion, exhibit: exhibitOf(tests) } : [];
    });
    if (own.length === 0) continue;
    const parts = own.map(({ exhibit }) => exhibit);
    const target = { exhibit: exhibitOf(parts.flatMap(({ tests = [] }) => tests)), parts };
    const comparisons = await compare(workspace, gates.versions, target);
    runs.targets.push(target);
    runs.compared.push(
      ...own.map((entry, index) => ({
        ...entry,
        evidence: { kind: "test" as const },
        comparison: comparisons[index] ?? NO_GIT,
      })),
    );
  }
  return runs;
}
