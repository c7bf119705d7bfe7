import type { Job, Yield } from "../job.js";

/** Code has already read each clause, as the flow depends on it. */
export function decompose({ clauses }: Job): Yield<"semantic-decomposer"> {
  return { clauses: clauses.map(({ id, function: own, phase, rule }) => ({ id, function: own, phase, rule })) };
}
