import { join } from "node:path";
import { diagnosticsOf } from "../../../resolvers/gates/diagnostics.js";
import type { Gate } from "../../../resolvers/gates/gate.js";
import type { TestResult, TestRun } from "../../../resolvers/runners/results.js";
import { ScratchError } from "../../../resolvers/tree/scratch-copy.js";
import { quote } from "../../../skills/wording.js";
import { type GateResult, SET_GATES } from "./suite.js";
import {
  errorLine,
  failsAlike,
  failsAtSamePlace,
  failureDetails,
  failuresOf,
  hasPassed,
  keptOutput,
  resultIn,
} from "./test-runs.js";
import type { Versions } from "./versions.js";
import type { RunOptions, TimedCommand, Workspace } from "./workspace.js";

export interface Finding extends Partial<GateResult> {
  status: GateResult["status"];
  /** Tests that prove nothing, by id. */
  unsteady?: string[];
}

/** One gate, and the ways to run it on the work and on the start. */
export interface GateTrial {
  workspace: Workspace;
  versions: Versions | undefined;
  gate: Gate & TimedCommand;
  run(options?: RunOptions): Promise<TestRun>;
}

const namesOf = (tests: TestResult[]): string[] => tests.map(({ name }) => name);

/** The gate on the starting tree, or why that cannot be had. */
export async function runAtStart({ versions, gate }: GateTrial): Promise<TestRun | string> {
  if (!versions) return "without git there is no starting tree";
  try {
    return await versions.runAtStart(gate);
  } catch (error) {
    if (error instanceof ScratchError) return error.message;
    throw error;
  }
}

async function judgeUnrun(trial: GateTrial, now: TestRun, why: string): Promise<Finding> {
  const before = await runAtStart(trial);
  const output = keptOutput(now);
  if (typeof before !== "string" && !before.could_not_run) {
    return { status: "failed", note: `${why}, unlike at the start`, output };
  }
  return now.tests?.length === 0 && trial.gate.kind === "tests"
    ? { status: "none" }
    : { status: "could-not-run", note: why, output };
}

/** A test that passes alone may have been broken by what runs before it, so only the whole gate can clear it. */
async function flakyAmong({ run }: GateTrial, failures: TestResult[]): Promise<TestResult[]> {
  const passingIn = (again: TestRun): TestResult[] =>
    failures.filter((test) => again.tests?.some(({ id, status }) => id === test.id && status === "passed"));
  if (failures.length === 0 || passingIn(await run({ only: failures })).length === 0) return [];
  return passingIn(await run({ attempt: 2 }));
}

/** A copy that fails a test in words of its own is believed only if it repeats the present failure exactly. */
async function failingAsBefore(trial: GateTrial, failures: TestResult[], before: TestRun): Promise<TestResult[]> {
  const { workspace, versions, gate } = trial;
  const alike = failures.filter((test) => failsAlike(test, resultIn(before, test)));
  const near = failures.filter((test) => !alike.includes(test) && failsAtSamePlace(test, resultIn(before, test)));
  if (!versions || near.length === 0) return alike;
  const control = await workspace.runOn(versions.present(), gate, { only: near });
  return [...alike, ...near.filter((test) => failsAlike(test, resultIn(control, test)))];
}

async function judgeResults(trial: GateTrial, now: TestRun): Promise<Finding> {
  const failures = failuresOf(now);
  const before = await runAtStart(trial);
  const doubt = typeof before === "string" ? before : trial.versions?.doubt();
  const alike = typeof before === "string" ? [] : await failingAsBefore(trial, failures, before);
  const known = new Set(doubt ? [] : alike);
  const suspects = failures.filter((test) => !known.has(test));
  const flaky = await flakyAmong(trial, suspects);
  const fresh = suspects.filter((test) => !flaky.includes(test));
  const found = {
    known_failures: namesOf([...known]),
    flaky: namesOf(flaky),
    unsteady: flaky.map(({ id }) => id),
  };
  if (fresh.length > 0) {
    const mayBeOld = doubt && (typeof before === "string" || alike.length > 0);
    const note = mayBeOld ? `whether they failed at the start cannot be told: ${doubt}` : "";
    return { ...found, status: "failed", note, new_failures: namesOf(fresh), output: failureDetails(fresh) };
  }
  if (now.tests?.every(({ status, failure }) => status === "skipped" || failure?.kind === "load")) {
    const note = `no test loads, nor did at the start; mend that, or ${SET_GATES}`;
    return { status: "could-not-run", note, output: failureDetails(failures) };
  }
  const last = flaky.length > 0 ? await trial.run({ attempt: 2 }) : now;
  if (!last.incomplete) return { ...found, status: known.size > 0 ? "already-failing" : "passed" };
  const note = "it stops at a failure before all its tests have run; set `work.gates` to a command that goes on";
  return { ...found, status: "could-not-run", note, output: keptOutput(last) };
}

/** An exit code alone can excuse no failure of the tests. */
async function judgeExitCode(trial: GateTrial, now: TestRun): Promise<Finding> {
  const before = await runAtStart(trial);
  const output = keptOutput(now);
  if (hasPassed(await trial.run({ attempt: 2 }))) return { status: "passed", flaky: [trial.gate.name] };
  if (typeof before === "string" || hasPassed(before) || trial.versions?.doubt()) return { status: "failed", output };
  const error = errorLine(now);
  const note =
    `it fails${error ? ` with ${quote(error, 120)}` : ""}, also on a copy of the start, and names no test, so new failures cannot be told from old; ` +
    `mend it, or ${SET_GATES}`;
  return { status: "could-not-run", note, output };
}

/** A linter, a type check or a build. A copy can be red for its own reasons, so the start must show the same faults. */
async function judgeDiagnostics(trial: GateTrial, now: TestRun): Promise<Finding> {
  const { workspace, versions, gate } = trial;
  const before = await runAtStart(trial);
  const found = diagnosticsOf(now.output, join(workspace.options.root, gate.cwd));
  const failed: Finding = { status: "failed", output: keptOutput(now) };
  if (typeof before === "string")
    return { ...failed, note: `whether it failed at the start cannot be told: ${before}` };
  if (hasPassed(before) || (before.could_not_run && gate.kind !== "build")) return failed;
  const old = new Set(
    diagnosticsOf(before.output, join(workspace.copy(versions?.starting().copy).root, gate.cwd)).map(({ key }) => key),
  );
  const fresh = found.filter(({ key }) => !old.has(key)).map(({ text }) => text);
  if (found.length > 0 && fresh.length === found.length) return failed;
  // New packages change what types and builds find, but seldom what a linter does.
  const doubt = gate.kind === "lint" ? undefined : versions?.doubt();
  if (doubt) return { ...failed, note: `whether it failed at the start cannot be told: ${doubt}` };
  return { status: "already-failing", new_failures: fresh };
}

export async function judgeGate(trial: GateTrial): Promise<Finding> {
  const now = await trial.run();
  if (hasPassed(now)) return { status: "passed" };
  if (now.timed_out) return { status: "failed", note: now.could_not_run, timed_out: true, output: keptOutput(now) };
  if (now.could_not_run) return judgeUnrun(trial, now, now.could_not_run);
  if (trial.gate.kind !== "tests") return judgeDiagnostics(trial, now);
  return failuresOf(now).length > 0 ? judgeResults(trial, now) : judgeExitCode(trial, now);
}
