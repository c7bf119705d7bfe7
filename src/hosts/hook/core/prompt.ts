import { existsSync } from "node:fs";
import { InputError } from "../../../../resolvers/input-error.js";
import { afterBypassPrefix } from "../../../../resolvers/prompt.js";
import { INPUT_LIMIT } from "../../../../resolvers/text.js";
import { classifyReading } from "../../../../scoring/classification/classify.js";
import { assess } from "../../../../scoring/confidence.js";
import type { Refiner } from "../../../../skills/mode.js";
import { isSlashCommand } from "../../../../skills/prompt-optimizer/tier0.js";
import { clip } from "../../../../skills/wording.js";
import { runView } from "../../../engine/run-view.js";
import { type Conversation as GateConversation, notePrompt } from "../../../gate/conversation-memory.js";
import { gatePrompt } from "../../../gate/gate-prompt.js";
import type { RunRecord } from "../../../runs/record.js";
import type { HookReply, HostEvent } from "../protocol.js";
import { hasEarlierTurns } from "../transcript.js";
import { type TypedCommand, typedCommand } from "../typed-command.js";
import { recalled, standing, tagged } from "./briefing.js";
import { type Conversation, SET_ASIDE } from "./conversation.js";
import { unquoted } from "./quotes.js";
import { hear, isPlainChoice, onReply, takeUp } from "./reply.js";

function forGate({ host, session: { conversation, project, env } }: Conversation): GateConversation {
  return { host, conversation, project, env };
}

/** Makes the next prompt a follow-up for the gate, which did not see this turn. */
function tellGate(conversation: Conversation): void {
  try {
    if (conversation.settings.prompt_optimizer.enabled) notePrompt(forGate(conversation));
  } catch {
    // The gate meets the same fault on its next prompt, and logs it.
  }
}

/** A clear prompt that needs no plan is not worth a round trip through the agent. */
function refinerFor({ settings }: Conversation, prompt: string): Refiner {
  const { confidence, reading } = assess({ raw: prompt });
  return confidence.band === "high" && !classifyReading(reading, settings.classifier).plan_mode ? "rules" : "agent";
}

async function startWork(conversation: Conversation, prompt: string): Promise<HookReply> {
  const { engine, session, warnings } = conversation;
  // Storing a run would bring back a worktree that was removed under the conversation.
  if (!existsSync(session.project.root)) throw new Error(`the folder ${session.project.root} does not exist`);
  try {
    const view = await engine.work(prompt, { refiner: refinerFor(conversation, prompt) });
    tellGate(conversation);
    const notice = warnings.slice(0, 5).map((warning) => `workgate: ${clip(warning, 300)}`);
    return { context: tagged(standing(session, view)), notice: notice.join("\n") || undefined };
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

async function advice(conversation: Conversation, prompt: string, transcript?: string): Promise<string | undefined> {
  const { settings, session, warnings } = conversation;
  for (const warning of warnings) session.logger.debug({}, warning);
  const resumed = settings.prompt_optimizer.enabled && hasEarlierTurns(transcript);
  return gatePrompt({ ...forGate(conversation), prompt, resumed, settings, logger: session.logger });
}

/** Only Codex calls a skill with `$`. Elsewhere `$work` is a variable in somebody's script. */
function commandIn({ host }: Conversation, prompt: string): TypedCommand | undefined {
  return host !== "codex" && prompt.trimStart().startsWith("$") ? undefined : typedCommand(prompt);
}

/** `/work` alone, or with a choice at a halt, means the open run and is no new request. */
async function continueRun(conversation: Conversation, record: RunRecord, text: string): Promise<string | undefined> {
  const { session } = conversation;
  if (!text.trim()) return tagged(standing(session, runView(session, takeUp(conversation, record))));
  if (!record.halt || !isPlainChoice(record, text)) return undefined;
  return onReply(conversation, takeUp(conversation, record), text, true);
}

export async function onPrompt(
  conversation: Conversation,
  { prompt, transcript }: Extract<HostEvent, { type: "prompt" }>,
): Promise<HookReply | undefined> {
  const command = commandIn(conversation, prompt);
  const record = conversation.openRun();
  const continued = record && command?.name === "work" && (await continueRun(conversation, record, command.text));
  if (continued) return { context: continued };

  const tooLarge = Buffer.byteLength(command?.text ?? prompt) > INPUT_LIMIT;
  if (command || tooLarge || isBypass(conversation, prompt)) {
    // The user has turned to something else, and none of it answers the halt.
    if (record) hear(conversation, record, "", SET_ASIDE);
    if (command?.name === "work" && !tooLarge) return startWork(conversation, unquoted(command.text));
    tellGate(conversation);
    return undefined;
  }

  if (record && isSlashCommand(prompt)) {
    // Another tool's command is the user speaking, and no answer.
    hear(conversation, record, "");
    return undefined;
  }

  const ofRun = record && (await onReply(conversation, record, prompt, record.user_reply === null));
  if (!ofRun) return { context: await advice(conversation, prompt, transcript) };
  // The message may be a new request and no answer, so the gate still warns of a loss in it.
  tellGate(conversation);
  const warning = await advice(conversation, prompt, transcript).catch(() => undefined);
  return { context: warning ? `${ofRun}\n\n${warning}` : ofRun };
}

/** After a compaction or a resume the disk decides, not what the agent remembers. */
export function onRecall(conversation: Conversation): HookReply | undefined {
  tellGate(conversation);
  const record = conversation.openRun();
  if (!record || conversation.turn(record).idle >= SET_ASIDE) return undefined;
  const { goal, title, prompt } = record.input.data;
  const task = clip(String(goal || title || prompt || ""), 300);
  const view = runView(conversation.session, record);
  return { context: tagged(`This conversation has an open run, for: ${task}`, recalled(conversation.session, view)) };
}
