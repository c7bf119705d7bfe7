import { type Command, Option } from "commander";
import { MODES, type Mode, REFINERS, type Refiner } from "../../skills/mode.js";
import { cliEngine, cliSession } from "./cli-session.js";
import type { JsonFlag } from "./output.js";
import { showRun } from "./show-run.js";
import { readText, type TextFlags, takesText } from "./text-input.js";

interface WorkFlags extends TextFlags, JsonFlag {
  mode?: Mode;
  refiner?: Refiner;
}

export function addWorkCommand(program: Command): void {
  takesText(program.command("work"))
    .description("start a run: pass a clear prompt, halt on a doubtful one")
    .addOption(new Option("--mode <mode>", "how much the gate does").choices(MODES))
    .addOption(new Option("--refiner <refiner>", "who writes the reconstruction").choices(REFINERS))
    .option("--json", "print the run as JSON")
    .action(async (words: string[], flags: WorkFlags) => {
      const session = cliSession();
      await showRun(session, await cliEngine(session).work(await readText(words, flags), flags), flags);
    });
}
