import { relative, sep } from "node:path";
import { messageOf } from "../../resolvers/input-error.js";
import { type Delivery, needsPlanFile, renderContext, renderPlanFile } from "../../skills/prompt-optimizer/delivery.js";
import type { Advice } from "../../skills/prompt-optimizer/emissions.js";
import { mapStrings, maskSecrets } from "../../skills/secrets.js";
import { bothEnds } from "../../skills/wording.js";
import { pruneAudit, writeAuditRecord, writePlanFile } from "./audit.js";
import { type Fired, generate, type PromptRequest, type Usage } from "./generate.js";

/** The second stays well under the 10,000 characters that a host takes. */
const TOKEN_BUDGETS = { rules: 150, model: 900 };
const RECORDED_TEXT_LIMIT = 8000;

function record(request: PromptRequest, { gate, why, followUp }: Fired, result: object): string {
  const { prompt, host, conversation, project, settings, logger } = request;
  const { mode } = settings.prompt_optimizer;
  const tier0 = { gate, why, follow_up: followUp };
  const entry = { host, mode, provider: settings.model.provider, prompt, tier0, ...maskSecrets(result) };
  const file = writeAuditRecord(
    project.root,
    conversation,
    mapStrings(entry, (text) => bothEnds(text, RECORDED_TEXT_LIMIT)),
  );
  try {
    pruneAudit(file);
  } catch (error) {
    // Another hook may be pruning the same folder. The next prompt tries again.
    logger.debug({ cause: messageOf(error) }, "old audit records were not pruned");
  }
  return file;
}

function deliver({ host, project, settings }: PromptRequest, advice: Advice, recordFile: string): string {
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

/** Everything after Tier 0. It throws on any fault. */
export async function fire(unmasked: PromptRequest, fired: Fired): Promise<string | undefined> {
  const { logger, settings } = unmasked;
  const { mode } = settings.prompt_optimizer;
  // Masked before anything is quoted or cut from it, since half a secret no longer looks like one.
  const request = { ...unmasked, prompt: maskSecrets(unmasked.prompt, [settings.model.api_key]) };
  const usage: Usage = {};
  const outcome = await generate(request, fired, usage).catch((error: unknown) => {
    const wasPaidFor = Object.values(usage).some(({ input }) => input > 0);
    if (wasPaidFor) record(request, fired, { action: "failed", error: messageOf(error), usage });
    throw error;
  });
  const { action, generated } = outcome;
  const checks =
    outcome.action === "skip" ? {} : { dropped: outcome.dropped, dispositions: outcome.screened.dispositions };
  const recordFile = record(request, fired, { action, ...generated, ...checks, usage });
  logger.debug({ action, ...checks, mode, record: recordFile }, "tier 1");
  if (outcome.action === "skip" || mode === "shadow") return undefined;
  return deliver(request, maskSecrets(outcome.screened.advice), recordFile);
}
