import { quote } from "../../wording.js";
import type { Fault, Job, Yield } from "../job.js";

const citedBy = (lines: readonly { from: string[] }[] = []): Set<string> => new Set(lines.flatMap(({ from }) => from));

/** Every rule, and every clause with a wrong path, has a criterion or a reason for having none. */
export function uncoveredRules({ clauses, yields }: Job, { lines }: Yield<"xml-prompt-assembler">): Fault[] {
  const built = yields["success-criteria-builder"];
  if (!built) return [];
  const { hard_rules = [], constraints = [] } = yields["philosophy-constraints-classifier"] ?? {};
  const paths = yields["anti-pattern-synthesizer"]?.anti_patterns ?? [];
  const written = citedBy([...built.criteria, ...paths.filter(({ criterion }) => criterion?.trim())]);
  const wanted = new Set([...hard_rules, ...constraints, ...citedBy(paths)]);
  const checked = citedBy(lines.filter(({ tag }) => tag === "success_criteria"));
  const excused = new Set(built.uncovered.filter(({ reason }) => reason.trim()).map(({ clause }) => clause));
  return clauses
    .filter(({ id }) => wanted.has(id) && !checked.has(id) && !excused.has(id))
    .map(({ id, text }) => ({
      pass: written.has(id) ? "xml-prompt-assembler" : "success-criteria-builder",
      message: `no criterion checks ${id} ${quote(text, 60)}, and \`uncovered\` gives no reason`,
    }));
}
