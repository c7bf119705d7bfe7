import { basename, dirname, resolve } from "node:path";
import { findProjectRoot, STATE_FOLDER } from "../../../../resolvers/project-root.js";
import { runView } from "../../../engine/run-view.js";
import type { RunRecord } from "../../../runs/record.js";
import { holdsEdits } from "../../../runs/run-state.js";
import type { HookReply, HostEvent } from "../protocol.js";
import { tagged } from "./briefing.js";
import { type Conversation, IDLE_TURNS } from "./conversation.js";
import { keepSchedule } from "./scheduled.js";
import { followAgent } from "./worktree.js";

const MOST_SEND_BACKS = 2;

function refuseEdit(conversation: Conversation, record: RunRecord): HookReply {
  // The user's next message must be able to lift the hold.
  const fault = conversation.whyUnwritable(record);
  if (fault) return { notice: `workgate: edits are not held for run ${record.id}: ${fault}.` };
  if (record.halt) {
    const wait = "Show them the halt and end your turn. Do not change files by other means.";
    return { refusal: tagged(`Run ${record.id} is halted, and edits are held until the user replies. ${wait}`) };
  }
  const next = runView(conversation.session, record).next_command;
  return { refusal: tagged(`Edits are held until run ${record.id} has passed the gate. First run \`${next}\`.`) };
}

/** Edits wait for the gate and for the answer to a halt. */
export function onEdit(conversation: Conversation, path: string | undefined): HookReply | undefined {
  const record = conversation.openRun();
  const { cwd, subagent } = conversation.call;
  const folder = path ? dirname(resolve(cwd, path)) : cwd;
  const isSubmission = path && basename(folder) === STATE_FOLDER;
  if (!record || isSubmission) return undefined;
  if (holdsEdits(record) && conversation.settings.work.enforce) return refuseEdit(conversation, record);
  // Not every host tells of a move, but an edit shows one.
  if (!subagent && findProjectRoot(folder).root === conversation.session.here.root) onMove(conversation);
  return undefined;
}

export function onMove(conversation: Conversation): HookReply | undefined {
  const record = conversation.openRun();
  if (!record || conversation.isSetAside(record)) return undefined;
  return { context: followAgent(conversation, record, conversation.session.here.root) };
}

const QUESTION = /？|\?[*_`)]{0,4}\s*$|\S\?[*_)]{0,4}\s/;
/** "Let me know if you need anything else" closes finished work, and waits for nothing. */
const REQUEST =
  /\b(?:(?:let me know|tell me) (?:which|what|whether|how|when|once|where|your)|please (?:confirm|choose|pick|advise|provide|reply)|wait(?:ing)? (?:for|on) your?|once you(?:'ve| have)? (?:confirm|decide|cho+se|pick|approve))/i;

/** A question or a request in the last line, or in the line that leads a closing list of options. */
function asksUser(lastMessage = ""): boolean {
  const lines = lastMessage.slice(-2000).trim().split("\n");
  const lead = lines.findLast((line) => line.trim() && !/^\s*(?:[-*•]|\*{0,2}\w[.)])\*{0,2}\s/.test(line));
  return [lead, lines.at(-1)].some((line = "") => QUESTION.test(line) || REQUEST.test(line));
}

/** Sends the agent back to an unfinished step. When it may not, the user is told that the work is unverified. */
export function onStop(conversation: Conversation, event: Extract<HostEvent, { type: "stop" }>): HookReply | undefined {
  const record = conversation.openRun();
  if (!record) return undefined;
  keepSchedule(conversation, event.scheduled);
  if (record.halt || conversation.call.planning || !conversation.settings.work.enforce) return undefined;
  const turn = conversation.turn(record);
  if (turn.idle >= IDLE_TURNS) return undefined;

  const view = runView(conversation.session, record);
  // The user's last message may have been about something else, and the agent's second stop says that it was.
  const mayHaveLeft = turn.idle > 0 && !turn.urged;
  if (turn.stops >= (mayHaveLeft ? 1 : MOST_SEND_BACKS) || event.waiting || asksUser(event.lastMessage)) {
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
