import { StillRunning } from "../../resolvers/commands/job.js";
import { InputError } from "../../resolvers/input-error.js";
import { counted } from "../../skills/wording.js";
import type { StepContext, StepEvent, StepResult } from "../step.js";
import { feedbackText, type Offer, readDecision, waives } from "./decisions.js";
import { advance, countsOf, MOST_REPAIRS, sendBack } from "./delivery-loop.js";
import type { Claim } from "./proof/claim.js";
import { type GateRuns, runGates, withoutGates } from "./proof/run-gates.js";
import type { Suite } from "./proof/suite.js";
import type { Workspace } from "./proof/workspace.js";
import { codeBlock } from "./report/markdown.js";
import { choiceSlot, claimOf, gatesOf, pathsWithin } from "./run-claim.js";
import { suiteSlot } from "./run-standing.js";
import { inWorkspace } from "./run-workspace.js";
import { askForRepair, askToResume, paragraphs, takeSummary } from "./submissions.js";

const ABANDON: Offer = ["Abandon", { type: "abandon" }];
const AFTER_FAILURE: Offer[] = [
  ["Let the agent try again", { type: "back", feedback: "" }],
  ["Go on with these failures, on the record", { type: "accept", criteria: [] }],
  ABANDON,
];
const WHILE_RUNNING: Offer[] = [
  ["Keep waiting", { type: "nothing" }],
  ["Skip the tests, on the record", { type: "skip" }],
  ABANDON,
];
const NARROWING = 'Reply "only <paths>" to run just those tests.';

function halt(code: string, question: string, offers: Offer[]): StepResult {
  return { outcome: "PARTIAL", halt: { code, question, options: offers.map(([label]) => label) } };
}

/** Format 1 stored the suite alone, with no gates. */
function failedGates(suite: Suite): Pick<Suite, "command" | "note" | "new_failures" | "output">[] {
  return suite.gates.length > 0 ? suite.gates.filter(({ status }) => status === "failed") : [suite];
}

function failureLines(suite: Suite): string[] {
  const old = suite.known_failures.length;
  return [
    ...failedGates(suite).flatMap(({ command, note, new_failures }) => [
      `\`${command}\` fails${note && ` (${note})`}.`,
      ...new_failures.slice(0, 10).map((name) => `- ${name}`),
    ]),
    ...(old > 0 ? [`Not counted, having failed at the start too: ${counted(old, "test")}.`] : []),
  ];
}

function afterFailure(context: StepContext, suite: Suite, isRepeat: boolean): StepResult {
  const lines = failureLines(suite).join("\n");
  // A suite that is merely slow would cost its whole time limit in each round.
  const rounds = suite.timed_out ? 1 : MOST_REPAIRS;
  const causes = suite.gates.filter(({ status }) => status === "failed").map(({ kind }) => `${kind}-failing`);
  const repairs = countsOf(context).test_repairs;
  if (advance(context, "testing", { type: "failed", causes, rounds, isRepeat }) === "halted") {
    const question = `${lines}\nThe agent has not mended it in ${counted(repairs, "round")}. What now? ${NARROWING}`;
    return halt("tests-failing", question, AFTER_FAILURE);
  }
  const outputs = failedGates(suite)
    .slice(0, 2)
    .map(({ output }) => output && codeBlock(output));
  const request = `Mend the cause, without weakening the tests (repair ${repairs + 1} of ${rounds}).`;
  return askForRepair(context, paragraphs(lines, ...outputs, request));
}

function conclude(context: StepContext, suite: Suite, isRepeat = false): StepResult {
  context.memory.set(suiteSlot, suite);
  if (suite.status === "failed" && !suite.accepted) return afterFailure(context, suite, isRepeat);
  advance(context, "testing", { type: "passed" });
  if (suite.status === "none" || suite.status === "not-needed") return { skip: true };
  const ran = suite.status === "passed" || suite.status === "already-failing";
  return ran ? { outcome: "SUCCESS" } : { outcome: "PARTIAL", proceed: true };
}

/** Once they have run on this tree, this only reads their results. */
export async function gateRunsOf({ memory }: StepContext, workspace: Workspace, claim: Claim): Promise<GateRuns> {
  return memory.get(choiceSlot)?.skip ? withoutGates(workspace, claim, "skipped") : runGates(workspace, claim);
}

async function test(context: StepContext, workspace: Workspace): Promise<StepResult> {
  const { suite } = await gateRunsOf(context, workspace, claimOf(context));
  if (suite.status === "failed") workspace.removeCopies();
  return conclude(context, { ...suite, narrowed_to: context.memory.get(choiceSlot)?.only ?? [] });
}

/** Paths alone, and so no way for a command to get in past the host's permission prompt. */
function requirePaths(context: StepContext, paths: string[]): string[] {
  const gates = gatesOf(context).filter(({ kind }) => kind === "tests");
  const wrong = paths.find((path) =>
    gates.every((gate) => pathsWithin(context.project.root, gate, [path]).length === 0),
  );
  if (wrong === undefined) return paths;
  throw new InputError("usage", `cannot narrow the tests to ${wrong}: the project has no such path`);
}

async function answer(
  context: StepContext,
  workspace: Workspace,
  event: Extract<StepEvent, { type: "answer" }>,
): Promise<StepResult> {
  const { memory, run } = context;
  const failed = run.halt?.code === "tests-failing" ? memory.get(suiteSlot) : undefined;
  const decision = readDecision(event, failed ? AFTER_FAILURE : WHILE_RUNNING);
  if (!run.halt && decision.type !== "skip" && decision.type !== "only") {
    throw new InputError(
      "wrong-state",
      `run ${run.id} asks the user nothing; its tests take only "skip" or "only <paths>"`,
    );
  }
  if (event.heard === null && waives(decision)) {
    return halt("tests-running", `The agent asks to cut the tests short. What now? ${NARROWING}`, WHILE_RUNNING);
  }
  switch (decision.type) {
    case "abandon":
      return { abandon: true };
    case "back":
      workspace.forget();
      return sendBack(context, feedbackText(failed ? [failureLines(failed).join(" ")] : [], decision.feedback));
    case "skip":
    case "only":
      memory.set(choiceSlot, {
        skip: decision.type === "skip",
        only: "paths" in decision ? requirePaths(context, decision.paths) : [],
      });
      memory.delete(suiteSlot);
      workspace.forget();
      return test(context, workspace);
    default:
      if (failed?.tree === workspace.state.id)
        return conclude(context, { ...failed, accepted: decision.type === "accept" }, true);
      return enter(context, workspace);
  }
}

/** What lies outside git, such as an install, may have mended a failure, so only a settled result stands. */
async function enter(context: StepContext, workspace: Workspace): Promise<StepResult> {
  const { event, memory } = context;
  const last = memory.get(suiteSlot);
  const isSettled = last?.accepted || (last?.status !== "failed" && last?.status !== "could-not-run");
  const stands = event.type === "resume" && last?.status === "failed" ? true : isSettled && workspace.start;
  if (stands && last?.tree === workspace.state.id) return conclude(context, last, true);
  if (last) workspace.forget();
  memory.delete(suiteSlot);
  return test(context, workspace);
}

export async function runTest(context: StepContext): Promise<StepResult> {
  const { event, memory, run } = context;
  if (event.type === "resume" && run.halt?.code === "tests-running") return { outcome: "PARTIAL", halt: run.halt };
  const work = async (workspace: Workspace): Promise<StepResult> => {
    if (event.type === "answer") return answer(context, workspace, event);
    if (event.type !== "submit") return enter(context, workspace);
    takeSummary(context, event.submission);
    if (memory.get(suiteSlot)?.status === "failed") {
      advance(context, run.halt ? "halted" : "repairing", { type: "submitted" });
      memory.delete(suiteSlot);
      workspace.forget();
    }
    // The submission is stored before anything runs, so that a kill loses nothing.
    return { back: "test" };
  };
  return inWorkspace(context, work).catch((error) => {
    if (!(error instanceof StillRunning)) throw error;
    const command = context.command("answer");
    const more = `The user, and only the user, may cut this short: \`${command} skip\`, or \`${command} only <paths>\`.`;
    return askToResume(context, "The tests are", more);
  });
}
