import { asStated, type Clause, type ClauseFunction, isInPhase, type Line, OPTIONS_ID, type Tag } from "../contract.js";
import type { Job, Yield } from "../job.js";

import { quoted } from "../wording.js";
import { type Prompt, promptOf, withFunction } from "./placed.js";

const TAG_OF: Record<Exclude<ClauseFunction, "none">, Tag> = {
  task: "task",
  in_scope: "in_scope",
  out_of_scope: "out_of_scope",
  goal: "goal",
  philosophy: "philosophy",
  context: "context",
  phase: "phase",
  step: "steps",
  output: "constraints",
  gate: "constraints",
  rule: "constraints",
  anti_pattern: "anti_patterns",
  new_finding: "new_finding_rule",
  ambiguity: "ambiguity_handling",
  autonomy: "autonomy_guardrails",
  criterion: "success_criteria",
};
const TAG_IN_PHASE: Partial<Record<ClauseFunction, Tag>> = { output: "output", gate: "gate", rule: "hard_rule" };

const GAP_TAGS = {
  ambiguity: "ambiguity_handling",
  new_findings: "new_finding_rule",
  autonomy: "autonomy_guardrails",
  gates: "autonomy_guardrails",
  empty_output: "success_criteria",
  traceability: "success_criteria",
} as const;

const PROSE: readonly Tag[] = ["task", "goal", "context"];
const SENTENCES_A_LINE = 8;

function tagOf({ function: own, phase }: Clause): Tag | undefined {
  if (own === "none") return undefined;
  return (phase === undefined ? undefined : TAG_IN_PHASE[own]) ?? TAG_OF[own];
}

/** Each clause word for word. Neighbours in one paragraph of prose stay on one line. */
function statedLines(clauses: Clause[]): Line[] {
  const lines: Line[] = [];
  for (const [at, clause] of clauses.entries()) {
    const { id, text, paragraph } = clause;
    const tag = tagOf(clause);
    if (!tag) continue;
    const last = lines.at(-1);
    const follows =
      last?.tag === tag && clauses[at - 1]?.paragraph === paragraph && last.from.at(-1) === clauses[at - 1]?.id;
    if (follows && PROSE.includes(tag) && last.from.length < SENTENCES_A_LINE) {
      last.text += `${/[.!?:。]$/.test(last.text.slice(-1)) ? " " : "\n"}${text}`;
      last.from.push(id);
    } else {
      lines.push({ tag, text: asStated(clause), from: [id], phase: isInPhase(tag) ? (clause.phase ?? 1) : undefined });
    }
  }
  return lines;
}

/** A rule that rides on the task is stated again among the rules. One in a step stays with its step. */
function secondJobs(clauses: Clause[]): Line[] {
  return clauses.flatMap(({ id, rule, phase, topic }): Line[] => {
    if (!rule || phase !== undefined) return [];
    return [{ tag: "constraints", text: `${topic ? `[${topic}] ` : ""}${rule}`, from: [id] }];
  });
}

function optionLines({ job, clauses, cues, say }: Prompt): Line[] {
  if (job.revision) return [];
  const lines: Line[] = [];
  const add = (tag: Tag, text: string, from = OPTIONS_ID): void => void lines.push({ tag, text, from: [from] });
  const [step] = withFunction(clauses, "step");
  if (step && withFunction(clauses, "task").length === 0) add("task", say.phasesAsTask, step.id);
  if (job.run_style === "autonomous" && !clauses.some(({ text }) => cues.has(text, "unattended", "neverAsks")))
    add("autonomy_guardrails", say.unattended);
  const absent = job.terms.filter((term) => !clauses.some(({ text }) => text.includes(term)));
  if (absent.length > 0) add("context", say.terms(absent.join(", ")));
  return lines;
}

function derivedLines({ yields }: Job): Line[] {
  const gaps = yields["implicit-behavior-surfacer"]?.gaps.filter((gap) => gap.as === "default") ?? [];
  const line =
    (tag: Tag) =>
    ({ text, from }: Pick<Line, "text" | "from">): Line => ({ tag, text, from });
  return [
    ...(yields["anti-pattern-synthesizer"]?.anti_patterns.map(line("anti_patterns")) ?? []),
    ...(yields["success-criteria-builder"]?.criteria.map(line("success_criteria")) ?? []),
    ...gaps.map((gap) => line(GAP_TAGS[gap.kind])(gap)),
  ];
}

export function assemble(job: Job): Yield<"xml-prompt-assembler"> {
  const prompt = promptOf(job);
  const { clauses, cues } = prompt;
  const gaps = job.yields["implicit-behavior-surfacer"]?.gaps ?? [];
  const lines = [...statedLines(clauses), ...secondJobs(clauses), ...optionLines(prompt), ...derivedLines(job)];
  const lacksTask = !job.revision && !lines.some(({ tag }) => tag === "task");
  const blank = clauses.find(({ text }) => /\bTBD\b|\[(?:TODO|insert)\b/i.test(text));
  return {
    lines,
    edits: job.revision?.edits ?? [],
    omitted: withFunction(clauses, "none").map(({ id, text }) => ({
      clause: id,
      reason: cues.has(text, "courtesy")
        ? "a courtesy, which asks nothing"
        : "layout, which the tags and [topics] now carry",
    })),
    assumptions: [],
    follow_ups: [
      ...(lacksTask ? ["The prompt has rules and no task. Is the task given elsewhere?"] : []),
      ...(blank ? [`${quoted(blank.text, 80)} seems to hold a placeholder.`] : []),
      ...gaps.filter((gap) => gap.as === "follow_up").map(({ text }) => text),
    ],
  };
}
