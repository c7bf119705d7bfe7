import * as z from "zod";
import { firstIssue } from "../../resolvers/document.js";
import { messageOf } from "../../resolvers/input-error.js";
import type { Logger } from "../../skills/logger.js";
import type { Model, ModelRequest, ModelResult } from "../../skills/model.js";
import { mapStrings, type SecretMask, secretMask } from "../../skills/secrets.js";
import type { Environment } from "../settings/locations.js";
import type { Settings } from "../settings/schema.js";
import { anthropicProvider } from "./anthropic.js";
import { claudeCliProvider } from "./claude-cli.js";
import { withDeadline } from "./deadline.js";
import { failure, type Provider } from "./provider.js";
import { modelFor } from "./tiers.js";

const MESSAGE_LIMIT = 300;

/** The model sees marks in place of secrets; where it quotes one, the caller gets the user's own text back. */
async function exchange<Value>(
  provider: Provider,
  { system, user, schema }: ModelRequest<Value>,
  { model, mask, signal }: { model: string; mask: SecretMask; signal: AbortSignal },
): Promise<ModelResult<Value>> {
  try {
    const jsonSchema = z.toJSONSchema(schema, { io: "input" });
    const reply = await provider({ model, system: mask.hide(system), user: mask.hide(user), jsonSchema, signal });
    if (!reply.ok) return reply;
    const parsed = schema.safeParse(mapStrings(reply.json, mask.restore));
    return parsed.success
      ? { ok: true, value: parsed.data, usage: reply.usage }
      : failure("malformed", `the reply has the wrong shape: ${firstIssue(parsed.error)}`, reply.usage);
  } catch (error) {
    return failure("unavailable", messageOf(error));
  }
}

/**
 * The model that the settings opt in to, or `undefined` for `provider: none`.
 * Every call's tokens are traced. A failure is left for the caller to log, with what it did about it.
 */
export function createModel({ model: settings }: Settings, env: Environment, logger: Logger): Model | undefined {
  if (settings.provider === "none") return undefined;
  const provider = settings.provider === "anthropic" ? anthropicProvider(settings) : claudeCliProvider(env);
  return {
    async generate<Value>(request: ModelRequest<Value>): Promise<ModelResult<Value>> {
      const { call, tier } = request;
      const seconds = settings.timeouts[call] ?? request.timeoutSeconds;
      const model = modelFor(tier, settings);
      const mask = secretMask([settings.api_key]);
      const late = (): ModelResult<Value> =>
        failure("timeout", request.signal?.aborted ? "the call was stopped" : `no reply within ${seconds} s`);
      const result = await withDeadline({ seconds, outer: request.signal, late }, (signal) =>
        exchange(provider, request, { model, mask, signal }),
      );
      logger.debug({ call, model, outcome: result.ok ? "ok" : result.code, usage: result.usage }, "model call");
      if (result.ok) return result;
      return { ...result, message: mask.hide(result.message).replace(/\s+/g, " ").slice(0, MESSAGE_LIMIT) };
    },
  };
}
