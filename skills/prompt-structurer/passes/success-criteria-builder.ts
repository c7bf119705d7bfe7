import type { Job, Yield } from "../job.js";

/** Rules can check only the wrong paths that they know. Any other criterion of theirs would repeat its rule. */
export function buildCriteria({ yields }: Job): Yield<"success-criteria-builder"> {
  const { hard_rules = [], constraints = [] } = yields["philosophy-constraints-classifier"] ?? {};
  const paths = yields["anti-pattern-synthesizer"]?.anti_patterns ?? [];
  const checked = new Set(paths.flatMap(({ criterion, from }) => (criterion?.trim() ? from : [])));
  const unchecked = [...hard_rules, ...constraints].filter((id) => !checked.has(id));
  return {
    criteria: [],
    uncovered: unchecked.map((clause) => ({ clause, reason: "a criterion would only repeat it" })),
  };
}
