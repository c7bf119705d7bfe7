import { isRecord } from "../../resolvers/document.js";
import type { Engine } from "../engine/engine.js";
import { isAgent } from "../engine/relayed-answer.js";
import type { RunView } from "../engine/run-view.js";
import type { Session } from "../engine/session.js";
import { terminalText } from "../render/terminal-text.js";
import { cliEngine, cliSession } from "./cli-session.js";
import { EXIT, type JsonFlag, printResult } from "./output.js";

export interface RunFlags extends JsonFlag {
  run?: string;
}

export function exitCodeOf({ status, outcomes, step, input }: RunView): number {
  if (status === "abandoned") return EXIT.success;
  // A pass's ERROR is the one ending that no outcome stands for.
  if (isRecord(input.data.result) && input.data.result.status === "ERROR") return EXIT.internal;
  return { SUCCESS: EXIT.success, PARTIAL: EXIT.partial, BLOCKED: EXIT.blocked }[outcomes[step] ?? "SUCCESS"];
}

/** The run's text and, at a halt, the command that answers it. */
export function textOf(session: Session, { text, halt, run }: RunView): string {
  if (!halt) return text;
  const reply = `${session.command("answer", run)} <number or text>`;
  // In an agent's shell, "Reply with" would read as leave to answer for the user.
  return `${text}\n\n${isAgent(session) ? `Show the user this, and wait for their reply. To relay it: ${reply}` : `Reply with: ${reply}`}`;
}

/** A revised contract keeps its own line ends, and stays byte for byte what it was. */
export function printContract(text: string): void {
  process.stdout.write(`${text.trimEnd().split("\r\n").map(terminalText).join("\r\n")}\n`);
}

function isInteractive({ json }: JsonFlag): boolean {
  return (
    !json && Boolean(process.stdin.isTTY && process.stdout.isTTY) && process.env.TERM !== "dumb" && !process.env.CI
  );
}

/** Prints where a command left the run, and sets the exit code. On a terminal a halt is first answered on the spot. */
export async function showRun(session: Session, reached: RunView, flags: JsonFlag): Promise<void> {
  const asks = reached.halt && isInteractive(flags);
  const view = asks ? await (await import("./interactive-halt.js")).answerInteractively(session, reached) : reached;
  const text = textOf(session, asks && view.halt ? { ...view, text: "The run is still halted." } : view);
  if (view.workflow === "structure" && !flags.json) printContract(text);
  else printResult(flags, view, text);
  process.exitCode = exitCodeOf(view);
}

export async function driveAndShow(flags: JsonFlag, drive: (engine: Engine) => Promise<RunView>): Promise<void> {
  const session = cliSession();
  await showRun(session, await drive(cliEngine(session)), flags);
}
