import { existsSync } from "node:fs";
import { InputError } from "../../../../resolvers/input-error.js";
import { afterBypassPrefix } from "../../../../resolvers/prompt.js";
import { INPUT_LIMIT } from "../../../../resolvers/text.js";
import { isSlashCommand } from "../../../../skills/prompt-optimizer/tier0.js";
import { clip } from "../../../../skills/wording.js";
import { adviseOn } from "../../../advisor/advise-on.js";
import { type AdvisedConversation, notePrompt } from "../../../advisor/conversation-memory.js";
import { runView } from "../../../engine/run-view.js";
import { conversationId } from "../../../runs/conversation.js";
import type { RunRecord } from "../../../runs/record.js";
import { isStopped } from "../../../runs/run-state.js";
import { hostNamed } from "../../list.js";
import { hasEarlierTurns } from "../../transcript.js";
import type { HookReply, HostEvent } from "../protocol.js";
import { type TypedCommand, typedCommand } from "../typed-command.js";
import { standing, tagged } from "./briefing.js";
import { type Conversation, IDLE_TURNS } from "./conversation.js";
import { beginAgentsTurn } from "./held-edits.js";
import { offerAmend } from "./offer-amend.js";
import { unquoted } from "./quotes.js";
import { isPlainChoice, noteUserSpoke, onReply, takeUp } from "./reply.js";
import { isScheduled } from "./scheduled.js";
import { typedTicket } from "./typed-ticket.js";

function forAdvisor({ call, session: { conversation, here, env } }: Conversation): AdvisedConversation {
  return { host: call.host, conversation, project: here, env };
}

/** Makes the next prompt a follow-up for the advisor, which did not see this turn. */
export function tellAdvisor(conversation: Conversation): void {
  try {
    if (conversation.settings.prompt_optimizer.enabled) notePrompt(forAdvisor(conversation));
  } catch {
    // The advisor meets the same fault on its next prompt, and logs it.
  }
}

const IN_PLAN_MODE =
  "Plan mode is on. If it keeps you from running workgate, write your plan first, and take this up once the user has approved it.";

async function startWork(conversation: Conversation, prompt: string): Promise<HookReply> {
  const { engine, session, warnings } = conversation;
  // Storing a run would bring back a worktree that was removed under the conversation.
  if (!existsSync(session.project.root)) throw new Error(`the folder ${session.project.root} does not exist`);
  try {
    const ticket = typedTicket(prompt, conversation.call.cwd);
    const options = { refiner: "agent" } as const;
    const view = await (ticket === undefined ? engine.work(prompt, options) : engine.ticket(ticket, options));
    conversation.forget("reply");
    beginAgentsTurn(conversation);
    tellAdvisor(conversation);
    const notice = warnings.slice(0, 5).map((warning) => `workgate: ${clip(warning, 300)}`);
    return {
      context: tagged(standing(session, view), conversation.call.planning && IN_PLAN_MODE),
      notice: notice.join("\n") || undefined,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return {
      context: tagged(`No run was started: ${clip(error.message, 600)}. Tell the user so, and do nothing else.`),
    };
  }
}

/** With unreadable settings only `/raw` is known as the bypass, and a reply must still be heard. */
function isBypass(conversation: Conversation, prompt: string): boolean {
  try {
    return afterBypassPrefix(prompt, conversation.settings.prompt_optimization.bypass_prefix) !== undefined;
  } catch {
    return false;
  }
}

async function advice(conversation: Conversation, prompt: string): Promise<string | undefined> {
  const { settings, session, warnings } = conversation;
  for (const warning of warnings) session.logger.debug({}, warning);
  const resumed = settings.prompt_optimizer.enabled && hasEarlierTurns(conversation.call.transcript);
  return adviseOn({ ...forAdvisor(conversation), prompt, resumed, settings, logger: session.logger });
}

function commandIn({ call }: Conversation, prompt: string): TypedCommand | undefined {
  return prompt.trimStart().startsWith("$") && !hostNamed(call.host)?.dollarCommands ? undefined : typedCommand(prompt);
}

/** `/work` alone, with the same request again or with a choice at a halt, means the open run and is no new request. */
async function continueRun(conversation: Conversation, record: RunRecord, text: string): Promise<string | undefined> {
  const { session } = conversation;
  const isRepeated = unquoted(text).trim() === String(record.input.data.raw).trim();
  if (!text.trim() || isRepeated) return tagged(standing(session, runView(session, takeUp(conversation, record))));
  if (!record.halt || !isPlainChoice(record, text)) return undefined;
  return onReply(conversation, takeUp(conversation, record), text, true);
}

/** A prompt that no person typed just now. It answers nothing and lifts no hold, though a schedule may start a run. */
async function onAutomatic(conversation: Conversation, prompt: string): Promise<HookReply | undefined> {
  const { call, session } = conversation;
  const record = conversation.openRun();
  // Its own subagents know only its id.
  const subagent = conversationId(call.subagent);
  if (record && subagent && session.conversation) conversation.save("parent", session.conversation, subagent);
  if (record && isStopped(record)) {
    if (!record.halt || conversation.isSetAside(record)) return undefined;
    return {
      context: tagged(
        `This message is not the user's, and run ${record.id} stays halted for them. Change no file for it.`,
      ),
      notice: `workgate: run ${record.id} waits for you. A scheduled or automatic prompt cannot answer it; an option's number does.`,
    };
  }
  const command = subagent ? undefined : commandIn(conversation, prompt);
  return command?.name === "work" ? onTyped(conversation, prompt) : undefined;
}

async function onTyped(conversation: Conversation, prompt: string): Promise<HookReply | undefined> {
  const command = commandIn(conversation, prompt);
  const record = conversation.openRun();
  const continued = record && command?.name === "work" && (await continueRun(conversation, record, command.text));
  if (continued) return { context: continued };

  const tooLarge = Buffer.byteLength(command?.text ?? prompt) > INPUT_LIMIT;
  if (command || tooLarge || isBypass(conversation, prompt)) {
    // The user has turned to something else, and none of it answers the halt.
    if (record) noteUserSpoke(conversation, record, "", IDLE_TURNS);
    if (command?.name === "work" && !tooLarge) return startWork(conversation, unquoted(command.text));
    tellAdvisor(conversation);
    return undefined;
  }

  if (record && isSlashCommand(prompt)) {
    // Another tool's command is the user speaking, and no answer.
    noteUserSpoke(conversation, record, "");
    return undefined;
  }

  const replied = record && (await onReply(conversation, record, prompt, record.user_reply === null));
  const offered = offerAmend(conversation, record !== undefined, prompt);
  const ofRun = [replied, offered].filter(Boolean).join("\n\n");
  if (!ofRun) return { context: await advice(conversation, prompt) };
  // The message may be a new request and no answer, so the advisor still warns of a loss in it.
  tellAdvisor(conversation);
  const warning = await advice(conversation, prompt).catch(() => undefined);
  return { context: warning ? `${ofRun}\n\n${warning}` : ofRun };
}

export async function onPrompt(
  conversation: Conversation,
  { prompt, automatic }: Extract<HostEvent, { type: "prompt" }>,
): Promise<HookReply | undefined> {
  const isTyped = !automatic && !conversation.call.subagent && !isScheduled(conversation, prompt);
  if (!conversation.call.subagent) beginAgentsTurn(conversation);
  try {
    return await (isTyped ? onTyped : onAutomatic)(conversation, prompt);
  } catch (error) {
    if (!(error instanceof InputError) || error.code !== "unwritable" || !conversation.openRun()) throw error;
    const fault = `${error.message}, so this message was not recorded, and edits are not held`;
    return { context: tagged(`workgate ${fault}. Tell the user so.`), notice: `workgate: ${fault}.` };
  }
}
