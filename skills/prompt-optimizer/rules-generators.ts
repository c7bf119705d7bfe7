import type { Assessment } from "../../scoring/confidence.js";
import { explicitConstraints } from "../prompt-rewrite/constraints.js";
import { doubtsOf } from "../prompt-rewrite/doubts.js";
import { restate } from "../prompt-rewrite/restate.js";
import type { Domain } from "./domains.js";
import type { Generators, WildAssumption } from "./emissions.js";
import { planByRules } from "./rules-plan.js";

const MOST_DOUBTS = 2;

/** The assumption behind going ahead with a loss that has no safeguard, if there is one. */
export function dangerIn({ reading }: Assessment): WildAssumption | undefined {
  const loss = reading.losses.find(({ safeguard }) => !safeguard);
  return loss && { present: true, confidence: "high", description: `"${loss.quote}" is meant` };
}

/** Only a prompt that cannot be started on is worth a stop. */
function wildAssumption(assessment: Assessment): WildAssumption {
  const [doubt] = doubtsOf(assessment);
  const stuck = doubt && assessment.confidence.band === "low";
  return (
    dangerIn(assessment) ??
    (stuck ? { present: true, confidence: "medium", description: doubt.guess } : { present: false, confidence: "low" })
  );
}

export function rulesGenerators(assessment: Assessment, domains: Domain[]): Generators {
  const { reading, confidence, gaps } = assessment;
  const doubts = doubtsOf(assessment).slice(0, MOST_DOUBTS);
  const wild_assumption = wildAssumption(assessment);
  return {
    classify: async () => ({
      action: domains.length > 1 ? "dispatch_plan" : "rewrite",
      confidence: confidence.band === "medium" && !wild_assumption.present ? "medium" : "high",
      domain_count: domains.length,
      anchor_count: reading.mentions.length,
      assumption_count: gaps.length,
      ambiguity_reason: doubts[0]?.why,
    }),
    rewrite: async () => ({
      rewritten_prompt: `Goal: ${restate(assessment).goal}`,
      explicit_constraints: explicitConstraints(reading),
      surfaced_missing_context: doubts.map(({ missing }) => missing),
      wild_assumption,
    }),
    plan: async (roster) => ({ ...planByRules(reading, domains, roster), wild_assumption }),
  };
}
