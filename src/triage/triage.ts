import { afterBypassPrefix, DEFAULT_BYPASS_PREFIX } from "../../resolvers/prompt.js";
import { type Classification, type ClassifyOptions, classifyReading } from "../../scoring/classification/classify.js";
import { assess, type Confidence } from "../../scoring/confidence.js";
import type { Gap } from "../../scoring/gaps/gap.js";
import { type FireOn, type Gate, tier0 } from "../../skills/prompt-optimizer/tier0.js";
import { type Row, type RowError, type RowId, toRow } from "./row.js";
import { type OnProgress, recordsOf, type TriageSource } from "./source.js";

export interface TriageOptions {
  /** Default `unclear`. */
  fireOn?: FireOn;
  bypassPrefix?: string;
  classifier?: ClassifyOptions;
  onProgress?: OnProgress;
}

export interface TriageVerdict extends Confidence {
  id: RowId;
  classification: Classification;
  /** What the gate on every prompt would do, with no model. */
  gate: Gate;
}

export type TriageResult = TriageVerdict | RowError;

export interface JudgedRow {
  row: Row;
  verdict: TriageVerdict;
  gaps: Gap[];
}

/** One result for each prompt, in order, as they are read. A bad row yields an error and the rest go on. */
export async function* triage(source: TriageSource, options: TriageOptions = {}): AsyncGenerator<TriageResult> {
  for await (const judged of judgeRows(source, options)) yield "error" in judged ? judged : judged.verdict;
}

export async function* judgeRows(source: TriageSource, options: TriageOptions): AsyncGenerator<JudgedRow | RowError> {
  let ordinal = 0;
  for await (const record of recordsOf(source, options.onProgress)) {
    const row = toRow(record, ++ordinal);
    yield "error" in row ? row : judge(row, options);
  }
}

function judge(row: Row, options: TriageOptions): JudgedRow {
  const { fireOn = "unclear", bypassPrefix = DEFAULT_BYPASS_PREFIX, classifier } = options;
  const assessment = assess({ raw: afterBypassPrefix(row.text, bypassPrefix) ?? row.text });
  const { band, score, dimensions, reasons } = assessment.confidence;
  const classification = classifyReading(assessment.reading, classifier);
  const { gate } = tier0({ prompt: row.text, followUp: row.followUp, fireOn, bypassPrefix, assessment });
  return {
    row,
    gaps: assessment.gaps,
    verdict: { id: row.id, band, score, dimensions, reasons, classification, gate },
  };
}
