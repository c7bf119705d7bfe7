import type { Clause, ClauseFunction } from "../contract.js";
import type { Entry } from "./entries.js";

/** What a line is for, by the tag that it stands in. */
export const FUNCTION_OF: Record<string, ClauseFunction> = {
  task: "task",
  in_scope: "in_scope",
  out_of_scope: "out_of_scope",
  goal: "goal",
  philosophy: "philosophy",
  context: "context",
  phases: "step",
  steps: "step",
  output: "output",
  gate: "gate",
  hard_rule: "rule",
  constraints: "rule",
  anti_patterns: "anti_pattern",
  new_finding_rule: "new_finding",
  ambiguity_handling: "ambiguity",
  autonomy_guardrails: "autonomy",
  success_criteria: "criterion",
};

export function entryAsClause({ id, text, path }: Entry): Clause {
  const own =
    path.map(({ name }) => (Object.hasOwn(FUNCTION_OF, name) ? FUNCTION_OF[name] : undefined)).findLast(Boolean) ??
    "context";
  const [section, child] = path;
  const phase = section?.name === "phases" && child ? section.children.indexOf(child) + 1 : undefined;
  return { id, text, function: own, paragraph: 0, phase };
}
