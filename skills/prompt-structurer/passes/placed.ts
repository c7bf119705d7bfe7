import type { Clause } from "../contract.js";
import type { Job } from "../job.js";

/** The clauses, with the functions that the first two passes gave them. */
export function placedClauses({ clauses, yields }: Job): Clause[] {
  const placements = yields["semantic-decomposer"]?.clauses;
  const byId = new Map(placements?.map((placement) => [placement.id, placement]));
  const sorted = yields["philosophy-constraints-classifier"];
  const philosophy = new Set(sorted?.philosophy);
  const rules = new Set([...(sorted?.hard_rules ?? []), ...(sorted?.constraints ?? [])]);
  return clauses.flatMap((clause): Clause[] => {
    const placement = placements ? byId.get(clause.id) : clause;
    if (!placement) return [];
    const placed = { ...clause, function: placement.function, phase: placement.phase, rule: placement.rule };
    if (philosophy.has(clause.id)) return [{ ...placed, function: "philosophy" }];
    return [placed.function === "philosophy" && rules.has(clause.id) ? { ...placed, function: "rule" } : placed];
  });
}

export function withFunction(clauses: readonly Clause[], ...functions: Clause["function"][]): Clause[] {
  return clauses.filter((clause) => functions.includes(clause.function));
}

/** The words of a clause that state its rule. */
export function ruleOf({ rule, text }: Clause): string {
  return rule ?? text;
}

/** A light contract has no anti-patterns or criteria, and a revision does not start them. */
export function derivesLines({ revision }: Job): boolean {
  return revision?.is_full ?? true;
}
