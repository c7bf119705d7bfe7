import type { Clause } from "../contract.js";
import type { Job } from "../job.js";
import { type Cues, cuesFor } from "../source/cues.js";

/** The clauses, with the functions that the first two passes gave them. */
function placedClauses({ clauses, yields }: Job): Clause[] {
  const placements = new Map(yields["semantic-decomposer"]?.clauses.map((placement) => [placement.id, placement]));
  const sorted = yields["philosophy-constraints-classifier"];
  const philosophy = new Set(sorted?.philosophy);
  const rules = new Set([...(sorted?.hard_rules ?? []), ...(sorted?.constraints ?? [])]);
  return clauses.map((clause): Clause => {
    const { function: own, phase, rule } = placements.get(clause.id) ?? clause;
    const placed = { ...clause, function: own, phase, rule };
    if (philosophy.has(clause.id)) return { ...placed, function: "philosophy" };
    return own === "philosophy" && rules.has(clause.id) ? { ...placed, function: "rule" } : placed;
  });
}

/** What a pass done by `rules` works with. */
export interface PlacedPrompt {
  job: Job;
  clauses: Clause[];
  /** The clauses short enough for a cue word to tell their point. Nothing is derived from a block. */
  sentences: Clause[];
  cues: Cues;
  /** A line to add, in the prompt's language. */
  say(english: string, german: string): string;
}

export function placedPrompt(job: Job): PlacedPrompt {
  const clauses = placedClauses(job);
  const sentences = clauses.filter(({ is_block }) => !is_block);
  const say: PlacedPrompt["say"] = (english, german) => (job.language === "de" ? german : english);
  return { job, clauses, sentences, cues: cuesFor(job.language), say };
}

export function withFunction(clauses: readonly Clause[], ...functions: Clause["function"][]): Clause[] {
  return clauses.filter((clause) => functions.includes(clause.function));
}
