import { messageOf } from "../../resolvers/input-error.js";
import { INPUT_LIMIT } from "../../resolvers/text.js";
import { NESTED_CALL_VARIABLE } from "../../skills/model.js";
import { isMachineMessage } from "../../skills/prompt-optimizer/machine-messages.js";
import { needsModel, tier0 } from "../../skills/prompt-optimizer/tier0.js";
import { outboundMode } from "../settings/schema.js";
import { notePrompt } from "./conversation-memory.js";
import type { Fired, PromptRequest } from "./generate.js";

function whyIdle({ prompt, settings, env }: PromptRequest): string | undefined {
  if (!settings.prompt_optimizer.enabled) return "disabled";
  if (outboundMode(settings) === "off") return "outbound-off";
  if (env[NESTED_CALL_VARIABLE]) return "nested-call";
  if (Buffer.byteLength(prompt) > INPUT_LIMIT) return "too-large";
  return isMachineMessage(prompt) ? "machine-message" : undefined;
}

/** With no memory, every prompt would look like a first one, and the advisor would talk over the whole conversation. */
function isFollowUp(request: PromptRequest): boolean {
  try {
    return notePrompt(request).followUp || Boolean(request.resumed);
  } catch (error) {
    request.logger.warn(
      { cause: messageOf(error) },
      "the advisor cannot remember conversations, so it only warns of losses",
    );
    return true;
  }
}

function decide(request: PromptRequest): Fired | { gate: "skip"; why: string } {
  const idle = whyIdle(request);
  if (idle) return { gate: "skip", why: idle };
  const { prompt, settings } = request;
  const followUp = isFollowUp(request);
  const { fire_on: fireOn } = settings.prompt_optimizer;
  const decision = tier0({ prompt, followUp, fireOn, bypassPrefix: settings.prompt_optimization.bypass_prefix });
  if (settings.model.provider === "none" && needsModel(decision, fireOn)) return { gate: "skip", why: "clear" };
  return decision.gate === "skip" ? decision : { ...decision, followUp };
}

/** The context to add beside a prompt, if any. It fails open: a fault is logged, and nothing is added. */
export async function adviseOn(request: PromptRequest): Promise<string | undefined> {
  try {
    const decision = decide(request);
    request.logger.debug({ gate: decision.gate, why: decision.why }, "tier 0");
    if (decision.gate === "skip") return undefined;
    const { fire } = await import("./fire.js");
    return await fire(request, decision);
  } catch (error) {
    request.logger.warn({ project: request.project.root, cause: messageOf(error) }, "the advisor added nothing");
    return undefined;
  }
}
