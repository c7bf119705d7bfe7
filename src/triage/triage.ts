import { InputError } from "../../resolvers/input-error.js";
import { afterBypassPrefix, DEFAULT_BYPASS_PREFIX } from "../../resolvers/prompt.js";
import { type Classification, type ClassifyOptions, classifyReading } from "../../scoring/classification/classify.js";
import { assess, type Confidence } from "../../scoring/confidence.js";
import type { Gap } from "../../scoring/gaps/gap.js";
import type { Reading } from "../../scoring/reading/reading.js";
import { type FireOn, needsModel, type Route, tier0 } from "../../skills/prompt-optimizer/tier0.js";
import { ticketBand } from "../../skills/refine-ticket/review.js";
import { type Row, type RowError, type RowId, toRow } from "./row.js";
import { type OnProgress, recordsOf, type TriageSource } from "./source.js";

export interface TriageOptions {
  /** Default `unclear`. */
  fireOn?: FireOn;
  bypassPrefix?: string;
  classifier?: ClassifyOptions;
  onProgress?: OnProgress;
  /** Told of a row that was read, though perhaps not as it was meant. */
  onWarning?: (message: string) => void;
}

export interface TriageVerdict extends Confidence {
  id: RowId;
  classification: Classification;
  /** What the advice on every prompt would do, with no model. */
  gate: Route;
  /** Of a row with a title and no `text`: how many criteria it states. With any, they decide `band` and `reasons`. */
  criteria?: number;
}

export type TriageResult = TriageVerdict | RowError;

export interface JudgedRow {
  row: Row;
  verdict: TriageVerdict;
  gaps: Gap[];
  reading: Reading;
}

/** One result for each prompt, in order, as they are read. A bad row yields an error and the rest go on. */
export async function* triage(source: TriageSource, options: TriageOptions = {}): AsyncGenerator<TriageResult> {
  for await (const judged of judgeRows(source, options)) yield "error" in judged ? judged : judged.verdict;
}

export async function* judgeRows(source: TriageSource, options: TriageOptions): AsyncGenerator<JudgedRow | RowError> {
  let ordinal = 0;
  for await (const record of recordsOf(source, options.onProgress)) {
    const row = toRow(record, ++ordinal);
    if ("warning" in record && record.warning) options.onWarning?.(`line ${record.line}: ${record.warning}`);
    yield "error" in row ? row : row.ticket ? await judgeTicket(row, options) : judge(row, options);
  }
}

/** As `work --ticket` would: by its criteria, or like a prompt when it has none. */
async function judgeTicket(row: Row, options: TriageOptions): Promise<JudgedRow | RowError> {
  const { fromObject, promptOf, ticketOf } = await import("../../resolvers/ticket.js");
  try {
    const ticket = ticketOf(fromObject(row.ticket));
    const judged = judge({ ...row, text: promptOf(ticket) }, options);
    const criteria = ticket.criteria.length;
    if (criteria === 0) return { ...judged, verdict: { ...judged.verdict, criteria } };
    return {
      ...judged,
      gaps: [],
      verdict: { ...judged.verdict, ...ticketBand(ticket.criteria, judged.reading), criteria },
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { id: row.id, error: error.message };
  }
}

function judge(row: Row, options: TriageOptions): JudgedRow {
  const { fireOn = "unclear", bypassPrefix = DEFAULT_BYPASS_PREFIX, classifier } = options;
  const assessment = assess({ raw: afterBypassPrefix(row.text, bypassPrefix) ?? row.text });
  const { band, score, dimensions, reasons } = assessment.confidence;
  const classification = classifyReading(assessment.reading, classifier);
  const decision = tier0({ prompt: row.text, followUp: row.followUp, fireOn, bypassPrefix, assessment });
  const gate = needsModel(decision, fireOn) ? "skip" : decision.gate;
  return {
    row,
    gaps: assessment.gaps,
    reading: assessment.reading,
    verdict: { id: row.id, band, score, dimensions, reasons, classification, gate },
  };
}
