import { Command, type ParseOptionsResult } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { printNotice } from "./output.js";

interface CommandGroup {
  /** A call of one of these loads this group alone. Any other call, such as for help, loads them all. */
  names: string[];
  load(): Promise<(program: Command) => void>;
}

const GROUPS: CommandGroup[] = [
  { names: ["work"], load: async () => (await import("./work-command.js")).addWorkCommand },
  {
    names: ["answer", "amend", "submit", "status", "list", "resume", "abandon"],
    load: async () => (await import("./run-commands.js")).addRunCommands,
  },
  { names: ["stats", "prune"], load: async () => (await import("./store-commands.js")).addStoreCommands },
  { names: ["check", "report"], load: async () => (await import("./delivery-commands.js")).addDeliveryCommands },
  { names: ["verify"], load: async () => (await import("./verify-command.js")).addVerifyCommand },
  {
    names: ["score", "classify", "triage"],
    load: async () => (await import("./verdict-commands.js")).addVerdictCommands,
  },
  { names: ["rewrite"], load: async () => (await import("./rewrite-command.js")).addRewriteCommand },
  { names: ["structure"], load: async () => (await import("./structure-command.js")).addStructureCommand },
  { names: [], load: async () => (await import("./setup-commands.js")).addSetupCommands },
];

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

export async function createProgram(subcommand = ""): Promise<Command> {
  const program = new ProseCommand("workgate")
    .description(manifest.description)
    .version(manifest.version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: (message) => printNotice(message.replace(/^error: /, "").trim()) });
  const own = GROUPS.find(({ names }) => names.includes(subcommand));
  for (const group of own ? [own] : GROUPS) (await group.load())(program);
  return program;
}
