import { dirname, resolve } from "node:path";
import { runView } from "../../../engine/run-view.js";
import { currentStepId, type RunRecord } from "../../../runs/record.js";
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
  if (!record || conversation.turn(record).idle > 0) return undefined;
  const { session } = conversation;
  const isSubmission = path && dirname(resolve(session.project.cwd, path)) === statePath(session.project.root);
  if (isSubmission) return undefined;
  if (record.halt) {
    if (record.user_reply !== null) return undefined;
    const wait = "Show them the halt and end your turn. Do not change files by other means.";
    return { refusal: tagged(`Run ${record.id} is halted, and edits are held until the user replies. ${wait}`) };
  }

  if (currentStepId(record) !== "refine") return undefined;
  const next = runView(session, record).next_command;
  return { refusal: tagged(`Edits are held until run ${record.id} has passed the gate. First run \`${next}\`.`) };
}

function asksUser(lastMessage = ""): boolean {
  return /[?？][\s*_`)]*$/.test(lastMessage.slice(-20));
}

/** Sends the agent back to an unfinished step. When it may not, the user is told that the work is unverified. */
export function onStop(conversation: Conversation, lastMessage: string | undefined): HookReply | undefined {
  const record = enforcedRun(conversation);
  if (!record || record.halt) return undefined;
  const turn = conversation.turn(record);
  if (turn.idle >= SET_ASIDE) return undefined;

  const view = runView(conversation.session, record);
  if (turn.stops >= MOST_SEND_BACKS || asksUser(lastMessage)) {
    return { notice: `workgate: run ${view.run} stands unfinished at ${view.step}, so its work is unverified.` };
  }
  // Counted first: a count that cannot be kept must not become a block without end.
  conversation.saveTurn({ ...turn, stops: turn.stops + 1 });
  // Hosts show this text to the user too, so it points to the step's instructions and does not repeat them.
  const command = (name: string): string => `\`${conversation.session.command(name, view.run)}\``;
  return {
    refusal: tagged(
      `Run ${view.run} is not finished. Complete its ${view.step} step, then run \`${view.next_command}\`. ${command("status")} shows what the step asks for.`,
      turn.idle > 0 && `If the user has dropped this task, run ${command("abandon")} instead.`,
    ),
  };
}
