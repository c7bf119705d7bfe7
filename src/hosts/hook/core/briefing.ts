import { GATE_STEP } from "../../../../directives/gate-step.js";
import type { RunView } from "../../../engine/run-view.js";
import type { Session } from "../../../engine/session.js";

/** Hosts take 10,000 characters. A longer text holds much of the user's own, which the agent has already. */
const MOST_CHARACTERS = 7000;

/** Marks the text as ours, so that it is known again when a host feeds it back as a prompt. */
export function tagged(...paragraphs: (string | false | undefined)[]): string {
  return `[workgate] ${paragraphs.filter(Boolean).join("\n\n")}`;
}

function shown(session: Session, { text, run }: RunView): string {
  return text.length > MOST_CHARACTERS ? `Run \`${session.command("status", run)}\` to read it.` : text;
}

/** For an agent that may have lost the thread. The user may be about to reply, or have replied, to a halt. */
export function recalled(session: Session, view: RunView): string {
  if (!view.halt) return standing(session, view);
  return `Run ${view.run} is halted at the text below. Only the user can answer it; change no file for it until they have.\n\n${shown(session, view)}`;
}

/** Where a run stands, and what the agent is to do about it. */
export function standing(session: Session, view: RunView): string {
  const run = `Run ${view.run}`;
  switch (view.status) {
    case "halted":
      return `${run} is halted. Show the user the text below as it is, then end your turn. Change no file, and do not answer for them.\n\n${shown(session, view)}`;
    case "abandoned":
      return `${run} is abandoned. Do none of its work.`;
    case "done":
      return view.step === GATE_STEP
        ? `${run} passed the gate and has no further steps. Answer the request directly.`
        : `${run} is finished. Tell the user the result, and call nothing verified that it does not.\n\n${shown(session, view)}`;
    default:
      return `${run} is at its ${view.step} step.\n\n${shown(session, view)}`;
  }
}
