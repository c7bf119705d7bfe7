import type { Clause } from "../contract.js";
import type { Job, Yield } from "../job.js";
import { type Cues, cuesFor } from "../source/cues.js";
import { placedClauses, ruleOf, withFunction } from "./placed.js";

/** Breaking it fails the task, and one can tell whether it was broken. */
export function isHardRule(clause: Clause, cues: Cues): boolean {
  const text = ruleOf(clause);
  if (clause.function === "gate" || clause.rule !== undefined) return true;
  if (!["rule", "autonomy"].includes(clause.function)) return false;
  const isLimit = cues.has(text, "retry") && /\d|once|twice|two|three/i.test(text);
  const isBan = cues.prohibits(text) && !cues.has(text, "neverAsks") && !/^avoid|^vermeide/i.test(text);
  return isBan || isLimit || cues.has(text, "readOnly", "approval");
}

export function classify(job: Job): Yield<"philosophy-constraints-classifier"> {
  const cues = cuesFor(job.language);
  const clauses = placedClauses(job);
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
