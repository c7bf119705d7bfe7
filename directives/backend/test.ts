import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { StillRunning } from "../../resolvers/commands/job.js";
import { InputError } from "../../resolvers/input-error.js";
import { isInside } from "../../resolvers/project-root.js";
import { findTestCommand, narrowed, type TestCommand } from "../../resolvers/testing/test-command.js";
import { isDocument } from "../../resolvers/testing/test-files.js";
import type { Slot } from "../memory.js";
import type { StepContext, StepEvent, StepResult } from "../step.js";
import { feedbackText, type Offer, readDecision, waives } from "./decisions.js";
import { runSuite, SUITE_JOB, type Suite, suiteSchema, suiteSlot, unaskedEdits } from "./evidence/suite.js";
import { Workbench } from "./evidence/workbench.js";
import { MOST_REPAIRS, noteProgress, progressOf, sendBack } from "./progress.js";
import { codeBlock } from "./report/markdown.js";
import { startOf } from "./start.js";
import { askForRepair, askToResume, paragraphs, takeSummary } from "./submissions.js";
import { taskOf } from "./task.js";

const choiceSchema = z.object({ skip: z.boolean(), only: z.array(z.string()) });
/** The user's word on a slow suite, which holds for the rest of the run. */
const choiceSlot: Slot<z.infer<typeof choiceSchema>> = { key: "suite_choice", schema: choiceSchema };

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

function failureLines({ command, note, new_failures, known_failures }: Suite): string[] {
  return [
    `\`${command}\` fails${note && ` (${note})`}.`,
    ...new_failures.slice(0, 10).map((name) => `- ${name}`),
    ...(known_failures.length > 0 ? [`${known_failures.length} more failed at the start too, and do not count.`] : []),
  ];
}

function afterFailure(bench: Workbench, suite: Suite): StepResult {
  const { context } = bench;
  const repairs = progressOf(context).test_repairs;
  const lines = [...failureLines(suite), ...unaskedEdits(bench).map(({ what }) => `${what}.`)].join("\n");
  // A suite that is merely slow would cost its whole time limit in each round.
  const rounds = suite.timed_out ? 1 : MOST_REPAIRS;
  if (repairs >= rounds) {
    return halt(
      "tests-failing",
      `${lines}\nThe agent has not mended it in ${repairs} ${repairs === 1 ? "round" : "rounds"}. What now? ${NARROWING}`,
      AFTER_FAILURE,
    );
  }
  const request = `Mend the cause, without weakening the tests (repair ${repairs + 1} of ${rounds}).`;
  return askForRepair(context, paragraphs(lines, suite.output && codeBlock(suite.output), request));
}

function conclude(bench: Workbench, suite: Suite): StepResult {
  bench.context.memory.set(suiteSlot, suite);
  bench.forget(SUITE_JOB);
  if (suite.status === "failed" && !suite.accepted) return afterFailure(bench, suite);
  if (suite.status === "none" || suite.status === "not-needed") return { skip: true };
  const ran = suite.status === "passed" || suite.status === "already-failing";
  return ran ? { outcome: "SUCCESS" } : { outcome: "PARTIAL", proceed: true };
}

/** A project that had no tests at the start may have some now. */
function testCommand(context: StepContext): TestCommand | undefined {
  return startOf(context).test_command ?? findTestCommand(context.project, context.env, undefined);
}

async function test(bench: Workbench): Promise<StepResult> {
  const { context, start, state } = bench;
  const without = (status: Suite["status"]): StepResult =>
    conclude(bench, suiteSchema.parse({ status, tree: state.id }));
  const onlyNotes = taskOf(context).yields === "findings" && state.changes.every(({ path }) => isDocument(path));
  if (onlyNotes || (start && state.changes.length === 0)) return without("not-needed");
  const command = testCommand(context);
  if (!command) return without("none");
  const { skip, only = [] } = context.memory.get(choiceSlot) ?? {};
  if (skip) return without("skipped");
  try {
    const suite = await runSuite(bench, only.length > 0 ? narrowed(command, only) : command);
    return conclude(bench, { ...suite, narrowed_to: only });
  } catch (error) {
    if (!(error instanceof StillRunning)) throw error;
    const answer = context.command("answer");
    const more = `The user, and only the user, may cut this short: \`${answer} skip\`, or \`${answer} only <paths>\`.`;
    return askToResume(context, "The tests are", more);
  }
}

/** Paths alone, and so no way for a command to get in past the host's permission prompt. */
function requirePaths(context: StepContext, paths: string[]): string[] {
  const folder = join(context.project.root, testCommand(context)?.cwd ?? "");
  const wrong = paths.find(
    (path) => /^[-/]/.test(path) || !isInside(folder, join(folder, path)) || !existsSync(join(folder, path)),
  );
  if (wrong !== undefined)
    throw new InputError("usage", `cannot narrow the tests to ${wrong}: there is no such path in ${folder}`);
  return paths;
}

function answer(bench: Workbench, event: Extract<StepEvent, { type: "answer" }>): StepResult | Promise<StepResult> {
  const { context } = bench;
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
      bench.forget(SUITE_JOB);
      return sendBack(context, feedbackText(failed ? [failureLines(failed).join(" ")] : [], decision.feedback));
    case "skip":
    case "only":
      memory.set(choiceSlot, {
        skip: decision.type === "skip",
        only: "paths" in decision ? requirePaths(context, decision.paths) : [],
      });
      bench.forget(SUITE_JOB);
      return test(bench);
    default:
      if (failed?.tree !== bench.state.id) return test(bench);
      return conclude(bench, { ...failed, accepted: decision.type === "accept" });
  }
}

export function runTest(context: StepContext): StepResult | Promise<StepResult> {
  const { event, memory, run } = context;
  const bench = new Workbench(context);
  if (event.type === "answer") return answer(bench, event);
  if (event.type === "resume" && run.halt?.code === "tests-running") return { outcome: "PARTIAL", halt: run.halt };
  const last = memory.get(suiteSlot);
  if (event.type === "submit") {
    takeSummary(context, event.submission);
    if (last?.status === "failed") noteProgress(context, { test_repairs: progressOf(context).test_repairs + 1 });
  }
  // What lies outside git, such as an install, may have mended a failure, so that is run again on request.
  const isSettled = last?.accepted || (last?.status !== "failed" && last?.status !== "could-not-run");
  const stands = event.type === "resume" ? last?.status === "failed" : isSettled && bench.start;
  if (stands && last?.tree === bench.state.id) return conclude(bench, last);
  memory.delete(suiteSlot);
  return test(bench);
}
