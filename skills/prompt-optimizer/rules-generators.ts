import { statedRules } from "../prompt-rewrite/constraints.js";
import { type OpenPoint, openPointsOf } from "../prompt-rewrite/open-points.js";
import { withPastes } from "../prompt-rewrite/pastes.js";
import { canSummarise, expectedCheck } from "../prompt-rewrite/summary.js";
import type { Refinement } from "../refine-prompt/refine.js";
import type { RepositoryLookup } from "../refine-prompt/repository-lookup.js";
import { excerpt } from "../wording.js";
import type { Domain } from "./domains.js";
import type { Generators, OptimizedPrompt, WildAssumption } from "./emissions.js";
import { planByRules } from "./rules-plan.js";

const MOST_POINTS = 2;
const GOAL_LIMIT = 160;

/** The assumption behind going ahead with a loss that has no safeguard, if there is one. */
export function dangerIn(refinement: Refinement): WildAssumption | undefined {
  const loss = openPointsOf(refinement).find(({ kind }) => kind === "loss");
  return loss && { present: true, confidence: "high", description: loss.guess };
}

/** Only a loss, or a prompt that cannot be started on, is worth a stop. A hook cannot see attachments, so it may not miss one. */
function wildAssumption(refinement: Refinement, [point]: OpenPoint[]): WildAssumption {
  const isStuck = point && point.kind !== "missing-attachment" && refinement.confidence.band === "low";
  const stuck: WildAssumption = isStuck
    ? { present: true, confidence: "medium", description: point.guess }
    : { present: false, confidence: "low" };
  return dangerIn(refinement) ?? stuck;
}

/** With no target named, the file that the user last edited is the best lead, and it sharpens the agent's question. */
function missingContext(points: OpenPoint[], { names }: RepositoryLookup): string[] {
  const [edited] = points[0]?.kind === "no-target" ? names.recentlyChanged() : [];
  return points.map(({ missing }, index) => (edited && index === 0 ? `the target (last edited: ${edited})` : missing));
}

function rewriteOf(refinement: Refinement): Pick<OptimizedPrompt, "rewritten_prompt" | "explicit_constraints"> {
  const { reading, reconstruction } = refinement;
  const check = expectedCheck(refinement);
  const said = (): string => withPastes(reading, () => " […] ");
  const goal = `Goal: ${canSummarise(reading) ? reconstruction.goal : excerpt(said(), GOAL_LIMIT)}`;
  return {
    rewritten_prompt: check ? `${goal}\nExpected output: ${check}` : goal,
    explicit_constraints: statedRules(reading),
  };
}

export function rulesGenerators(refinement: Refinement, domains: Domain[], repository: RepositoryLookup): Generators {
  const { reading, confidence } = refinement;
  const all = openPointsOf(refinement);
  const points = all.slice(0, MOST_POINTS);
  const wild_assumption = wildAssumption(refinement, points);
  return {
    classify: async () => ({
      action: domains.length > 1 ? "dispatch_plan" : "rewrite",
      confidence: confidence.band === "medium" && !wild_assumption.present ? "medium" : "high",
      domain_count: domains.length,
      anchor_count: reading.mentions.length,
      assumption_count: all.length,
      ambiguity_reason: points[0]?.why,
    }),
    rewrite: async () => ({
      ...rewriteOf(refinement),
      surfaced_missing_context: missingContext(points, repository),
      wild_assumption,
    }),
    plan: async (roster) => ({ ...planByRules(reading, domains, roster), wild_assumption }),
  };
}
