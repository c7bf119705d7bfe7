import { type Command, InvalidArgumentError, Option } from "commander";
import { findProjectRoot } from "../../resolvers/project-root.js";
import { classify } from "../../scoring/classification/classify.js";
import { FIRE_ON } from "../../skills/prompt-optimizer/tier0.js";
import { RepositoryLookup, scoreInRepository } from "../../skills/refine-prompt/repository-lookup.js";
import { lessBypassPrefix } from "../settings/schema.js";
import { HISTORY_HOSTS, TRIAGE_FORMATS } from "../triage/choices.js";
import { type JsonFlag, printResult, printWarning } from "./output.js";
import { projectSettings } from "./project-settings.js";
import { readText, type TextFlags, takesText } from "./text-input.js";
import { renderClassification, renderScore } from "./verdicts/render.js";
import type { TriageFlags } from "./verdicts/triage.js";

/** The commands that judge prompts and store nothing. */
export function addVerdictCommands(program: Command): void {
  takesText(program.command("score"))
    .description("say how clear a prompt is, and why")
    .option("--json", "print the confidence as JSON")
    .action(async (words: string[], flags: TextFlags & JsonFlag) => {
      const repository = new RepositoryLookup(findProjectRoot(process.cwd()), process.env, printWarning);
      const confidence = scoreInRepository(
        repository,
        lessBypassPrefix(await readText(words, flags), projectSettings().settings),
      );
      printResult(flags, confidence, renderScore(confidence));
    });

  takesText(program.command("classify"))
    .description("say what kind of work a prompt asks for, and whether it needs a plan")
    .option("--json", "print the classification as JSON")
    .action(async (words: string[], flags: TextFlags & JsonFlag) => {
      const { settings } = projectSettings();
      const classification = classify(lessBypassPrefix(await readText(words, flags), settings), settings.classifier);
      printResult(flags, classification, renderClassification(classification));
    });

  program
    .command("triage")
    .description("score and classify many prompts; measure accuracy when they carry labels")
    .argument("[file]", "JSON Lines, a JSON array such as `gh issue list --json` prints, CSV, or one prompt a line")
    .option("--stdin", "read the prompts from standard input")
    .addOption(new Option("--history <host>", "replay your own prompt history").choices(HISTORY_HOSTS))
    .addOption(new Option("--format <format>", "the input's format; detected by default").choices(TRIAGE_FORMATS))
    .addOption(new Option("--fire-on <prompts>", "which prompts get advice; overrides the setting").choices(FIRE_ON))
    .option("--show <count>", "how many prompts each list of the summary shows (default: 20)", wholeNumber)
    .option("--json", "print one line of JSON for each row")
    .action(async (file: string | undefined, flags: TriageFlags) => {
      const { runTriage } = await import("./verdicts/triage.js");
      await runTriage(file, flags);
    });
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}
