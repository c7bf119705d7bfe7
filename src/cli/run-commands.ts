import { type Command, Option } from "commander";
import { InputError } from "../../resolvers/input-error.js";
import { REFINERS, type Refiner } from "../../skills/mode.js";
import type { RunSummary, RunView } from "../engine/run-view.js";
import { cliEngine, cliSession } from "./cli-session.js";
import { type JsonFlag, printResult, printWarning } from "./output.js";
import { driveAndShow, type RunFlags, textOf } from "./show-run.js";
import { readText, type TextFlags, takesText } from "./text-input.js";

/** A subcommand that acts on one run. */
export function runCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .option("--run <id>", "the run; by default this conversation's, else the only open one, else the latest")
    .option("--json", "print the result as JSON");
}

const STANDING: Record<RunView["status"], string> = {
  running: "unfinished",
  awaiting_agent: "waiting for the agent",
  halted: "waiting for the user",
  done: "finished",
  abandoned: "abandoned",
};

function standing({ status, step, outcomes }: Pick<RunView, "status" | "step" | "outcomes">): string {
  return `${STANDING[status]} at ${step}${outcomes[step] ? ` (${outcomes[step]})` : ""}`;
}

function listedState(run: Exclude<RunSummary, { error: string }>): string {
  if (run.verified) return "verified";
  return run.status === "done" && run.outcomes.report ? "finished, not verified" : standing(run);
}

function listText(runs: RunSummary[]): string {
  const rows = runs.map((run) => ("error" in run ? [run.run, "damaged", ""] : [run.run, listedState(run), run.title]));
  const width = rows.reduce((widest, [, state = ""]) => Math.max(widest, state.length), 0);
  const lines = rows.map(([id, state = "", title]) => `${id}  ${state.padEnd(width)}  ${title}`.trimEnd());
  return lines.join("\n") || "There are no runs here.";
}

function readSubmission({ file }: TextFlags): Promise<string> {
  if (file === undefined && process.stdin.isTTY) {
    throw new InputError("usage", "the submission is missing: pipe it in as YAML or JSON, or give --file");
  }
  return readText([], file === undefined ? { stdin: true } : { file }, "the submission");
}

export function addRunCommands(program: Command): void {
  takesText(runCommand(program, "answer", "reply to a halt, with an option's number or with text"), "answer")
    .option("--halt <id>", "the halt that was shown; a choice is refused if it has changed since")
    .action(async (words: string[], flags: RunFlags & TextFlags) => {
      await driveAndShow(flags, async (engine) => engine.answer(await readText(words, flags, "the answer"), flags));
    });

  takesText(runCommand(program, "amend", "change a run's request, open or finished, in the user's words"), "change")
    .addOption(new Option("--refiner <who>", "who reads the change").choices(REFINERS))
    .action(async (words: string[], flags: RunFlags & TextFlags & { refiner?: Refiner }) => {
      await driveAndShow(flags, async (engine) => engine.amend(await readText(words, flags, "the change"), flags));
    });

  runCommand(program, "submit", "hand in what a step asked the agent for, as YAML or JSON")
    .option("--file <path>", "read the submission from a file")
    .option("--stdin", "read the submission from standard input, which is the default")
    .action(async (flags: RunFlags & TextFlags) => {
      await driveAndShow(flags, async (engine) => engine.submit(await readSubmission(flags), flags));
    });

  runCommand(program, "status", "show where a run stands").action(async (flags: RunFlags) => {
    const session = cliSession();
    const view = await cliEngine(session).status(flags);
    const text = view.status === "abandoned" ? "" : textOf(session, view);
    printResult(flags, view, `Run ${view.run}: ${standing(view)}\n\n${text}`);
  });

  program
    .command("list")
    .description("list the runs of this worktree, the latest first")
    .option("--json", "print the list as JSON")
    .action(async (flags: JsonFlag) => {
      const runs = await cliEngine().list();
      for (const run of runs) if ("error" in run) printWarning(run.error);
      printResult(flags, runs, listText(runs));
    });

  runCommand(program, "resume", "pick a run up where it stands, or verify a finished one again").action(
    async (flags: RunFlags) => {
      await driveAndShow(flags, (engine) => engine.resume(flags));
    },
  );

  runCommand(program, "abandon", "end a run for good").action(async (flags: RunFlags) => {
    await driveAndShow(flags, (engine) => engine.abandon(flags));
  });
}
