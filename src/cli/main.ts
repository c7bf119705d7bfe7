import "../one-shot-schemas.js";
import { CommanderError } from "commander";
import { InputError, messageOf, systemErrorCode } from "../../resolvers/input-error.js";
import { isDebugging } from "../log.js";
import { EXIT, printNotice } from "./output.js";
import { createProgram } from "./program.js";

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.success : EXIT.input;
  if (error instanceof InputError) {
    printNotice(error.message);
    return EXIT.input;
  }
  printNotice(`internal error: ${messageOf(error)}`);
  if (isDebugging(process.env) && error instanceof Error) process.stderr.write(`${error.stack}\n`);
  return EXIT.internal;
}

function stopWhenOutputFails(error: Error): void {
  const cause = systemErrorCode(error) === "EPIPE" ? "the pipe is closed" : error.message;
  printNotice(`cannot write the output: ${cause}`);
  process.exit(EXIT.internal);
}

export async function main(args: string[]): Promise<void> {
  process.stdout.on("error", stopWhenOutputFails);
  process.stderr.on("error", () => {});
  try {
    await (await createProgram(args[0])).parseAsync(args, { from: "user" });
  } catch (error) {
    process.exitCode = exitCodeFor(error);
  }
}
