import type { RunView } from "../engine/run-view.js";
import type { Session } from "../engine/session.js";
import { EXIT, type JsonFlag, printResult } from "./output.js";

export interface RunFlags extends JsonFlag {
  run?: string;
}

export function exitCodeOf({ status, outcomes, step }: RunView): number {
  if (status === "abandoned") return EXIT.success;
  return { SUCCESS: EXIT.success, PARTIAL: EXIT.partial, BLOCKED: EXIT.blocked }[outcomes[step] ?? "SUCCESS"];
}

/** The run's text and, at a halt, the command that answers it. */
export function textOf(session: Session, { text, halt, run }: RunView): string {
  return halt ? `${text}\n\nReply with: ${session.command("answer", run)} <number or text>` : text;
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
  printResult(flags, view, textOf(session, asks && view.halt ? { ...view, text: "The run is still halted." } : view));
  process.exitCode = exitCodeOf(view);
}
