import type { Clause } from "../contract.js";
import type { Job, Yield } from "../job.js";
import type { Cues } from "../source/cues.js";
import { type Prompt, promptOf, ruleOf, withFunction } from "./placed.js";

/** Breaking it fails the task, and one can tell whether it was broken. */
function isHardRule(clause: Clause, cues: Cues): boolean {
  const text = ruleOf(clause);
  if (clause.function === "gate" || clause.rule !== undefined) return true;
  const isLimit = cues.has(text, "retry") && cues.has(text, "count");
  // A gate or a limit that had to stay in its place among the steps is no less hard.
  if (clause.function === "step") return isLimit || cues.has(text, "gate", "approval");
  if (clause.function === "task") return isLimit && cues.has(text, "condition");
  if (!["rule", "autonomy"].includes(clause.function)) return false;
  const isBan = cues.prohibits(text) && !cues.has(text, "neverAsks") && !/^avoid|^vermeide/i.test(text);
  return isBan || isLimit || cues.has(text, "readOnly", "approval");
}

/** As this pass sorted them, or as `rules` would in a revision that leaves the pass out. */
export function hardRules({ job, clauses, cues }: Prompt): Clause[] {
  const sorted = job.yields["philosophy-constraints-classifier"];
  const ids = new Set(sorted?.hard_rules);
  return clauses.filter((clause) => (sorted ? ids.has(clause.id) : isHardRule(clause, cues)));
}

export function classify(job: Job): Yield<"philosophy-constraints-classifier"> {
  const { clauses, cues } = promptOf(job);
  const ids = (some: Clause[]): string[] => some.map(({ id }) => id);
  return {
    philosophy: ids(withFunction(clauses, "philosophy")),
    constraints: ids(withFunction(clauses, "rule").filter((clause) => !isHardRule(clause, cues))),
    hard_rules: ids(clauses.filter((clause) => isHardRule(clause, cues))),
    ambiguities: withFunction(clauses, "task", "step", "rule", "gate", "criterion").flatMap(({ id, text }) => {
      const words = cues.find("vague", text);
      return words ? [{ clause: id, words }] : [];
    }),
  };
}
