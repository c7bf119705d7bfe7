import { stackName } from "../../resolvers/stack/stack.js";
import type { Logger } from "../../skills/logger.js";
import type { ModelCall, TokenUsage } from "../../skills/model.js";
import { type AdviceResult, advise } from "../../skills/prompt-optimizer/advise.js";
import type { Domain } from "../../skills/prompt-optimizer/domains.js";
import { modelGenerators } from "../../skills/prompt-optimizer/model-generators.js";
import { dangerIn, rulesGenerators } from "../../skills/prompt-optimizer/rules-generators.js";
import type { FireReason, Route } from "../../skills/prompt-optimizer/tier0.js";
import { lostConstraints } from "../../skills/prompt-rewrite/constraints.js";
import { withPastes } from "../../skills/prompt-rewrite/pastes.js";
import { type Refinement, refine } from "../../skills/refine-prompt/refine.js";
import { RepositoryLookup } from "../../skills/refine-prompt/repository-lookup.js";
import { createModel } from "../models/create-model.js";
import { withDeadline } from "../models/deadline.js";
import { systemPrompt } from "../models/system-prompts.js";
import type { Settings } from "../settings/schema.js";
import type { AdvisedConversation } from "./conversation-memory.js";
import { ADVICE_DEADLINE_SECONDS } from "./deadline.js";
import { readRoster } from "./roster.js";

export interface PromptRequest extends AdvisedConversation {
  prompt: string;
  /** The conversation has turns that the advisor did not see. */
  resumed?: boolean;
  settings: Settings;
  logger: Logger;
}

/** Why Tier 0 sent a prompt on. */
export interface Fired {
  gate: Exclude<Route, "skip">;
  why: FireReason;
  domains: Domain[];
  followUp: boolean;
}

export type Usage = Partial<Record<ModelCall, TokenUsage>>;

function factsForModel({ settings }: PromptRequest, { followUp }: Fired, refinement: Refinement): string[] {
  const { stack, mismatches } = refinement;
  const wantsAll = settings.prompt_optimizer.fire_on === "nontrivial";
  return [
    followUp ? "The agent has earlier messages, which you cannot see." : "This prompt opens the conversation.",
    ...(wantsAll ? ["The developer wants notes on every non-trivial prompt."] : []),
    ...(dangerIn(refinement) ? ["It seems to ask for something that cannot be undone, with no safeguard."] : []),
    ...(stack ? [`The project's stack is ${stackName(stack)}.`] : []),
    ...mismatches.map(({ name }) => `${name} is not in the repository.`),
  ];
}

/** The screened advice, from the model that the settings name or else from rules. Each call's tokens go into `usage`. */
export function generate(request: PromptRequest, fired: Fired, usage: Usage): Promise<AdviceResult> {
  const { prompt, host, project, settings, env, logger } = request;
  const late = (): never => {
    throw new Error(`the advisor took longer than ${ADVICE_DEADLINE_SECONDS} s`);
  };
  return withDeadline({ seconds: ADVICE_DEADLINE_SECONDS, late }, (signal) => {
    const repository = new RepositoryLookup(project, env, (cause) =>
      logger.debug({ cause }, "a stack file was skipped"),
    );
    const refinement = refine({ prompt, answers: [], mode: "max" }, repository);
    const model = createModel(settings, env, logger);
    const generators = model
      ? modelGenerators(prompt, factsForModel(request, fired, refinement), {
          model,
          signal,
          systemPrompt: (path, builtIn) => systemPrompt(project.root, path, builtIn),
          onUsage: (call, tokens) => Object.assign(usage, { [call]: tokens }),
        })
      : rulesGenerators(refinement, fired.domains, repository);
    return advise({
      generators,
      roster: () => readRoster(host, project, env),
      withoutRoster: model ? "fail" : "rewrite",
      wantsAll: settings.prompt_optimizer.fire_on === "nontrivial",
      usersWords: withPastes(refinement.reading, () => "\n"),
      lostConstraints: (rewritten) => (model ? lostConstraints(refinement.reading, rewritten) : []),
      danger: dangerIn(refinement),
    });
  });
}
