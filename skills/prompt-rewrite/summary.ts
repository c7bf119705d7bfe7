import { classifyReading } from "../../scoring/classification/classify.js";
import type { Reading } from "../../scoring/reading/reading.js";
import type { Refinement } from "../refine-prompt/refine.js";
import { type ActionKind, actionsOf } from "../refine-prompt/rules/actions.js";
import { phrase } from "../refine-prompt/rules/phrasing.js";

const MOST_CLAUSES = 2;
const LONGEST_CLAUSE = 140;
/** For these the rules know no more than the goal says. */
const NOTHING_TO_ADD: ActionKind[] = [
  "change",
  "wish",
  "expect",
  "address",
  "detail",
  "step",
  "exclude",
  "style",
  "document",
  "ask",
];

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
export function expectedCheck({ reading, confidence, stack }: Refinement): string | undefined {
  if (reading.kind !== "task" || !canSummarise(reading)) return undefined;
  if (confidence.band === "low") return undefined;
  const lead = actionsOf(reading, classifyReading(reading).request_type).find(
    ({ kind }) => !NOTHING_TO_ADD.includes(kind),
  );
  return lead && phrase(lead, { testRunner: stack?.test_runner, place: undefined }).criteria[1];
}
