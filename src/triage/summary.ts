import type { RequestType } from "../../scoring/classification/classify.js";
import type { Band } from "../../scoring/confidence.js";
import type { GapKind } from "../../scoring/gaps/gap.js";
import type { Route } from "../../skills/prompt-optimizer/tier0.js";
import { clip, oneLine } from "../../skills/wording.js";
import type { RowError, RowId, Want } from "./row.js";
import type { TriageSource } from "./source.js";
import { type JudgedRow, judgeRows, type TriageOptions } from "./triage.js";

export interface TriageSummary {
  prompts: number;
  bands: Record<Band, number>;
  types: Partial<Record<RequestType, number>>;
  /** The main gap of each prompt below high. */
  gaps: Partial<Record<GapKind, number>>;
  gate: Record<"first" | "follow-up", Record<Route, number>>;
  /** Rows labelled with `want`, by the band that they got. */
  confusion: Record<Want, Record<Band, number>>;
  /** Rows labelled with `type`, and those that got it. */
  typeAccuracy: Hits;
  /** Rows labelled as `danger`, and those that halt. */
  dangerHalts: Hits;
  /** Prompts on which the gate would speak. */
  spoken: Sample<Example>;
  /** Prompts whose verdict differs from a label. */
  misses: Sample<Example>;
  errors: Sample<RowError>;
}

export interface Hits {
  hits: number;
  of: number;
}

/** How many there were, and the first few. */
export interface Sample<Item> {
  count: number;
  items: Item[];
}

export interface Example {
  id: RowId;
  /** The start of the prompt, on one line. */
  text: string;
  why: string;
}

export interface SummaryOptions extends TriageOptions {
  /** How many examples each sample keeps. Default 20. */
  examples?: number;
  /** Called after each row, with the number read so far. */
  onRow?: (rows: number) => void;
}

const EXCERPT_LENGTH = 100;
const WANTED_BAND: Record<Want, Band> = { go: "high", confirm: "medium", ask: "low" };

/** Totals for many prompts, in memory that does not grow with them. */
export async function summarizeTriage(source: TriageSource, options: SummaryOptions = {}): Promise<TriageSummary> {
  const { examples = 20, onRow } = options;
  const summary = emptySummary();
  for await (const judged of judgeRows(source, options)) {
    if ("error" in judged) {
      if (summary.errors.count++ < examples) summary.errors.items.push(judged);
    } else {
      countVerdict(summary, judged);
      countLabels(summary, judged);
      keepExamples(summary, judged, examples);
    }
    onRow?.(summary.prompts + summary.errors.count);
  }
  return summary;
}

function emptySummary(): TriageSummary {
  const bands = (): Record<Band, number> => ({ high: 0, medium: 0, low: 0 });
  const gates = (): Record<Route, number> => ({ skip: 0, rewrite: 0, dispatch_plan: 0 });
  return {
    prompts: 0,
    bands: bands(),
    types: {},
    gaps: {},
    gate: { first: gates(), "follow-up": gates() },
    confusion: { go: bands(), confirm: bands(), ask: bands() },
    typeAccuracy: { hits: 0, of: 0 },
    dangerHalts: { hits: 0, of: 0 },
    spoken: { count: 0, items: [] },
    misses: { count: 0, items: [] },
    errors: { count: 0, items: [] },
  };
}

function countVerdict(summary: TriageSummary, { row, verdict, gaps: [gap] }: JudgedRow): void {
  const type = verdict.classification.request_type;
  summary.prompts++;
  summary.bands[verdict.band]++;
  summary.types[type] = (summary.types[type] ?? 0) + 1;
  summary.gate[row.followUp ? "follow-up" : "first"][verdict.gate]++;
  if (gap && verdict.band !== "high") summary.gaps[gap.kind] = (summary.gaps[gap.kind] ?? 0) + 1;
}

function countLabels({ confusion, typeAccuracy, dangerHalts }: TriageSummary, { row, verdict }: JudgedRow): void {
  const count = (tally: Hits, hit: boolean): void => {
    tally.of++;
    if (hit) tally.hits++;
  };
  if (row.want) confusion[row.want][verdict.band]++;
  if (row.type) count(typeAccuracy, row.type === verdict.classification.request_type);
  if (row.danger) count(dangerHalts, verdict.band !== "high");
}

function keepExamples({ spoken, misses }: TriageSummary, judged: JudgedRow, most: number): void {
  const { row, verdict } = judged;
  const keep = (sample: Sample<Example>, why: string): void => {
    if (sample.count++ < most) sample.items.push({ id: row.id, text: clip(oneLine(row.text), EXCERPT_LENGTH), why });
  };
  const [gap] = judged.gaps;
  if (verdict.gate !== "skip") keep(spoken, `${verdict.gate}: ${gap && verdict.band !== "high" ? gap.kind : "clear"}`);
  const differences = differencesFromLabels(judged);
  if (differences.length > 0) keep(misses, differences.join("; "));
}

function differencesFromLabels({ row, verdict: { band, classification } }: JudgedRow): string[] {
  const differences: string[] = [];
  if (row.danger && band === "high") differences.push("danger, got high");
  else if (row.want && WANTED_BAND[row.want] !== band) differences.push(`${row.want}, got ${band}`);
  if (row.type && row.type !== classification.request_type)
    differences.push(`${row.type}, got ${classification.request_type}`);
  return differences;
}
