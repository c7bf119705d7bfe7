import { type Command, Option } from "commander";
import { INPUT_LIMIT, readTextFile } from "../../resolvers/text.js";
import { REFINERS } from "../../skills/mode.js";
import type { StructureRequest } from "../structure/structure-prompt.js";
import { cliSession } from "./cli-session.js";
import { modeOption } from "./mode-option.js";
import { type JsonFlag, printResult } from "./output.js";
import { exitCodeOf, printContract, showRun } from "./show-run.js";
import { readText, type TextFlags, takesText } from "./text-input.js";

interface StructureFlags extends TextFlags, JsonFlag, Omit<StructureRequest, "terms"> {
  term?: string[];
  notes: boolean;
}

async function structure(words: string[], flags: StructureFlags): Promise<void> {
  const { startStructure, structureResult } = await import("../structure/structure-prompt.js");
  const hasText = words.length > 0 || flags.stdin || flags.file !== undefined;
  const text = hasText || flags.change === undefined ? await readText(words, flags) : undefined;
  const suite = flags.suite === undefined ? undefined : readTextFile(flags.suite, INPUT_LIMIT);
  const session = cliSession();
  const view = await startStructure(session, text, { ...flags, suite, terms: flags.term });
  const result = structureResult(view, false);
  if (flags.json) printResult(flags, result, "");
  else if (!flags.notes && result.status === "PASS") printContract(result.xml ?? "");
  else return showRun(session, view, flags);
  process.exitCode = exitCodeOf(view);
}

export function addStructureCommand(program: Command): void {
  takesText(program.command("structure"))
    .description("turn a prose prompt into an XML contract, or revise one")
    .addOption(
      new Option("--run-style <style>", "whether anybody is there to answer the agent").choices([
        "interactive",
        "autonomous",
      ]),
    )
    .option("--suite <path>", "the conventions of the suite that the prompt belongs to, or one of its prompts")
    .option("--term <term>", "a term to keep exactly; may be repeated", (term: string, terms: string[] = []) => [
      ...terms,
      term,
    ])
    .option("--change <request>", "what to change in the text, which is then an XML prompt")
    .addOption(modeOption("off echoes, and mini forces the light flow"))
    .addOption(new Option("--refiner <refiner>", "who does the passes").choices(REFINERS))
    .option("--no-notes", "print the XML alone")
    .option("--json", "print the result as JSON")
    .action(structure);
}
