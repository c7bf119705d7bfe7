import { Command, type ParseOptionsResult } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { addDeliveryCommands } from "./delivery-commands.js";
import { printNotice } from "./output.js";
import { addRewriteCommand } from "./rewrite-command.js";
import { addRunCommands } from "./run-commands.js";
import { addSetupCommands } from "./setup-commands.js";
import { addStructureCommand } from "./structure-command.js";
import { addVerdictCommands } from "./verdict-commands.js";
import { addWorkCommand } from "./work-command.js";

class ProseCommand extends Command {
  override createCommand(name?: string): Command {
    return new ProseCommand(name);
  }

  /** "- fix the footer" and "--help prints nothing" start with a dash, but no option holds a space. */
  override parseOptions(args: string[]): ParseOptionsResult {
    const { operands, unknown } = super.parseOptions(args);
    const isProse = this.commands.length === 0 && /^-[^\s=]*\s/.test(unknown[0] ?? "");
    return isProse ? { operands: [...operands, ...unknown], unknown: [] } : { operands, unknown };
  }
}

export function createProgram(): Command {
  const program = new ProseCommand("workgate")
    .description(manifest.description)
    .version(manifest.version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: (message) => printNotice(message.replace(/^error: /, "").trim()) });
  addWorkCommand(program);
  addRunCommands(program);
  addDeliveryCommands(program);
  addVerdictCommands(program);
  addRewriteCommand(program);
  addStructureCommand(program);
  addSetupCommands(program);
  return program;
}
