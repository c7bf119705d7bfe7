import { statedRules } from "../prompt-rewrite/constraints.js";
import { type Doubt, doubtsOf } from "../prompt-rewrite/doubts.js";
import { withPastes } from "../prompt-rewrite/pastes.js";
import { canSummarise, expectedCheck } from "../prompt-rewrite/summary.js";
import type { Refinement } from "../refine-prompt/refine.js";
import type { RepositoryLookup } from "../refine-prompt/repository-lookup.js";
import { excerpt } from "../wording.js";
import type { Domain } from "./domains.js";
import type { Generators, OptimizedPrompt, WildAssumption } from "./emissions.js";
import { planByRules } from "./rules-plan.js";

const MOST_DOUBTS = 2;
const GOAL_LIMIT = 160;

/** The assumption behind going ahead with a loss that has no safeguard, if there is one. */
export function dangerIn(refinement: Refinement): WildAssumption | undefined {
  const loss = doubtsOf(refinement).find(({ kind }) => kind === "loss");
  return loss && { present: true, confidence: "high", description: loss.guess };
}

/** Only a loss, or a prompt that cannot be started on, is worth a stop. A hook cannot see attachments, so it may not miss one. */
function wildAssumption(refinement: Refinement, [doubt]: Doubt[]): WildAssumption {
  const isStuck = doubt && doubt.kind !== "missing-attachment" && refinement.confidence.band === "low";
  const stuck: WildAssumption = isStuck
    ? { present: true, confidence: "medium", description: doubt.guess }
    : { present: false, confidence: "low" };
  return dangerIn(refinement) ?? stuck;
}

/** With no target named, the file that the user last edited is the best lead, and it sharpens the agent's question. */
function missingContext(doubts: Doubt[], { names }: RepositoryLookup): string[] {
  const [edited] = doubts[0]?.kind === "no-target" ? names.recentlyChanged() : [];
  return doubts.map(({ missing }, index) => (edited && index === 0 ? `the target (last edited: ${edited})` : missing));
}

function rewriteOf(refinement: Refinement): Pick<OptimizedPrompt, "rewritten_prompt" | "explicit_constraints"> {
  const { reading, reconstruction } = refinement;
  const check = expectedCheck(refinement);
  const goal = `Goal: ${
    canSummarise(reading)
      ? reconstruction.goal
      : excerpt(
          withPastes(reading, () => " […] "),
          GOAL_LIMIT,
        )
  }`;
  return {
    rewritten_prompt: check ? `${goal}\nExpected output: ${check}` : goal,
    explicit_constraints: statedRules(reading),
  };
}

export function rulesGenerators(refinement: Refinement, domains: Domain[], repository: RepositoryLookup): Generators {
  const { reading, confidence } = refinement;
  const all = doubtsOf(refinement);
  const doubts = all.slice(0, MOST_DOUBTS);
  const wild_assumption = wildAssumption(refinement, doubts);
  return {
    classify: async () => ({
      action: domains.length > 1 ? "dispatch_plan" : "rewrite",
      confidence: confidence.band === "medium" && !wild_assumption.present ? "medium" : "high",
      domain_count: domains.length,
      anchor_count: reading.mentions.length,
      assumption_count: all.length,
      ambiguity_reason: doubts[0]?.why,
    }),
    rewrite: async () => ({
      ...rewriteOf(refinement),
      surfaced_missing_context: missingContext(doubts, repository),
      wild_assumption,
    }),
    plan: async (roster) => ({ ...planByRules(reading, domains, roster), wild_assumption }),
  };
}
