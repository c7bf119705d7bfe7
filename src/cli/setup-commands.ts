import { realpathSync } from "node:fs";
import { type Command, Option } from "commander";
import { InputError } from "../../resolvers/input-error.js";
import { SCOPES } from "../hosts/host.js";
import type { InitOptions, SetupPlan } from "../hosts/install/install.js";
import { HOST_NAMES } from "../hosts/list.js";
import { EXIT, type JsonFlag, printResult, printText } from "./output.js";
import { changesText, diagnosisText, outcomeText } from "./setup-text.js";

interface SetupFlags extends JsonFlag, Omit<InitOptions, "hosts"> {
  host?: InitOptions["hosts"];
  yes?: boolean;
}

const program = (): string => realpathSync(process.argv[1] ?? "workgate");

function canAsk({ json, yes, dryRun }: SetupFlags): boolean {
  return !json && !yes && !dryRun && Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

async function agrees(message: string, initialValue: boolean): Promise<boolean> {
  const { confirm } = await import("@clack/prompts");
  return (await confirm({ message, initialValue })) === true;
}

async function carryOut({ result, apply }: SetupPlan, flags: SetupFlags): Promise<void> {
  if (!flags.json) printText(changesText(result));
  if (result.changes.length > 0 && !flags.yes && !flags.dryRun) {
    if (!canAsk(flags))
      throw new InputError("usage", "nothing was changed: pass --yes to go ahead, or --dry-run to look");
    if (!(await agrees("Make these changes?", true))) return printText("Nothing was changed.");
  }
  const outcome = flags.dryRun ? result : apply();
  printResult(flags, outcome, outcomeText(outcome));
}

function setupCommand(parent: Command, name: string, description: string): Command {
  const hosts = (value: string, earlier: string[] = []): string[] => [...earlier, ...value.split(",")];
  return parent
    .command(name)
    .description(description)
    .option("--host <host>", `${HOST_NAMES.join(", ")} or all; may be repeated`, hosts)
    .addOption(new Option("--scope <scope>", "this project, or all of yours").choices(SCOPES).default("project"))
    .option("--dry-run", "show what would change, and change nothing")
    .option("-y, --yes", "do not ask first")
    .option("--json", "print the changes as JSON");
}

async function init(flags: SetupFlags): Promise<void> {
  const { planInit } = await import("../hosts/install/install.js");
  const options = { ...flags, hosts: flags.host };
  const plan = planInit(program(), options);
  const { hosts, changes } = plan.result;
  const offers = canAsk(flags) && !flags.allowSubmit && hosts.includes("claude") && changes.length > 0;
  const allowed =
    offers &&
    (await agrees("May Claude Code call `workgate submit` without asking? It runs the project's tests.", false));
  await carryOut(allowed ? planInit(program(), { ...options, allowSubmit: true }) : plan, flags);
}

export function addSetupCommands(parent: Command): void {
  setupCommand(parent, "init", "install workgate into your coding agents; by default those that it finds")
    .addOption(new Option("--gate <mode>", "also switch on the gate on every prompt").choices(["shadow", "advisory"]))
    .option("--no-mcp", "leave out the MCP server")
    .option("--allow-submit", "in Claude Code, pre-approve submit, which runs the project's tests")
    .action(init);

  setupCommand(parent, "uninstall", "take out what init put in").action(async (flags: SetupFlags) => {
    const { planUninstall } = await import("../hosts/install/install.js");
    const plan = planUninstall(program(), { ...flags, hosts: flags.host });
    await carryOut(plan, flags);
    const { changes, notes } = plan.result;
    if (!flags.json && changes.length === 0) printText(notes.join("\n"));
  });

  parent
    .command("doctor")
    .description("fire the installed hooks; show the settings in force and recent silent failures")
    .option("--json", "print the findings as JSON")
    .action(async (flags: JsonFlag) => {
      const diagnosis = (await import("../hosts/install/doctor.js")).diagnose(program());
      printResult(flags, diagnosis, diagnosisText(diagnosis));
      if (!diagnosis.ok) process.exitCode = EXIT.input;
    });

  // These two are here for their help alone: the dispatcher hands them to their own doors.
  parent
    .command("hook")
    .description("answer a host's event, given as JSON on standard input")
    .argument("<host>", HOST_NAMES.join(", "))
    .option("--event <name>", "the event, for a host whose JSON does not name it")
    .option("--from <registration>", "project, user or plugin, so that two registrations fire once");
  parent.command("mcp").description("serve workgate's tools over MCP, on standard input and output");
}
