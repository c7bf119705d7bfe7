import type { Tag } from "../contract.js";
import type { Job, Yield } from "../job.js";
import { hardRules } from "../passes/philosophy-constraints-classifier.js";
import { derivesLines, promptOf, ruleOf } from "../passes/placed.js";
import { quoted } from "../wording.js";
import type { Fault } from "./fault.js";

const citedBy = (lines: readonly { from: string[] }[] = []): Set<string> => new Set(lines.flatMap(({ from }) => from));

/** Constraints, anti-patterns and criteria cover the same behaviours, in a flow that writes all three. */
export function uncoveredRules(job: Job, { lines }: Yield<"xml-prompt-assembler">): Fault[] {
  const wrongPaths = job.yields["anti-pattern-synthesizer"];
  const criteria = job.yields["success-criteria-builder"];
  if (!wrongPaths || !criteria || !derivesLines(job)) return [];
  const inTag = (wanted: Tag): Set<string> => citedBy(lines.filter(({ tag }) => tag === wanted));
  const [warned, checked] = [inTag("anti_patterns"), inTag("success_criteria")];
  const [synthesized, built] = [citedBy(wrongPaths.anti_patterns), citedBy(criteria.criteria)];
  const prompt = promptOf(job);
  const hard = new Set(hardRules(prompt).map(({ id }) => id));
  const broad = new Set(job.yields["philosophy-constraints-classifier"]?.constraints);
  const excused = new Set(criteria.uncovered.filter(({ reason }) => reason.trim()).map(({ clause }) => clause));

  return prompt.clauses.flatMap((clause): Fault[] => {
    const { id } = clause;
    const named = `${id} ${quoted(ruleOf(clause), 60)}`;
    if (hard.has(id) && !warned.has(id))
      return [
        {
          pass: synthesized.has(id) ? "xml-prompt-assembler" : "anti-pattern-synthesizer",
          message: `the hard rule ${named} has no anti-pattern`,
        },
      ];
    if (checked.has(id) || !(warned.has(id) || (broad.has(id) && !excused.has(id)))) return [];
    return [
      {
        pass: built.has(id) ? "xml-prompt-assembler" : "success-criteria-builder",
        message: `no criterion checks ${named}`,
      },
    ];
  });
}
