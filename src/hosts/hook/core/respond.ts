import "../../../one-shot-schemas.js";
import { messageOf } from "../../../../resolvers/input-error.js";
import { RememberedSettings } from "../../../advisor/remembered-settings.js";
import { createLogger } from "../../../log.js";
import { outboundMode } from "../../../settings/schema.js";
import type { HookCall, HookReply } from "../protocol.js";
import { Conversation } from "./conversation.js";
import { onEdit, onMove, onStop } from "./enforce.js";
import { claimFiring, type Firing } from "./firing.js";
import { endAgentsTurn } from "./held-edits.js";
import { onPrompt } from "./prompt.js";
import { onRecall } from "./recall.js";
import { onDialog } from "./reply.js";

/** The next prompt that Tier 0 skips can then do without this bundle. */
function rememberSettings(conversation: Conversation): void {
  const { here, project, env } = conversation.session;
  if (here !== project) return;
  new RememberedSettings(project, env).keep(() => {
    const { settings } = conversation;
    return {
      active: settings.prompt_optimizer.enabled && outboundMode(settings) !== "off",
      fireOn: settings.prompt_optimizer.fire_on,
      bypassPrefix: settings.prompt_optimization.bypass_prefix,
    };
  });
}

/** For a host that takes context only with a tool's result. A later prompt outdates it. */
function keepNote(conversation: Conversation, context: string | undefined): undefined {
  if (context && conversation.session.conversation) conversation.save("note", context);
  else conversation.forget("note");
}

function takeNote(conversation: Conversation): HookReply {
  const context = conversation.read("note");
  conversation.forget("note");
  return { context };
}

async function dispatch(conversation: Conversation, { event }: HookCall): Promise<HookReply | undefined> {
  switch (event.type) {
    case "prompt": {
      rememberSettings(conversation);
      const reply = await onPrompt(conversation, event);
      return event.mute ? keepNote(conversation, reply?.context) : reply;
    }
    case "tool":
      return takeNote(conversation);
    case "dialog":
      return onDialog(conversation, event.answers);
    case "edit":
      return onEdit(conversation, event.path);
    case "move":
      return onMove(conversation);
    case "stop": {
      const reply = onStop(conversation, event);
      if (!reply?.refusal) endAgentsTurn(conversation);
      return reply;
    }
    case "recall":
      return onRecall(conversation, event);
  }
}

/** The core that every host shares. A fault goes to the log, where `doctor` shows it, and the host hears nothing. */
export async function respond(call: HookCall, firing: Firing): Promise<HookReply | undefined> {
  const logger = createLogger(process.env);
  const fields = { host: call.host, event: call.event.type };
  try {
    logger.debug(fields, "hook");
    return claimFiring(firing, process.env) ? await dispatch(new Conversation(call, logger), call) : undefined;
  } catch (error) {
    logger.warn({ ...fields, project: call.cwd, cause: messageOf(error) }, "the hook failed, and let the host go on");
    return undefined;
  } finally {
    await logger.flush();
  }
}
