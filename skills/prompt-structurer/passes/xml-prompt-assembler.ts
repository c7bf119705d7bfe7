import { asStated, type Clause, isInPhase, type Line, OPTIONS_ID, TAG_OF, type Tag } from "../contract.js";
import type { Job, Yield } from "../job.js";
import { type PlacedPrompt, placedPrompt, withFunction } from "./placed.js";

const GAP_TAGS = {
  ambiguity: "ambiguity_handling",
  new_findings: "new_finding_rule",
  autonomy: "autonomy_guardrails",
  gates: "autonomy_guardrails",
  empty_output: "success_criteria",
  traceability: "success_criteria",
} as const;

const PROSE: readonly Tag[] = ["task", "goal", "context", "section"];
const SENTENCES_A_LINE = 12;

function tagOf({ function: own, phase }: Clause): Tag | undefined {
  if (!["output", "gate", "rule"].includes(own)) return TAG_OF[own];
  if (phase === undefined) return "constraints";
  return own === "rule" ? "hard_rule" : TAG_OF[own];
}

/** Each clause word for word. Neighbours in one paragraph of prose stay on one line. */
function statedLines(clauses: Clause[]): Line[] {
  const lines: Line[] = [];
  for (const [at, clause] of clauses.entries()) {
    const { id, text, paragraph, topic, is_block } = clause;
    const tag = tagOf(clause);
    if (!tag) continue;
    const [last, before] = [lines.at(-1), clauses[at - 1]];
    const follows = last?.tag === tag && before?.paragraph === paragraph && last.from.at(-1) === before.id;
    if (follows && !topic && PROSE.includes(tag) && last.from.length < SENTENCES_A_LINE) {
      last.text += `${/[.!?:。]/.test(last.text.slice(-1)) && !before.is_block ? " " : "\n"}${text}`;
      last.from.push(id);
    } else {
      const words = is_block ? { text, name: topic } : { text: asStated(clause) };
      lines.push({ tag, ...words, from: [id], phase: isInPhase(tag) ? (clause.phase ?? 1) : undefined });
    }
  }
  return lines;
}

/** A rule that rides on the task is stated again among the rules. One in a step stays with its step. */
function secondJobs(clauses: Clause[]): Line[] {
  return clauses.flatMap(({ id, rule, phase }): Line[] =>
    rule && phase === undefined ? [{ tag: "constraints", text: rule, from: [id] }] : [],
  );
}

function optionLines({ job, clauses, cues, say }: PlacedPrompt): Line[] {
  if (job.revision) return [];
  const lines: Line[] = [];
  const add = (tag: Tag, text: string): void => void lines.push({ tag, text, from: [OPTIONS_ID] });
  if (job.run_style === "autonomous" && !clauses.some(({ text }) => cues.has(text, "unattended", "neverAsks")))
    add(
      "autonomy_guardrails",
      say(
        "This run is unattended: nobody will answer a question.",
        "Dieser Lauf ist unbeaufsichtigt: Niemand antwortet.",
      ),
    );
  const absent = job.terms.filter((term) => !clauses.some((clause) => asStated(clause).includes(term)));
  if (absent.length > 0) add("context", `${say("Spelt exactly so", "Genau so geschrieben")}: ${absent.join(", ")}`);
  return lines;
}

function derivedLines({ yields }: Job): Line[] {
  const paths = yields["anti-pattern-synthesizer"]?.anti_patterns ?? [];
  const gaps = yields["implicit-behavior-surfacer"]?.gaps.filter((gap) => gap.as === "default") ?? [];
  const criteria = [
    ...(yields["success-criteria-builder"]?.criteria ?? []),
    ...paths.flatMap(({ criterion: text, from }) => (text?.trim() ? { text, from } : [])),
  ];
  const distinct = new Map(criteria.map((criterion) => [criterion.text, criterion]));
  return [
    ...paths.map(({ text, from }): Line => ({ tag: "anti_patterns", text, from })),
    ...[...distinct.values()].map(({ text, from }): Line => ({ tag: "success_criteria", text, from })),
    ...gaps.map(({ kind, text, from }): Line => ({ tag: GAP_TAGS[kind], text, from })),
  ];
}

export function assemble(job: Job): Yield<"xml-prompt-assembler"> {
  const prompt = placedPrompt(job);
  const { clauses } = prompt;
  const gaps = job.yields["implicit-behavior-surfacer"]?.gaps ?? [];
  const hasMatter = withFunction(clauses, "front_matter").length > 0;
  return {
    lines: [...statedLines(clauses), ...secondJobs(clauses), ...optionLines(prompt), ...derivedLines(job)],
    edits: job.revision?.edits ?? [],
    omitted: withFunction(clauses, "none").map(({ id }) => ({ clause: id, reason: "it asks nothing of the agent" })),
    assumptions: [],
    follow_ups: [
      ...(hasMatter ? ["A host reads front matter only at the top of a file: keep yours there, above the XML."] : []),
      ...gaps.filter((gap) => gap.as === "follow_up").map(({ text }) => text),
    ],
  };
}
