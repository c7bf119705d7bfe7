import { type Command, Option } from "commander";
import { InputError } from "../../resolvers/input-error.js";
import { type Mode, REFINERS, type Refiner } from "../../skills/mode.js";
import type { Engine } from "../engine/engine.js";
import type { RunView } from "../engine/run-view.js";
import { modeOption } from "./mode-option.js";
import type { JsonFlag } from "./output.js";
import { driveAndShow } from "./show-run.js";
import { readText, type TextFlags, takesText } from "./text-input.js";

interface WorkFlags extends TextFlags, JsonFlag {
  mode?: Mode;
  refiner?: Refiner;
  ticket?: string;
}

async function start(engine: Engine, words: string[], flags: WorkFlags): Promise<RunView> {
  const { ticket, stdin, file } = flags;
  if (ticket === undefined) return engine.work(await readText(words, flags), flags);
  if (words.length > 0 || stdin || file !== undefined)
    throw new InputError("usage", "give a prompt or --ticket, not both");
  return engine.ticket(await readText([], ticket === "-" ? { stdin: true } : { file: ticket }, "the ticket"), flags);
}

export function addWorkCommand(program: Command): void {
  takesText(program.command("work"))
    .description("start a run: pass a clear prompt, halt on a doubtful one")
    .option("--ticket <path>", "start from a ticket in JSON, YAML or Markdown; - is standard input")
    .addOption(modeOption("how much the gate does"))
    .addOption(new Option("--refiner <refiner>", "who writes the reconstruction").choices(REFINERS))
    .option("--json", "print the run as JSON")
    .action((words: string[], flags: WorkFlags) => driveAndShow(flags, (engine) => start(engine, words, flags)));
}
