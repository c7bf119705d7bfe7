import { isAcknowledgement } from "../../../../directives/reply.js";
import { quotedPath } from "../../../command-name.js";
import { cutsTestsShort } from "../../../engine/relayed-answer.js";
import { conversationHome, isJustFinished } from "../../../runs/conversation.js";
import type { RunRecord } from "../../../runs/record.js";
import { isAtGate } from "../../../runs/run-state.js";
import { tagged } from "./briefing.js";
import { type Conversation, IDLE_TURNS } from "./conversation.js";

/** Counts the user's message, so that a finished run is soon left in peace. */
function justFinishedRun(conversation: Conversation): RunRecord | undefined {
  const { project, store, conversation: id } = conversation.session;
  try {
    const home = id ? conversationHome(project.root, id) : undefined;
    const record = home && isJustFinished(home) ? store.ofConversation(home.conversation) : undefined;
    const turn = record && conversation.turn(record);
    if (turn) conversation.saveTurn({ ...turn, idle: turn.idle + 1 });
    return record;
  } catch {
    // A finished run that cannot be read or noted must not cost the prompt its advice.
    return undefined;
  }
}

/** Notes what the user typed, which is all that `amend` takes from their agent, and says how to pass it on. */
export function offerAmend(conversation: Conversation, wasOpen: boolean, text: string): string | undefined {
  const record = wasOpen ? conversation.openRun() : justFinishedRun(conversation);
  if (record?.workflow !== "work" || conversation.turn(record).idle > IDLE_TURNS) return undefined;
  // At the gate's halt an answer adds the words.
  if ((record.halt && isAtGate(record)) || isAcknowledgement(text) || cutsTestsShort(text)) return undefined;
  const command = `${conversation.session.command("amend", record.id)} --file ${quotedPath(conversation.save("reply", text))}`;
  const when = record.halt ? "instead" : "before you edit";
  return tagged(`If this message changes or adds to what run ${record.id} was asked for, run \`${command}\` ${when}.`);
}
