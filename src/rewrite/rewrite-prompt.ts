import { messageOf } from "../../resolvers/input-error.js";
import { findProjectRoot, type ProjectRoot } from "../../resolvers/project-root.js";
import { resolvePrompt } from "../../resolvers/prompt.js";
import { stackName } from "../../resolvers/stack/stack.js";
import type { Logger } from "../../skills/logger.js";
import type { Model } from "../../skills/model.js";
import { rewriteByModel } from "../../skills/prompt-rewrite/by-model.js";
import { rewriteByRules } from "../../skills/prompt-rewrite/by-rules.js";
import type { Rewrite } from "../../skills/prompt-rewrite/rewrite.js";
import builtInPrompt from "../../skills/prompt-rewrite/system.md";
import { refine } from "../../skills/refine-prompt/refine.js";
import { RepositoryLookup } from "../../skills/refine-prompt/repository-lookup.js";
import { maskSecrets } from "../../skills/secrets.js";
import { checked, functionSchema } from "../arguments.js";
import { createLogger } from "../log.js";
import { createModel } from "../models/create-model.js";
import { guardModel } from "../models/guard-model.js";
import { systemPrompt } from "../models/system-prompts.js";
import { loadSettings } from "../settings/load-settings.js";
import type { Environment } from "../settings/locations.js";
import { outboundMode, type Settings, type SettingsOverrides } from "../settings/schema.js";

export interface RewriteOptions {
  /** Where the project's settings are looked for. The current folder by default. */
  cwd?: string;
  env?: Environment;
  /** Laid over the settings files, as flags are. */
  settings?: SettingsOverrides;
  /** Short for `settings.agent.promptRewrite`. */
  promptRewrite?: boolean;
  /** In place of the model that the settings name. */
  model?: Model;
  /** Hears why an original was passed through. workgate's own log by default. */
  logger?: Logger;
  signal?: AbortSignal;
}

export interface MiddlewareOptions extends RewriteOptions {
  /** Sees each rewrite before the agent does. */
  onRewrite?(rewrite: Rewrite, original: string): void;
}

interface RewriteContext extends Pick<RewriteOptions, "model" | "signal"> {
  project: ProjectRoot;
  settings: Settings;
  env: Environment;
  logger: Logger;
}

/** Throws an `InputError` for what cannot be a prompt, and the cause when a model's rewrite cannot be used. */
export async function rewriteIn(message: string, context: RewriteContext): Promise<Rewrite> {
  const { project, settings, env, logger, signal } = context;
  const { prompt, bypass } = resolvePrompt(message, { bypassPrefix: settings.prompt_optimization.bypass_prefix }).data;
  const mode = outboundMode(settings);
  if (bypass || mode === "off") {
    logger.debug({ cause: bypass ? "bypass" : "outbound is off" }, "the prompt was not rewritten");
    return { rewritten: prompt, metadata: null };
  }
  const repository = new RepositoryLookup(project, env, (cause) => logger.debug({ cause }, "a stack file was skipped"));
  const refinement = refine({ prompt, answers: [], mode }, repository);
  const model = context.model ? guardModel(context.model, settings, logger) : createModel(settings, env, logger);
  if (!model) return rewriteByRules(refinement, mode);
  const system = systemPrompt(project.root, "prompt-rewrite/system.md", builtInPrompt);
  const stack = refinement.stack && stackName(refinement.stack);
  return rewriteByModel(refinement.reading, { model, system, mode, stack, signal });
}

/** Logs why, and gives the message back as it came. */
export function passThrough(message: string, error: unknown, logger: Logger): Rewrite {
  logger.warn({ cause: maskSecrets(messageOf(error)) }, "the prompt was not rewritten");
  return { rewritten: message, metadata: null };
}

async function attempt(
  message: string,
  options: RewriteOptions,
  isOn: (settings: Settings) => boolean,
): Promise<Rewrite> {
  const { cwd = process.cwd(), env = process.env, promptRewrite, model, signal } = options;
  const ownLogger = createLogger(env);
  const logger = options.logger ?? ownLogger;
  try {
    const project = findProjectRoot(cwd);
    const overrides =
      promptRewrite === undefined ? options.settings : { ...options.settings, agent: { promptRewrite } };
    const { settings, warnings } = loadSettings(project, env, overrides);
    if (!isOn(settings)) {
      logger.debug({ cause: "promptRewrite is off" }, "the prompt was not rewritten");
      return { rewritten: message, metadata: null };
    }
    for (const warning of warnings) logger.warn({ cause: warning }, "a setting has no effect");
    return await rewriteIn(message, { project, settings, env, logger, model, signal });
  } catch (error) {
    return passThrough(message, error, logger);
  } finally {
    await ownLogger.flush();
  }
}

/**
 * Classifies a prompt and rewrites it as goal, constraints and expected output, by one model call or by rules.
 * It never rejects: on any fault the message comes back as it was, with `metadata: null`.
 */
export function rewritePrompt(message: string, options: RewriteOptions = {}): Promise<Rewrite> {
  return attempt(message, options ?? {}, () => options?.promptRewrite !== false);
}

/** Puts `rewritePrompt` in front of an agent call whose first argument is the prompt, when `promptRewrite` is true. */
export function withPromptRewrite<This, Rest extends unknown[], Result>(
  agentFn: (this: This, message: string, ...rest: Rest) => Result,
  options: MiddlewareOptions = {},
): (this: This, message: string, ...rest: Rest) => Promise<Awaited<Result>> {
  checked(functionSchema(), agentFn, "the agent to wrap");
  return async function (message, ...rest): Promise<Awaited<Result>> {
    const rewrite = await attempt(message, options, ({ agent }) => agent.promptRewrite);
    if (rewrite.metadata) options.onRewrite?.(rewrite, message);
    return await agentFn.call(this, rewrite.rewritten, ...rest);
  };
}
