import * as z from "zod";
import { requireProgram } from "../../resolvers/commands/command-line.js";
import { StillRunning } from "../../resolvers/commands/job.js";
import { digest } from "../../resolvers/tree/worktree.js";
import { clip } from "../../skills/wording.js";
import type { Slot } from "../memory.js";
import type { ChangedFile, CommandOutcome, Step, StepContext, StepEvent, StepResult, WorkContext } from "../step.js";
import { workData } from "../work-input.js";
import { withStatus } from "./proof/changed-files.js";
import { inWorkspace, workspaceOf } from "./run-workspace.js";
import { askToResume } from "./submissions.js";

const LONGEST_TEXT = 20_000;

/** By step: the text with which it last passed. */
export const stepTextsSlot: Slot<Record<string, string>> = {
  key: "step_texts",
  schema: z.record(z.string(), z.string()),
};

/** The event whose command is still running, which `resume` gives to the step again. */
const unfinishedSlot: Slot<{ step: string; event: StepEvent }> = {
  key: "unfinished_event",
  schema: z.object({ step: z.string(), event: z.custom<StepEvent>((event) => typeof event === "object") }),
};

function changedFiles(context: StepContext): ChangedFile[] | null {
  const { start, state } = workspaceOf(context);
  if (!start) return null;
  return state.changes.map(withStatus);
}

function keepText({ memory }: StepContext, id: string, result: StepResult | undefined): void {
  const { [id]: earlier, ...others } = memory.get(stepTextsSlot) ?? {};
  const text = result?.text && "outcome" in result && !("halt" in result) ? result.text : undefined;
  if (typeof text === "string") memory.set(stepTextsSlot, { ...others, [id]: clip(text, LONGEST_TEXT) });
  else if (earlier) memory.set(stepTextsSlot, others);
}

/** Runs a step of a program's, a project's or a directive set's own. */
export async function runAddedStep(step: Step<WorkContext>, context: StepContext): Promise<StepResult> {
  const { memory, run } = context;
  const unfinished = memory.get(unfinishedSlot);
  const isRepeat = context.event.type === "resume" && unfinished?.step === step.id;
  const event = isRepeat ? unfinished.event : context.event;
  const jobs = `step-${digest(step.id)}`;
  let commands = 0;
  let isWaiting = false;
  const runCommand: WorkContext["runCommand"] = async (argv, options = {}): Promise<CommandOutcome> => {
    const { cwd = ".", seconds = run.settings.check_timeout } = options;
    const command = { argv: requireProgram(argv, `the command of step "${step.id}"`), cwd, seconds };
    const attempt = ++commands;
    try {
      const ran = await inWorkspace(context, (workspace) => workspace.run(command, { attempt }), jobs);
      return { exit: ran.exit, output: ran.output || (ran.could_not_run ?? ""), timed_out: Boolean(ran.timed_out) };
    } catch (error) {
      isWaiting ||= error instanceof StillRunning;
      throw error;
    }
  };
  const own = { event, data: workData(run), changedFiles: () => changedFiles(context), runCommand };
  // Copied as descriptors, since reading `model` makes one.
  const given: WorkContext = Object.assign(
    Object.defineProperties({} as StepContext, Object.getOwnPropertyDescriptors(context)),
    own,
  );
  try {
    const result = await step.run(given);
    if (!isWaiting) {
      memory.delete(unfinishedSlot);
      keepText(context, step.id, result);
      return result;
    }
  } catch (error) {
    if (!isWaiting) throw error;
  } finally {
    if (commands > 0 && !isWaiting) workspaceOf(context, jobs).forget();
  }
  // Whatever the step made of the interruption, it has yet to see the result.
  memory.set(unfinishedSlot, { step: step.id, event });
  return askToResume(context, `A command of the ${step.id} step is`);
}
