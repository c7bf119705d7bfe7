import type { Reading } from "../../scoring/reading/reading.js";
import type { CriterionKind } from "../refine-prompt/criterion.js";
import type { Refinement } from "../refine-prompt/refine.js";

const MOST_CLAUSES = 2;
const LONGEST_CLAUSE = 140;
const SHOWN_BY: Partial<Record<CriterionKind, string>> = {
  change: "A test or a command that fails before the change and passes after.",
  keep: "The same behaviour as before: the tests pass on both sides of the change.",
  measure: "The same results in less time, with the timings from before and after.",
};

/**
 * Whether the rules may put a prompt in their own words. In a longer one they can pick the wrong clause for the goal,
 * and here, unlike in a run, no user sees the result before the agent does. In a loss, every word counts.
 */
export function canSummarise({ language, clauses, losses }: Reading): boolean {
  if (losses.length > 0) return false;
  const telling = clauses.filter(({ role }) => role !== "prohibition" && role !== "chat");
  return (
    language === "en" && telling.length <= MOST_CLAUSES && telling.every(({ text }) => text.length <= LONGEST_CLAUSE)
  );
}

/** How the result would show, beyond the prompt's own words. A vague prompt gets none. */
export function expectedCheck({ reading, reconstruction }: Refinement): string | undefined {
  const [lead] = reading.kind === "task" && canSummarise(reading) ? reconstruction.reconstructed_ac : [];
  return lead?.kind && SHOWN_BY[lead.kind];
}
