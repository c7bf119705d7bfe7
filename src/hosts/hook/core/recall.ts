import { clip } from "../../../../skills/wording.js";
import { runView } from "../../../engine/run-view.js";
import { isOpen } from "../../../runs/run-state.js";
import { storedRuns } from "../../../runs/select-run.js";
import type { HookReply, HostEvent } from "../protocol.js";
import { recalled, tagged } from "./briefing.js";
import type { Conversation } from "./conversation.js";
import { tellAdvisor } from "./prompt.js";

/** When it cannot be told which conversation was forked, the fork gets no run: it must not answer another's halt. */
function shareParentsRun(conversation: Conversation, isForkOf: (conversation: string) => boolean): void {
  const { store } = conversation.session;
  const open = storedRuns(store).flatMap((run) => ("record" in run && isOpen(run.record) ? [run.record] : []));
  const [record, another] = open.filter(
    ({ id, conversation: owner }) => owner && store.ofConversation(owner)?.id === id && isForkOf(owner),
  );
  if (!record?.conversation || another) return;
  conversation.saveTurn(conversation.turn(record, record.conversation));
  conversation.save("run", record.id);
}

/** After a compaction, a resume or a fork the disk decides, not what the agent remembers. */
export function onRecall(
  conversation: Conversation,
  { isForkOf }: Extract<HostEvent, { type: "recall" }>,
): HookReply | undefined {
  tellAdvisor(conversation);
  if (isForkOf) shareParentsRun(conversation, isForkOf);
  const record = conversation.openRun();
  if (!record || conversation.isSetAside(record)) return undefined;
  const { goal, title, prompt } = record.input.data;
  const task = clip(String(goal || title || prompt || ""), 300);
  const view = runView(conversation.session, record);
  return { context: tagged(`This conversation has an open run, for: ${task}`, recalled(conversation.session, view)) };
}
