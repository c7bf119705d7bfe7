import type { ProjectRoot } from "../../../resolvers/project-root.js";
import { INPUT_LIMIT } from "../../../resolvers/text.js";
import { hasSpoken, notePrompt } from "../../advisor/conversation-memory.js";
import { RememberedSettings, type Tier0Settings } from "../../advisor/remembered-settings.js";
import type { Environment } from "../../settings/locations.js";
import { hasEarlierTurns } from "../transcript.js";
import type { HookCall } from "./protocol.js";

/** The build makes each import here a bundle of its own, and most follow-ups read only the smaller one. */
async function isSkipped(prompt: string, followUp: boolean, settings: Tier0Settings): Promise<boolean> {
  const onlyLosses = followUp || settings.fireOn === "loss";
  if (onlyLosses && !(await import("../../../scoring/losses/triggers.js")).mayHoldLoss(prompt)) return true;
  const { tier0 } = await import("../../../skills/prompt-optimizer/tier0.js");
  return tier0({ ...settings, prompt, followUp }).gate === "skip";
}

/**
 * Lets through a prompt that Tier 0 skips, without loading the engine. When it does not, it has changed nothing,
 * and the core starts afresh.
 */
export async function passesQuietly(call: HookCall, project: ProjectRoot, env: Environment): Promise<boolean> {
  const { host, conversation, event } = call;
  // Only the core can trace.
  if (event.type !== "prompt" || env.WORKGATE_DEBUG || Buffer.byteLength(event.prompt) > INPUT_LIMIT) return false;
  const settings = new RememberedSettings(project, env).recall();
  if (!settings) return false;
  if (!settings.active) return true;
  const spokenIn = { host, conversation, project, env };
  const skipped = await isSkipped(event.prompt, hasSpoken(spokenIn) || hasEarlierTurns(call.transcript), settings);
  if (skipped) notePrompt(spokenIn);
  return skipped;
}
