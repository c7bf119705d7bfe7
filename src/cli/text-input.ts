import type { Command } from "commander";
import { InputError } from "../../resolvers/input-error.js";
import { requireText } from "../../resolvers/prompt.js";
import { INPUT_LIMIT, readTextFile, readTextStream } from "../../resolvers/text.js";

export interface TextFlags {
  stdin?: boolean;
  file?: string;
}

/** Gives a command the three ways to take a text: its arguments, `--stdin` and `--file`. */
export function takesText(command: Command, name = "prompt"): Command {
  return command
    .argument(`[${name}...]`, `the ${name}; put -- before one that starts with a dash`)
    .option("--stdin", `read the ${name} from standard input`)
    .option("--file <path>", `read the ${name} from a file`);
}

export async function readText(words: string[], { stdin, file }: TextFlags, what = "the prompt"): Promise<string> {
  const sources = [words.length > 0, stdin, file !== undefined].filter(Boolean).length;
  if (sources !== 1) {
    const problem = sources === 0 ? "is missing" : "was given more than once";
    throw new InputError("usage", `${what} ${problem}: give it as an argument, with --stdin or with --file`);
  }
  if (file !== undefined) return requireText(readTextFile(file, INPUT_LIMIT), what);
  return requireText(stdin ? await readTextStream(process.stdin, what, INPUT_LIMIT) : words.join(" "), what);
}
