import type { Tier } from "../../skills/model.js";
import type { Settings } from "../settings/schema.js";

const API_MODELS: Record<Tier, string> = {
  fast: "claude-haiku-5-5",
  balanced: "claude-sonnet-5-6",
  top: "claude-opus-5-6",
};

/** The client maps these to whatever the user's plan or cloud offers. */
const CLI_ALIASES: Record<Tier, string> = { fast: "haiku", balanced: "sonnet", top: "opus" };

export function modelFor(tier: Tier, { provider, tiers }: Settings["model"]): string {
  return tiers[tier] ?? (provider === "claude-cli" ? CLI_ALIASES : API_MODELS)[tier];
}
