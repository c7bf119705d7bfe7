import { commandLine } from "../../../resolvers/commands/command-line.js";
import type { GateEdit } from "../../../resolvers/gates/gate-edits.js";
import { gatesFor } from "../../../resolvers/gates/gates-for.js";
import type { TestRun } from "../../../resolvers/runners/results.js";
import { isCode, isDocument, nameOf } from "../../../resolvers/runners/test-files.js";
import { ScratchError } from "../../../resolvers/tree/scratch-copy.js";
import { maskSecrets } from "../../../skills/secrets.js";
import { listed } from "../../../skills/wording.js";
import type { Claim } from "./claim.js";
import { type Finding, type GateTrial, judgeGate, runAtStart } from "./judge-gate.js";
import { emptySuite, type GateResult, gateResultSchema, type Suite, suiteOf } from "./suite.js";
import { passesOf } from "./test-runs.js";
import { Versions } from "./versions.js";
import type { RunOptions, Workspace } from "./workspace.js";

/** A gate of tests, as it ran on the present tree. */
export interface TestedGate {
  trial: GateTrial;
  now: TestRun;
  /** The ids of its flaky tests. */
  unsteady: string[];
  /** The names of all those that failed at the start too. The report keeps only the first. */
  known: string[];
}

export interface GateRuns {
  suite: Suite;
  tested: TestedGate[];
  versions: Versions | undefined;
}

const MOST_FAILURES = 30;

/** The edits to the gates' own configuration that the user did not ask for. */
export function unaskedEdits(edits: GateEdit[], { asked, request }: Claim): GateEdit[] {
  return asked.testSetup ? [] : edits.filter(({ path, whole }) => !(whole && request.includes(nameOf(path))));
}

/** An edit to a gate's configuration must not help the code past it. */
async function judgeAsConfigured(trial: GateTrial, claim: Claim): Promise<Finding> {
  const { workspace, versions, gate } = trial;
  const finding = await judgeGate(trial);
  const edits = unaskedEdits(versions?.edits ?? [], claim).filter((edit) => [null, gate.name].includes(edit.gate));
  if (!versions || edits.length === 0 || gate.kind === "build" || finding.new_failures?.length) return finding;
  const run = (options?: RunOptions): Promise<TestRun> => workspace.runOn(versions.oldSetUp(edits), gate, options);
  const restored = await judgeGate({ ...trial, run });
  if (restored.status !== "failed") return finding;
  return {
    ...restored,
    note: `run with the configuration that ${listed(edits.map(({ path }) => path))} had at the start`,
  };
}

async function runGate(trial: GateTrial, claim: Claim): Promise<{ result: GateResult; tested: TestedGate }> {
  const { name, kind, argv, cwd } = trial.gate;
  const { unsteady = [], ...finding } = await judgeAsConfigured(trial, claim).catch((error): Finding => {
    if (error instanceof ScratchError) return { status: "could-not-run", note: error.message };
    throw error;
  });
  const now = await trial.run();
  const result = gateResultSchema.parse({
    ...finding,
    name,
    kind,
    command: `${cwd && `cd ${commandLine([cwd])} && `}${commandLine(argv)}`,
    passed: kind === "tests" && now.tests ? passesOf(now).length : null,
    new_failures: finding.new_failures?.slice(0, MOST_FAILURES),
    known_failures: finding.known_failures?.slice(0, MOST_FAILURES),
  });
  return { result: maskSecrets(result), tested: { trial, now, unsteady, known: finding.known_failures ?? [] } };
}

/** Only a run on the start can show it. Without one the gate stays, and says what it cannot tell. */
async function hasNeverWorked(trial: GateTrial): Promise<boolean> {
  if (passesOf(await trial.run()).length > 0) return false;
  const before = await runAtStart(trial);
  // Outside git nothing is verified anyway, and features that never built together must not block the run.
  return typeof before === "string" ? !trial.versions : passesOf(before).length === 0;
}

export function withoutGates(workspace: Workspace, claim: Claim, status: Suite["status"]): GateRuns {
  const { start, state } = workspace;
  return { suite: emptySuite(status, state.id), tested: [], versions: start && new Versions(workspace, start, claim) };
}

/** Runs the gates that the change calls for, and tells what it broke from what was broken. */
export async function runGates(workspace: Workspace, claim: Claim): Promise<GateRuns> {
  const { start, state } = workspace;
  const paths = state.changes.map(({ path }) => path);
  const onlyNotes = claim.yields === "findings" && paths.every(isDocument);
  const none = withoutGates(workspace, claim, "not-needed");
  if (onlyNotes || (start && paths.length === 0)) return none;
  const { versions } = none;
  const called = start ? gatesFor(claim.gates, paths) : claim.gates;
  if (called.length === 0 && claim.gates.length > 0 && !paths.some(isCode)) return none;
  const results: GateResult[] = [];
  const tested: TestedGate[] = [];
  for (const chosen of called) {
    const gate = { ...chosen, seconds: claim.seconds.gate };
    const trial: GateTrial = { workspace, versions, gate, run: (options) => workspace.run(gate, options) };
    if (gate.optional && (await hasNeverWorked(trial))) continue;
    const ran = await runGate(trial, claim);
    results.push(ran.result);
    if (gate.kind === "tests") tested.push(ran.tested);
    // The other gates would judge stale output.
    if (gate.kind === "build" && ran.result.status === "failed") break;
  }
  const suite = suiteOf(results, workspace.testedTree);
  const isUncovered =
    tested.length === 0 && suite.status === "none" && claim.gates.some(({ kind }) => kind === "tests");
  return {
    suite: isUncovered ? { ...suite, note: "the project's test commands cover other files" } : suite,
    tested,
    versions,
  };
}
