import * as z from "zod";
import { firstIssue } from "../../resolvers/document.js";
import type { Logger } from "../../skills/logger.js";
import type { Model, ModelRequest, ModelResult } from "../../skills/model.js";
import type { Environment } from "../settings/locations.js";
import type { Settings } from "../settings/schema.js";
import { guardModel } from "./guard-model.js";
import { failure, type Provider } from "./provider.js";
import { modelFor } from "./tiers.js";

/** Loaded by the first call, so that a command which makes none pays nothing at start-up. */
async function providerFor(settings: Settings["model"], env: Environment): Promise<Provider> {
  return settings.provider === "anthropic"
    ? (await import("./anthropic.js")).anthropicProvider(settings, env)
    : (await import("./claude-cli.js")).claudeCliProvider(env);
}

function providerModel(settings: Settings["model"], env: Environment): Model {
  return {
    async generate<Value>({ tier, system, user, schema, signal }: ModelRequest<Value>): Promise<ModelResult<Value>> {
      const provider = await providerFor(settings, env);
      const jsonSchema = z.toJSONSchema(schema, { io: "input" });
      const reply = await provider({ model: modelFor(tier, settings), system, user, jsonSchema, signal });
      if (!reply.ok) return reply;
      const parsed = schema.safeParse(reply.json);
      return parsed.success
        ? { ok: true, value: parsed.data, usage: reply.usage }
        : failure("malformed", `the reply has the wrong shape: ${firstIssue(parsed.error)}`, reply.usage);
    },
  };
}

/** The model that the settings opt in to, or `undefined` for `provider: none`. */
export function createModel(settings: Settings, env: Environment, logger: Logger): Model | undefined {
  if (settings.model.provider === "none") return undefined;
  return guardModel(providerModel(settings.model, env), settings, logger, env.ANTHROPIC_AUTH_TOKEN?.trim());
}
