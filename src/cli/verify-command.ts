import type { Command } from "commander";
import { INPUT_LIMIT, readTextFile, readTextStream } from "../../resolvers/text.js";
import { type VerifyOptions, verify } from "../verify.js";
import { EXIT, type JsonFlag, printNotice, printResult, printWarning } from "./output.js";

type Flags = JsonFlag & Pick<VerifyOptions, "base" | "ticket" | "receipt" | "keep" | "runChecks">;

const SIGNALS: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP"];

async function textOf(file: string | undefined, what: string): Promise<string | undefined> {
  if (file === undefined) return undefined;
  return file === "-" ? readTextStream(process.stdin, what, INPUT_LIMIT) : readTextFile(file, INPUT_LIMIT);
}

/** A signal ends the process as it would have, once the work has cleaned up after itself. */
async function untilSignalled<Value>(work: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
  const controller = new AbortController();
  const stop = (name: NodeJS.Signals): void => controller.abort(name);
  for (const name of SIGNALS) process.on(name, stop);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, stop);
    if (controller.signal.aborted) process.kill(process.pid, controller.signal.reason);
  }
}

export function addVerifyCommand(program: Command): void {
  program
    .command("verify")
    .description("prove this branch's work against its base, with no run; exit 3 unless it is verified")
    .option("--base <rev>", "the branch or commit to compare with (default: the default branch)")
    .option("--ticket <file>", "hold the branch to this ticket's criteria")
    .option("--receipt <file>", "run again the evidence in a report or a pull request's body; - is stdin")
    .option("--keep", "behaviour is meant to stay, so no test has to fail on the base")
    .option("--run-checks", "also run the receipt's commands, which its author wrote")
    .option("--json", "print the result as JSON")
    .action(async ({ json, ...flags }: Flags) => {
      const ticket = await textOf(flags.ticket, "the ticket");
      const receipt = await textOf(flags.receipt, "the receipt");
      const notWork = [flags.ticket, flags.receipt].flatMap((file) => file ?? []);
      const result = await untilSignalled((signal) =>
        verify({ ...flags, ticket, receipt, notWork, signal, onWarning: printWarning, onProgress: printNotice }),
      );
      printResult({ json }, result, result.text);
      if (!result.verified) process.exitCode = EXIT.partial;
    });
}
