import { terminalJson, terminalText } from "../render/terminal-text.js";

export const EXIT = { success: 0, internal: 1, input: 2, partial: 3, blocked: 4 } as const;

export interface JsonFlag {
  json?: boolean;
}

export function printText(text: string): void {
  if (text) process.stdout.write(`${terminalText(text.trimEnd())}\n`);
}

/** A command's result: `value` under `--json`, else `text`. */
export function printResult({ json }: JsonFlag, value: unknown, text: string): void {
  if (json) process.stdout.write(`${terminalJson(value, 2)}\n`);
  else printText(text);
}

/** One line on stderr. */
export function printNotice(message: string): void {
  process.stderr.write(`workgate: ${terminalText(message.replace(/[\r\n]+/g, " "))}\n`);
}

export function printWarning(message: string): void {
  printNotice(`warning: ${message}`);
}

export function usesColour(): boolean {
  return Boolean(process.stdout.isTTY) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}
