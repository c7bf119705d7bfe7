import { dirname, resolve } from "node:path";
import { holdsEdits } from "../../../engine/relayed-answer.js";
import { runView } from "../../../engine/run-view.js";
import type { RunRecord } from "../../../runs/record.js";
import { statePath } from "../../../runs/state-folder.js";
import type { HookReply } from "../protocol.js";
import { tagged } from "./briefing.js";
import { type Conversation, SET_ASIDE } from "./conversation.js";

const MOST_SEND_BACKS = 2;

function enforcedRun(conversation: Conversation): RunRecord | undefined {
  const record = conversation.openRun();
  return record && conversation.settings.work.enforce ? record : undefined;
}

/** Edits wait for the gate and for the answer to a halt. Whatever the user says next lifts the hold. */
export function onEdit(conversation: Conversation, path: string | undefined): HookReply | undefined {
  const record = enforcedRun(conversation);
  if (!record || !holdsEdits(record) || conversation.turn(record).idle > 0) return undefined;
  const { session } = conversation;
  const isSubmission = path && dirname(resolve(session.project.cwd, path)) === statePath(session.project.root);
  if (isSubmission) return undefined;
  if (record.halt) {
    if (record.user_reply !== null) return undefined;
    const wait = "Show them the halt and end your turn. Do not change files by other means.";
    return { refusal: tagged(`Run ${record.id} is halted, and edits are held until the user replies. ${wait}`) };
  }

  const next = runView(session, record).next_command;
  return { refusal: tagged(`Edits are held until run ${record.id} has passed the gate. First run \`${next}\`.`) };
}

/** A question in the last line, or in the line that leads a closing list of options. */
function asksUser(lastMessage = ""): boolean {
  const lines = lastMessage.slice(-2000).trim().split("\n");
  const lead = lines.findLast((line) => line.trim() && !/^\s*(?:[-*•]|\*{0,2}\w[.)])\*{0,2}\s/.test(line));
  return [lead, lines.at(-1)].some((line = "") => /？|\?[*_`)]{0,4}\s*$|\S\?[*_)]{0,4}\s/.test(line));
}

/** Sends the agent back to an unfinished step. When it may not, the user is told that the work is unverified. */
export function onStop(conversation: Conversation, lastMessage: string | undefined): HookReply | undefined {
  const record = enforcedRun(conversation);
  if (!record || record.halt) return undefined;
  const turn = conversation.turn(record);
  if (turn.idle >= SET_ASIDE) return undefined;

  const view = runView(conversation.session, record);
  // The user's last message may have been about something else, and the agent's second stop says that it was.
  const mayHaveLeft = turn.idle > 0 && !turn.urged;
  if (turn.stops >= (mayHaveLeft ? 1 : MOST_SEND_BACKS) || asksUser(lastMessage)) {
    return { notice: `workgate: run ${view.run} stands unfinished at ${view.step}, so its work is unverified.` };
  }
  // Counted first: a count that cannot be kept must not become a block without end.
  conversation.saveTurn({ ...turn, stops: turn.stops + 1 });
  // Hosts show this text to the user too, so it points to the step's instructions and does not repeat them.
  const command = (name: string): string => `\`${conversation.session.command(name, view.run)}\``;
  const complete = mayHaveLeft ? "If the user still wants it now, complete" : "Complete";
  return {
    refusal: tagged(
      `Run ${view.run} is not finished. ${complete} its ${view.step} step, then run \`${view.next_command}\`. ${command("status")} shows what the step asks for.`,
      mayHaveLeft &&
        `If they have dropped it, run ${command("abandon")}. If they told you to wait or turned to something else, just end your turn.`,
    ),
  };
}
