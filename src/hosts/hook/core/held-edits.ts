// The hold does not reach the agent's shell. What tells its changes from the user's is whose turn they fell in.
import { agentsTurnSlot, noteHeldEdits, restartAfterHalt } from "../../../../directives/backend/start.js";
import { taskSlot } from "../../../../directives/backend/task.js";
import type { StepContext } from "../../../../directives/step.js";
import { messageOf } from "../../../../resolvers/input-error.js";
import type { RunRecord } from "../../../runs/record.js";
import { holdsEdits, isAtGate } from "../../../runs/run-state.js";
import type { Conversation } from "./conversation.js";

/** Past the gate every change is work. A fault here must not keep the user from being heard. */
function atGate(conversation: Conversation, record: RunRecord, remember: (context: StepContext) => void): void {
  if (record.workflow !== "work" || !isAtGate(record)) return;
  // An amended run is back at the gate with its work, and keeps its start.
  if (record.memory[taskSlot.key]) return;
  try {
    conversation.amend(record, (latest) => latest, remember);
  } catch (error) {
    conversation.session.logger.warn({ cause: messageOf(error) }, "the hook cannot tell who changed the tree");
  }
}

export function beginAgentsTurn(conversation: Conversation): void {
  const record = conversation.openRun();
  if (!record?.settings.enforce || conversation.isSetAside(record)) return;
  atGate(conversation, record, (context) => {
    if (record.halt || context.memory.get(agentsTurnSlot) !== undefined) restartAfterHalt(context);
    context.memory.set(agentsTurnSlot, true);
  });
}

export function endAgentsTurn(conversation: Conversation): void {
  const record = conversation.openRun();
  if (!record?.memory[agentsTurnSlot.key]) return;
  atGate(conversation, record, (context) => {
    if (holdsEdits(record) && conversation.settings.work.enforce) noteHeldEdits(context);
    context.memory.set(agentsTurnSlot, false);
  });
}
