import { type Criterion, footingOf } from "./criteria.js";
import { acEvidence } from "./dimensions/ac-evidence.js";
import { type Evidence, quoteRequest, type Verdict } from "./dimensions/evidence.js";
import { goalClarity } from "./dimensions/goal-clarity.js";
import { reversibility } from "./dimensions/reversibility.js";
import { scopeBoundary } from "./dimensions/scope-boundary.js";
import { stackData } from "./dimensions/stack-data.js";
import { findGaps } from "./gaps/find-gaps.js";
import { byImportance, type Gap, type GapKind } from "./gaps/gap.js";
import { findGuesses } from "./guesses.js";
import { read } from "./reading/read.js";
import type { Reading } from "./reading/reading.js";
import { missingFromRepository, type RepositoryFacts } from "./repository-facts.js";

const HIGH = 0.8;
const MEDIUM = 0.5;

export type Band = "high" | "medium" | "low";

/** Each scores 0, 1 or 2. */
export interface Dimensions {
  goal_clarity: number;
  scope_boundary: number;
  ac_evidence: number;
  stack_data: number;
  reversibility: number;
}

export interface Confidence {
  band: Band;
  /** The sum of the dimensions, over 10. */
  score: number;
  dimensions: Dimensions;
  /** One for each dimension, the weakest first, quoting the words behind it. */
  reasons: string[];
}

export interface ScoreInput {
  raw: string;
  /** A refiner's acceptance criteria. */
  ac?: Criterion[];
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

/** How sure the gate can be of what a prompt wants. Pure: no model, I/O or clock. */
export function score(input: ScoreInput, facts?: RepositoryFacts): Confidence {
  return assess(input, facts).confidence;
}

/** The score, with the reading and the gaps behind it. `known` saves reading the same text twice. */
export function assess(input: ScoreInput, facts: RepositoryFacts = {}, known?: Reading): Assessment {
  const { raw, ac = [], assumptions = [], answers = [] } = input;
  const text = [raw, ...answers].join("\n\n");
  const reading = known?.text === text ? known : read(text);
  const guesses = findGuesses(assumptions, reading, facts);
  const footing = footingOf(ac, assumptions, reading);
  const gaps = byImportance([
    ...findGaps(reading, raw.length),
    ...gapIfAny(
      "loss",
      reading.losses.flatMap((loss) => (loss.safeguard ? [] : [loss.quote])),
    ),
    ...gapIfAny(
      "missing-file",
      missingFromRepository(reading, facts).map((mention) => mention.text),
    ),
    ...gapIfAny(
      "guessed",
      guesses.map((guess) => guess.assumption),
    ),
  ]);
  const gap = (...kinds: GapKind[]): Gap | undefined => gaps.find(({ kind }) => kinds.includes(kind));
  const evidence: Evidence = {
    reading,
    asked: quoteRequest(reading),
    gap,
    adrift: gap("no-request", "earlier-context", "missing-attachment", "no-target"),
    guessedTarget: guesses.find(({ of }) => of === "target"),
    guessedOutcome: guesses.find(({ of }) => of === "outcome"),
    footing,
    stack: facts.stack,
  };
  const confidence = judge(evidence);
  if (confidence.band === "high" || gaps.length > 0 || !footing) return { confidence, reading, gaps };
  // A refiner's filler is not the user's fault. Where it alone would halt a prompt, it counts as an assumption.
  return { confidence: judge({ ...evidence, footing: { ...footing, on: "assumption" } }), reading, gaps };
}

function gapIfAny(kind: GapKind, quotes: string[]): Gap[] {
  return quotes.length > 0 ? [{ kind, quotes }] : [];
}

function judge(evidence: Evidence): Confidence {
  const verdicts: [keyof Dimensions, Verdict][] = [
    ["goal_clarity", goalClarity(evidence)],
    ["scope_boundary", scopeBoundary(evidence)],
    ["ac_evidence", acEvidence(evidence)],
    ["stack_data", stackData(evidence)],
    ["reversibility", reversibility(evidence)],
  ];
  const dimensions: Dimensions = {
    goal_clarity: 0,
    scope_boundary: 0,
    ac_evidence: 0,
    stack_data: 0,
    reversibility: 0,
  };
  for (const [name, { points }] of verdicts) dimensions[name] = points;
  const score = verdicts.reduce((sum, [, { points }]) => sum + points, 0) / 10;
  const reasons = verdicts
    .sort(([, a], [, b]) => a.points - b.points)
    .map(([name, { reason }]) => `${name}: ${reason}`);
  const { language } = evidence.reading;
  if (language === "other")
    reasons.push("language: there is no lexicon for this language, so only the prompt's structure was read");
  return { band: score >= HIGH ? "high" : score >= MEDIUM ? "medium" : "low", score, dimensions, reasons };
}
