import type { Agent, DispatchPlan, Recommendation } from "./emissions.js";
import matrix from "./routing-matrix.json" with { type: "json" };

export type TaskClass = keyof typeof matrix;

export const ROUTING_MATRIX: Record<TaskClass, { covers: string; fallback_agents: string[] }> = matrix;

export interface DroppedEntry extends Recommendation {
  domain: string;
  cause: "not in the roster" | "not in the routing matrix";
}

function objection({ agent, matrix_basis }: Recommendation, roster: Set<string>): DroppedEntry["cause"] | undefined {
  if (!roster.has(agent)) return "not in the roster";
  return Object.hasOwn(ROUTING_MATRIX, matrix_basis) ? undefined : "not in the routing matrix";
}

/** Drops each invented agent or task class. A model that made one up is trusted less on its assumption too. */
export function guardPlan(
  plan: DispatchPlan,
  roster: readonly Agent[],
): { plan: DispatchPlan; dropped: DroppedEntry[] } {
  const names = new Set(roster.map(({ name }) => name));
  const dropped: DroppedEntry[] = [];
  const per_domain = plan.per_domain.map((part) => ({
    ...part,
    recommended_agents: part.recommended_agents.filter((entry) => {
      const cause = objection(entry, names);
      if (cause) dropped.push({ domain: part.domain, ...entry, cause });
      return !cause;
    }),
  }));
  const confidence = dropped.length > 0 ? "low" : plan.wild_assumption.confidence;
  return { plan: { ...plan, per_domain, wild_assumption: { ...plan.wild_assumption, confidence } }, dropped };
}
