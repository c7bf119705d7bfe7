import type { Gap } from "./gaps.js";
import { read } from "./reading/read.js";
import type { Reading } from "./reading/reading.js";
import { missingFromRepository, type RepositoryFacts } from "./repository-facts.js";

export type Band = "high" | "medium" | "low";

export interface Dimensions {
  goal_clarity: number;
  scope_boundary: number;
  ac_evidence: number;
  stack_data: number;
  reversibility: number;
}

export interface Confidence {
  band: Band;
  score: number;
  dimensions: Dimensions;
  reasons: string[];
}

export interface ScoreInput {
  raw: string;
  ac?: (string | { text: string; anchor?: string })[];
  assumptions?: string[];
  /** The user's replies to the gate's questions, scored together with `raw`. */
  answers?: string[];
}

export interface Assessment {
  confidence: Confidence;
  reading: Reading;
  /** What matters most comes first. A band below high has at least one. */
  gaps: Gap[];
}

export function score(input: ScoreInput, facts?: RepositoryFacts): Confidence {
  return assess(input, facts).confidence;
}

/** The score, with the reading and the gaps behind it. `known` saves reading the same text twice. */
export function assess(input: ScoreInput, facts: RepositoryFacts = {}, known?: Reading): Assessment {
  const text = [input.raw, ...(input.answers ?? [])].join("\n\n");
  const reading = known?.text === text ? known : read(text);
  const missing = missingFromRepository(reading, facts).map((mention) => mention.text);
  const gaps: Gap[] = [];
  if (missing.length > 0) gaps.push({ kind: "missing-file", quotes: missing });
  const vague = reading.mentions.length === 0 && !/\S\s+\S+\s+\S+\s+\S/.test(text.slice(0, 200));
  if (vague) gaps.push({ kind: reading.kind === "chat" ? "no-request" : "no-target", quotes: [text] });
  const dimensions = {
    goal_clarity: vague ? 0 : 2,
    scope_boundary: gaps.length > 0 ? 0 : 2,
    ac_evidence: vague ? 0 : 2,
    stack_data: gaps.length > 0 ? 1 : 2,
    reversibility: vague ? 1 : 2,
  };
  const total = Object.values(dimensions).reduce((sum, points) => sum + points) / 10;
  const band = total >= 0.8 ? "high" : total >= 0.5 ? "medium" : "low";
  const reasons = gaps.map((gap) => `${gap.kind}: "${gap.quotes[0]}"`);
  return { confidence: { band, score: total, dimensions, reasons }, reading, gaps };
}
