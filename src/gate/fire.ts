import { relative, sep } from "node:path";
import { messageOf } from "../../resolvers/input-error.js";
import type { Assessment } from "../../scoring/confidence.js";
import { excerpt } from "../../skills/excerpt.js";
import type { Logger } from "../../skills/logger.js";
import type { ModelCall, TokenUsage } from "../../skills/model.js";
import { advise, type Outcome } from "../../skills/prompt-optimizer/advise.js";
import { type Delivery, needsPlanFile, renderContext, renderPlanFile } from "../../skills/prompt-optimizer/delivery.js";
import type { Domain } from "../../skills/prompt-optimizer/domains.js";
import type { Advice, Generators } from "../../skills/prompt-optimizer/emissions.js";
import { modelGenerators } from "../../skills/prompt-optimizer/model-generators.js";
import { dangerIn, rulesGenerators } from "../../skills/prompt-optimizer/rules-generators.js";
import type { FireReason, Gate } from "../../skills/prompt-optimizer/tier0.js";
import { withPastes } from "../../skills/prompt-rewrite/by-model.js";
import { lostConstraints } from "../../skills/prompt-rewrite/constraints.js";
import { mapStrings, maskSecrets } from "../../skills/secrets.js";
import { createModel } from "../models/create-model.js";
import { withDeadline } from "../models/deadline.js";
import { systemPrompt } from "../models/system-prompts.js";
import type { Settings } from "../settings/schema.js";
import { pruneAudit, writeAuditRecord, writePlanFile } from "./audit.js";
import type { Conversation } from "./conversation-memory.js";
import { GATE_DEADLINE_SECONDS } from "./deadline.js";
import { readRoster } from "./roster.js";

/** The second stays well under the 10,000 characters that a host takes. */
const TOKEN_BUDGETS = { rules: 150, model: 900 };
const RECORDED_TEXT_LIMIT = 8000;

export interface GateRequest extends Conversation {
  prompt: string;
  /** The conversation has turns that the gate did not see. */
  resumed?: boolean;
  settings: Settings;
  logger: Logger;
}

/** Why Tier 0 sent a prompt on. */
export interface Fired {
  gate: Exclude<Gate, "skip">;
  why: FireReason;
  assessment: Assessment;
  domains: Domain[];
  followUp: boolean;
}

type Usage = Partial<Record<ModelCall, TokenUsage>>;

function factsForModel({ settings }: GateRequest, { assessment, followUp }: Fired): string[] {
  const loss = assessment.reading.losses.find(({ safeguard }) => !safeguard);
  return [
    followUp ? "The agent has earlier messages, which you cannot see." : "This prompt opens the conversation.",
    ...(settings.prompt_optimizer.fire_on === "nontrivial"
      ? ["The developer wants notes on every non-trivial prompt."]
      : []),
    ...(loss ? [`It may ask for a loss that cannot be undone (${loss.kind}), with no safeguard.`] : []),
  ];
}

function generatorsFor(request: GateRequest, fired: Fired, usage: Usage, signal: AbortSignal): Generators {
  const model = createModel(request.settings, request.env, request.logger);
  if (!model) return rulesGenerators(fired.assessment, fired.domains);
  return modelGenerators(request.prompt, factsForModel(request, fired), {
    model,
    signal,
    systemPrompt: (path, builtIn) => systemPrompt(request.project.root, path, builtIn),
    onUsage: (call, tokens) => Object.assign(usage, { [call]: tokens }),
  });
}

function generate(request: GateRequest, fired: Fired, usage: Usage): Promise<Outcome> {
  const { reading } = fired.assessment;
  const late = (): never => {
    throw new Error(`the gate took longer than ${GATE_DEADLINE_SECONDS} s`);
  };
  return withDeadline({ seconds: GATE_DEADLINE_SECONDS, late }, (signal) =>
    advise({
      generators: generatorsFor(request, fired, usage, signal),
      roster: () => readRoster(request.host, request.project, request.env),
      usersWords: withPastes(reading, () => "\n"),
      lostConstraints: (rewritten) => lostConstraints(reading, rewritten),
      danger: dangerIn(fired.assessment),
    }),
  );
}

function record({ prompt, host, conversation, project, settings }: GateRequest, fired: Fired, result: object): string {
  const entry = {
    host,
    mode: settings.prompt_optimizer.mode,
    provider: settings.model.provider,
    prompt,
    tier0: { gate: fired.gate, why: fired.why, band: fired.assessment.confidence.band, follow_up: fired.followUp },
    ...result,
  };
  const masked = maskSecrets(entry, [settings.model.api_key]);
  return writeAuditRecord(
    project.root,
    conversation,
    mapStrings(masked, (text) => excerpt(text, RECORDED_TEXT_LIMIT)),
  );
}

function deliver({ host, project, settings, prompt }: GateRequest, screened: Advice, recordFile: string): string {
  const { advice } = maskSecrets({ prompt, advice: screened }, [settings.model.api_key]);
  const shown = (file: string): string => relative(project.cwd, file).replaceAll(sep, "/");
  const delivery: Delivery = {
    recordPath: shown(recordFile),
    askTool: host === "claude" ? "AskUserQuestion" : undefined,
    tokenBudget: TOKEN_BUDGETS[settings.model.provider === "none" ? "rules" : "model"],
  };
  if (advice.plan && needsPlanFile(advice.plan)) {
    delivery.planPath = shown(writePlanFile(recordFile, renderPlanFile(advice.plan, delivery)));
  }
  return renderContext(advice, delivery);
}

function prune(recordFile: string, logger: Logger): void {
  try {
    pruneAudit(recordFile);
  } catch (error) {
    // Another hook may be pruning the same folder. The next prompt tries again.
    logger.debug({ cause: messageOf(error) }, "old audit records were not pruned");
  }
}

/** Everything after Tier 0. It throws on any fault. */
export async function fire(request: GateRequest, fired: Fired): Promise<string | undefined> {
  const { logger, settings } = request;
  const usage: Usage = {};
  const outcome = await generate(request, fired, usage).catch((error: unknown) => {
    // The call that failed, and the one before it, were still paid for.
    if (Object.values(usage).some(({ input }) => input > 0)) {
      prune(record(request, fired, { action: "failed", error: messageOf(error), usage }), logger);
    }
    throw error;
  });
  const { action, generated } = outcome;
  const checks =
    outcome.action === "skip" ? {} : { dropped: outcome.dropped, dispositions: outcome.screened.dispositions };
  const recordFile = record(request, fired, { action, ...generated, ...checks, usage });
  prune(recordFile, logger);
  logger.debug({ action, ...checks, mode: settings.prompt_optimizer.mode, record: recordFile }, "tier 1");
  if (outcome.action === "skip" || settings.prompt_optimizer.mode === "shadow") return undefined;
  return deliver(request, outcome.screened.advice, recordFile);
}
