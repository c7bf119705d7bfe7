import type { Command } from "commander";
import { InputError } from "../../resolvers/input-error.js";
import type { Trust } from "../engine/trust.js";
import { cliEngine } from "./cli-session.js";
import { EXIT, type JsonFlag, printNotice, printResult } from "./output.js";
import { runCommand } from "./run-commands.js";
import type { RunFlags } from "./show-run.js";

const CHECK_USAGE = "workgate check 1,3 -- <command>";

function criteriaIn(text: string): number[] {
  if (/^\d{1,4}(?: ?, ?\d{1,4})*$/.test(text)) return text.split(",").map(Number);
  throw new InputError("usage", `give the criteria by number, before the command: ${CHECK_USAGE}`);
}

function trustText({ trusted, settings }: Trust, revoked: boolean): string {
  if (revoked) return "This project's settings are no longer trusted.";
  if (!trusted) return "There is nothing to trust: this project's settings name no step module and no model provider.";
  const lines = settings.map(({ key, value, where }) => `- ${key}: ${JSON.stringify(value)} (${where})`);
  return ["Trusted, until one of these settings or the modules that they name changes:", ...lines].join("\n");
}

export function addDeliveryCommands(program: Command): void {
  runCommand(program, "check", "bind a command to criteria, and run it here and on the starting source")
    .usage("[options] <criteria> -- <command...>")
    .option("--faster", "time it on the starting source and on the present one")
    .allowUnknownOption()
    .argument("<criteria>", "their numbers, such as 1,3")
    .argument("[command...]", "the program and its arguments; there is no shell")
    .action(async (criteria: string, command: string[], flags: RunFlags & { faster?: boolean }) => {
      const numbers = criteriaIn(criteria);
      // Without the dashes, the command's own options would be taken for ours.
      if (command.length === 0 || program.args.at(-command.length - 1) !== "--") {
        throw new InputError("usage", `give the criteria as one word, and the command after --: ${CHECK_USAGE}`);
      }
      const result = await cliEngine().check(numbers, command, flags);
      printResult(flags, result, result.text);
    });

  runCommand(program, "report", "print the delivery report, as Markdown for a pull request")
    .option("--no-prose-synthesis", "leave out everything that the agent wrote as prose")
    .option("--require-success", "exit 3 unless the run is finished and verified")
    .action(async (flags: RunFlags & { proseSynthesis: boolean; requireSuccess?: boolean }) => {
      const report = await cliEngine().report({ run: flags.run, prose: flags.proseSynthesis });
      printResult(flags, report, report.text);
      if (!flags.requireSuccess || report.verified) return;
      printNotice(`not verified: ${report.reasons.join("; ")}`);
      process.exitCode = EXIT.partial;
    });

  program
    .command("trust")
    .description("let this project's step modules and model provider count, as they now stand")
    .option("--revoke", "take the trust back")
    .option("--json", "print the result as JSON")
    .action(async (flags: JsonFlag & { revoke?: boolean }) => {
      const trust = await cliEngine().trust(!flags.revoke);
      printResult(flags, trust, trustText(trust, Boolean(flags.revoke)));
    });
}
