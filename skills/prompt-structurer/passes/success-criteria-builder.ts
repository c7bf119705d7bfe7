import { listed, oneLine } from "../../wording.js";
import type { Clause } from "../contract.js";
import type { Job, Yield } from "../job.js";
import { statusesIn } from "../source/key-words.js";
import { withoutEndMark } from "../wording.js";
import { hardRules } from "./philosophy-constraints-classifier.js";
import { citedRule, derivesLines, type Prompt, pointOf, promptOf, ruleOf, withFunction } from "./placed.js";

type Criterion = Yield<"success-criteria-builder">["criteria"][number];

/** A list, a second verb or a condition would not survive being put into the past. */
const NOT_ONE_ACT = /^(?:be|ever|[-*•]) | (?:and|but|if|unless|when|until) /;

const criterion = ({ id }: Clause, text: string): Criterion => ({ text, from: [id] });

/** Without these, an agent that did nothing would meet every other criterion. */
function delivered(prompt: Prompt): Criterion[] {
  const { job, clauses, cues, say } = prompt;
  if (withFunction(clauses, "criterion").length > 0 || job.revision) return [];
  const outputs = withFunction(clauses, "output");
  const forms = outputs.map((clause) => criterion(clause, say.output(citedRule(clause, prompt, clause.text))));
  const task =
    withFunction(clauses, "task").find(({ text }) => !text.endsWith(":")) ?? withFunction(clauses, "step").at(-1);
  const isStanding = clauses.some(({ text }) => cues.has(text, "role"));
  if (!task || isStanding || outputs.some(({ phase }) => phase === undefined)) return forms;
  return [criterion(task, (task.function === "task" ? say.done : say.reached)(pointOf(task, cues))), ...forms];
}

function statuses({ clauses, say }: Prompt): Criterion[] {
  const naming = clauses.filter((clause) => clause.function !== "context" && statusesIn(clause.text).length > 0);
  const words = [...new Set(naming.flatMap(({ text }) => statusesIn(text)))];
  return words.length < 2 ? [] : [{ text: say.statuses(listed(words, say.or)), from: naming.map(({ id }) => id) }];
}

/** "Never push to main" is checked as "You did not push to main". */
function keptRule(clause: Clause, prompt: Prompt): string {
  const rule = withoutEndMark(oneLine(ruleOf(clause)));
  const act = /^(?:please )?(?:don['’]?t|do not|never) ((?:[^.;:!,—–]|\.(?=\S)){1,140})$/i.exec(rule)?.[1];
  const isPlain = act && clause.phase === undefined && !clause.topic && !NOT_ONE_ACT.test(act);
  return isPlain ? `You did not ${act}.` : prompt.say.kept(citedRule(clause, prompt));
}

export function buildCriteria(job: Job): Yield<"success-criteria-builder"> {
  if (!derivesLines(job)) return { criteria: [], uncovered: [] };
  const prompt = promptOf(job);
  const { clauses, cues, say } = prompt;
  const wrongPaths =
    job.yields["anti-pattern-synthesizer"]?.anti_patterns.filter((path) => path.criterion.trim()) ?? [];
  const checked = new Set(wrongPaths.flatMap(({ from }) => from));
  const criteria = [
    ...delivered(prompt),
    ...statuses(prompt),
    ...wrongPaths.map(({ criterion: text, from }) => ({ text, from })),
    ...hardRules(prompt).flatMap((clause) =>
      checked.has(clause.id) ? [] : criterion(clause, keptRule(clause, prompt)),
    ),
    ...withFunction(clauses, "anti_pattern").map((clause) => criterion(clause, say.notRepeated(pointOf(clause, cues)))),
  ];
  const covered = new Set(criteria.flatMap(({ from }) => from));
  const broad = new Set(job.yields["philosophy-constraints-classifier"]?.constraints);
  const uncovered = clauses.filter(({ id }) => broad.has(id) && !covered.has(id));
  return {
    criteria,
    uncovered: uncovered.map(({ id }) => ({ clause: id, reason: "a criterion would only repeat it" })),
  };
}
