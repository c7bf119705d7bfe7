import { parseArgsStringToArgv } from "string-argv";
import { InputError } from "../input-error.js";

const OPERATOR = /&&|\|\||[|;<>`\n]|\$[({\w]|&(?=\s|$)/;

/** Refuses words that only a shell would understand. `what` names the command in the error. */
export function requireProgram(argv: string[], what: string): string[] {
  const [program = ""] = argv;
  if (program.trim() === "") throw new InputError("usage", `${what} is empty`);
  if (argv.some((word) => word.includes("\0"))) throw new InputError("usage", `${what} is not text`);
  if (/^\w+=/.test(program)) {
    throw new InputError(
      "usage",
      `${what} runs with no shell, so it cannot start with ${program}; put \`env\` before it`,
    );
  }
  return argv;
}

/** The words of a command given as text. Quotes group words, and nothing is expanded. */
export function splitCommand(text: string, what: string): string[] {
  const unquoted = text.trim().replace(/"[^"]*"|'[^']*'/g, "");
  if (/["']/.test(unquoted)) throw new InputError("usage", `${what} has a quotation mark that is never closed`);
  const operator = OPERATOR.exec(unquoted)?.[0];
  if (operator) {
    const cause = `${what} runs with no shell, so it cannot use ${JSON.stringify(operator)}`;
    throw new InputError("usage", `${cause}; name one program, or put the line in a script`);
  }
  return requireProgram(parseArgsStringToArgv(text), what);
}

/** One word for a shell. Double quotes come first, since they mean the same to sh, cmd and PowerShell. */
export function shellWord(word: string): string {
  if (/^[\w./:=@,+-]+$/.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

/** For people to read and paste. */
export function commandLine(argv: readonly string[]): string {
  return argv.map(shellWord).join(" ");
}
