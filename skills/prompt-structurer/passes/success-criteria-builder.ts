import type { Clause } from "../contract.js";
import type { Job, Yield } from "../job.js";
import { cuesFor } from "../source/cues.js";
import { statusesIn } from "../source/key-words.js";
import { listed, quoted } from "../wording.js";
import { hardRules, keptRule } from "./anti-pattern-synthesizer.js";
import { derivesLines, placedClauses, withFunction } from "./placed.js";

type Criterion = Yield<"success-criteria-builder">["criteria"][number];

const criterion = ({ id }: Clause, text: string): Criterion => ({ text, from: [id] });

/** Without this, an agent that did nothing would meet every other criterion. */
function delivered(clauses: Clause[], job: Job): Criterion[] {
  if (withFunction(clauses, "criterion").length > 0 || job.revision) return [];
  const outputs = withFunction(clauses, "output").map((clause) =>
    criterion(clause, `What you hand over matches ${quoted(clause.text)}.`),
  );
  const [task] = withFunction(clauses, "task");
  const isRole = task && cuesFor(job.language).has(task.text, "role");
  return outputs.length > 0 || !task || isRole
    ? outputs
    : [criterion(task, `${quoted(task.text)} is done in full, or you say which part is not.`)];
}

function statuses(clauses: Clause[]): Criterion[] {
  const naming = clauses.filter((clause) => clause.function !== "context" && statusesIn(clause.text).length > 0);
  const words = [...new Set(naming.flatMap(({ text }) => statusesIn(text)))];
  return words.length < 2
    ? []
    : [{ text: `A status is spelt exactly as given: ${listed(words, "or")}.`, from: naming.map(({ id }) => id) }];
}

export function buildCriteria(job: Job): Yield<"success-criteria-builder"> {
  const clauses = placedClauses(job);
  if (!derivesLines(job)) return { criteria: [], uncovered: [] };
  const wrongPaths = (job.yields["anti-pattern-synthesizer"]?.anti_patterns ?? []).filter((path) =>
    path.criterion.trim(),
  );
  const checked = new Set(wrongPaths.flatMap(({ from }) => from));
  const criteria = [
    ...delivered(clauses, job),
    ...statuses(clauses),
    ...wrongPaths.map(({ criterion: text, from }) => ({ text, from })),
    ...hardRules(job, clauses).flatMap((clause) => (checked.has(clause.id) ? [] : criterion(clause, keptRule(clause)))),
    ...withFunction(clauses, "anti_pattern").map((clause) =>
      criterion(clause, `This run does not repeat ${quoted(clause.text)}.`),
    ),
  ];
  const covered = new Set(criteria.flatMap(({ from }) => from));
  const broad = new Set(job.yields["philosophy-constraints-classifier"]?.constraints);
  const uncovered = clauses.filter(({ id }) => broad.has(id) && !covered.has(id));
  return {
    criteria,
    uncovered: uncovered.map(({ id }) => ({ clause: id, reason: "a criterion would only repeat it" })),
  };
}
