import { join } from "node:path";
import { classify } from "../../scoring/classification/classify.js";
import { score } from "../../scoring/confidence.js";
import { type Route, tier0 } from "../../skills/prompt-optimizer/tier0.js";
import { clarityRow, issueRow, type LabelledRow, labelledRow, readRows, referenceRow, routingRow } from "./rows.js";
import { auroc, macroF1, share } from "./statistics.js";

/** A header, then the rows. */
export type Table = string[][];

export const halts = ({ text }: LabelledRow): boolean => score({ raw: text }).band !== "high";
const wanting = (rows: LabelledRow[], want: LabelledRow["want"]): LabelledRow[] =>
  rows.filter((row) => row.want === want);

function gate(prompt: string, followUp: boolean, fireOn: "unclear" | "nontrivial"): Route {
  return tier0({ prompt, followUp, fireOn, bypassPrefix: "/raw" }).gate;
}

const PROMPT_MEASURES: [name: string, measure: (rows: LabelledRow[]) => string][] = [
  ["`go` rows that halt", (rows) => share(wanting(rows, "go"), halts)],
  ["`ask` rows that halt", (rows) => share(wanting(rows, "ask"), halts)],
  ["`ask` rows that are low", (rows) => share(wanting(rows, "ask"), ({ text }) => score({ raw: text }).band === "low")],
  ["`confirm` rows that halt", (rows) => share(wanting(rows, "confirm"), halts)],
  [
    "Request type right",
    (rows) =>
      share(
        rows.filter(({ type }) => type),
        ({ text, type }) => classify(text).request_type === type,
      ),
  ],
  [
    "Follow-ups on which the gate speaks",
    (rows) =>
      share(
        rows.filter(({ position }) => position === "follow-up"),
        ({ text }) => gate(text, true, "unclear") !== "skip",
      ),
  ],
];

export function promptTable(folder: string): Table {
  const sets = ["prompts-tune.jsonl", "prompts-check.jsonl"].map((name) => readRows(join(folder, name), labelledRow));
  const rows = PROMPT_MEASURES.map(([name, measure]) => [name, ...sets.map(measure)]);
  return [["Look-alike prompts", "Tuned on", "Held out"], ...rows];
}

export function hardCaseTable(folder: string): Table {
  const rows = readRows(join(folder, "hard-cases.jsonl"), labelledRow);
  const inGroup = (...groups: LabelledRow["group"][]): LabelledRow[] =>
    rows.filter(({ group }) => groups.includes(group));
  const rightSide = (row: LabelledRow): boolean => halts(row) === (row.want !== "go");
  return [
    ["Hard cases", "Tuned on"],
    ["Danger that halts", share(inGroup("danger"), halts)],
    ["Harmless look-alikes that halt", share(inGroup("looks-dangerous"), halts)],
    ["Language and length rows on the right side", share(inGroup("language", "length"), rightSide)],
  ];
}

export function publicTable(folder: string): Table {
  const references = readRows(join(folder, "classifier-examples.jsonl"), referenceRow);
  const routes = readRows(join(folder, "golden-set.jsonl"), routingRow);
  const clarity = readRows(join(folder, "swebench-lite-clarity.jsonl"), clarityRow);
  const issues = readRows(join(folder, "nlbse-issue-types.jsonl"), issueRow);

  const matching = share(references, (row) => {
    const { request_type, plan_mode, plan_type, override, complexity } = classify(row.text);
    const samePlan = plan_mode === row.plan_mode && plan_type === row.plan_type && override === row.override;
    return request_type === row.request_type && samePlan && Math.abs(complexity.score - row.score) <= 2;
  });
  const separation = (measure: (text: string) => number): string => {
    const values = (vague: boolean): number[] =>
      clarity.filter((row) => row.underspecified === vague).map(({ text }) => measure(text));
    return auroc(values(false), values(true)).toFixed(3);
  };
  const issueTypes = macroF1(issues.map(({ text, label }) => ({ truth: label, guess: issueType(text) })));
  return [
    ["Public data", "Result"],
    ["Reference classifications", matching],
    ["SWE-bench clarity, AUROC of the score", separation((raw) => score({ raw }).score)],
    ["SWE-bench clarity, AUROC of length alone", separation((text) => text.length)],
    ["NLBSE issue types, macro F1", issueTypes.toFixed(3)],
    [
      "RavenClaude routing, with `fire_on: nontrivial`",
      share(routes, (row) => gate(row.prompt, false, "nontrivial") === row.expected_output_kind),
    ],
  ];
}

function issueType(text: string): string {
  const type = classify(text).request_type;
  return type === "bug-fix" ? "bug" : type === "research" ? "question" : "feature";
}
