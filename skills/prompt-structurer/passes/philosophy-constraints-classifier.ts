import type { Clause } from "../contract.js";
import type { Job, Yield } from "../job.js";
import type { Cues } from "../source/cues.js";
import { placedPrompt, withFunction } from "./placed.js";

/** Breaking it fails the task, and one can tell whether it was broken. */
function isHardRule({ function: own, rule, text }: Clause, cues: Cues): boolean {
  if (own === "gate" || rule !== undefined) return true;
  if (own !== "rule" && own !== "autonomy") return false;
  const isLimit = cues.has(text, "retry") && cues.has(text, "count");
  return isLimit || cues.has(text, "readOnly", "approval") || (cues.prohibits(text) && !cues.has(text, "neverAsks"));
}

export function sortRules(job: Job): Yield<"philosophy-constraints-classifier"> {
  const { clauses, sentences, cues } = placedPrompt(job);
  const ids = (some: Clause[]): string[] => some.map(({ id }) => id);
  return {
    philosophy: ids(withFunction(clauses, "philosophy")),
    constraints: ids(withFunction(clauses, "rule").filter((clause) => !isHardRule(clause, cues))),
    hard_rules: ids(clauses.filter((clause) => isHardRule(clause, cues))),
    ambiguities: withFunction(sentences, "task", "step", "rule", "gate", "criterion").flatMap(({ id, text }) => {
      const words = cues.find("vague", text);
      return words ? [{ clause: id, words }] : [];
    }),
  };
}
