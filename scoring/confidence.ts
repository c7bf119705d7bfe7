import { type Criterion, supportOf } from "./criteria.js";
import { acEvidence } from "./dimensions/ac-evidence.js";
import { type Evidence, quoteRequest, type Rating } from "./dimensions/evidence.js";
import { goalClarity } from "./dimensions/goal-clarity.js";
import { reversibility } from "./dimensions/reversibility.js";
import { scopeBoundary } from "./dimensions/scope-boundary.js";
import { stackData } from "./dimensions/stack-data.js";
import { BLOCKING_KINDS, type Doubt, type Lead, leadOf, type SettledLead, type Settlement, settle } from "./doubts.js";
import { findGaps } from "./gaps/find-gaps.js";
import { byImportance, type Gap, type GapKind } from "./gaps/gap.js";
import { findGuesses } from "./guesses.js";
import { read } from "./reading/read.js";
import type { Reading } from "./reading/reading.js";
import { specificWordCount } from "./reading/specific-words.js";
import { wordsOf } from "./reading/words.js";
import { missingFromRepository, type RepositoryFacts } from "./repository-facts.js";
import { withoutTerminalCodes } from "./text/fold.js";

const HIGH = 0.8;
const MEDIUM = 0.5;

const NOT_ABOUT_BEHAVIOUR = /^\s*(?:assumes:\s*)?(?:stack|target)\s*=/i;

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
  /** What a refiner doubts; `[]` says that it read the request and doubts nothing. Any doubt stands in for the leads. */
  doubts?: Doubt[];
  /** With `doubts: []`, a lead stands unless it is settled here. */
  settled?: Settlement[];
  /** The conversation's messages from before the request, which `settled` may quote. */
  earlier?: string[];
}

export interface Assessment {
  confidence: Confidence;
  reading: Reading;
  /** What matters most comes first. A band below high has at least one. */
  gaps: Gap[];
  /** The word rules' gaps that still stand. A loss or a missing file is a fact, and never a lead. */
  leads: Lead[];
  settled: SettledLead[];
}

/** How sure the gate can be of what a prompt wants. Pure: no model, I/O or clock. */
export function score(input: ScoreInput, facts?: RepositoryFacts): Confidence {
  return assess(input, facts).confidence;
}

/** The score, with the reading and the gaps behind it. `known` saves reading the same text twice. */
export function assess(input: ScoreInput, facts: RepositoryFacts = {}, known?: Reading): Assessment {
  const { raw, ac = [], assumptions = [], answers = [], doubts } = input;
  const text = withoutTerminalCodes([raw, ...answers].join("\n\n"));
  const reading = known?.text === text ? known : read(text);
  const suspected = byImportance(findGaps(reading, withoutTerminalCodes(raw).length));
  const settled = settledAmong(suspected, input, reading);
  // The user has answered and the refiner is content, so the word rules do not ask again.
  const isAnswered = doubts && answers.some((answer) => specificWordCount(wordsOf(answer)) >= 1);
  const standing =
    doubts?.length || isAnswered ? [] : suspected.filter(({ kind }) => !settled.some(({ lead }) => lead === kind));
  // A refiner that lists its doubts needs none guessed for it. Its guess can still stand in for a missing target.
  const mayGuess = !doubts || standing.some(({ kind }) => BLOCKING_KINDS.some((blocking) => blocking === kind));
  const guesses = mayGuess ? findGuesses(assumptions, reading, facts) : [];
  const support = supportOf(ac, assumptions, reading);
  const unguarded = reading.losses.flatMap((loss) => (loss.safeguard ? [] : [loss.quote]));
  const missing = missingFromRepository(reading, facts).map((mention) => mention.text);
  const guessed = guesses.map((guess) => guess.assumption);
  const gaps = byImportance([
    ...standing,
    ...gapIfAny("loss", unguarded),
    ...gapIfAny("missing-file", missing),
    ...(doubts ?? []).map(({ kind, quote }) => ({ kind, quotes: [quote || raw] })),
    ...gapIfAny("guessed", guessed),
  ]);
  const gap = (...kinds: GapKind[]): Gap | undefined => gaps.find(({ kind }) => kinds.includes(kind));
  const evidence: Evidence = {
    reading,
    asked: quoteRequest(reading),
    gap,
    missingTarget: gap("no-request", "earlier-context", "missing-attachment", "no-target"),
    doubtsOutcome: doubts?.some(({ kind }) => kind === "no-outcome") ?? false,
    guessedTarget: guesses.find(({ of }) => of === "target"),
    guessedOutcome: guesses.find(({ of }) => of === "outcome"),
    assumedBehaviour: doubts && assumptions.find((line) => !NOT_ABOUT_BEHAVIOUR.test(line)),
    // Beside listed doubts, criteria in other words than the prompt's are no sign of anything.
    support: doubts && support?.on === "nothing" ? { ...support, on: "assumption" } : support,
    stack: facts.stack,
  };
  const found = { reading, gaps, leads: standing.map(leadOf), settled };
  const confidence = judge(evidence);
  if (confidence.band === "high" || gaps.length > 0 || !support) return { confidence, ...found };
  // A refiner's filler is not the user's fault. Where it alone would halt a prompt, it counts as an assumption.
  return { confidence: judge({ ...evidence, support: { ...support, on: "assumption" } }), ...found };
}

function settledAmong(
  suspected: Gap[],
  { doubts, settled = [], earlier = [] }: ScoreInput,
  reading: Reading,
): SettledLead[] {
  if (!doubts) return [];
  return suspected.flatMap((gap) =>
    settled
      .filter(({ lead }) => lead === gap.kind)
      .flatMap((claim) => settle(leadOf(gap), claim, reading, earlier) ?? [])
      .slice(0, 1),
  );
}

function gapIfAny(kind: GapKind, quotes: string[]): Gap[] {
  return quotes.length > 0 ? [{ kind, quotes }] : [];
}

function judge(evidence: Evidence): Confidence {
  const ratings: [keyof Dimensions, Rating][] = [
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
  for (const [name, { points }] of ratings) dimensions[name] = points;
  const score = ratings.reduce((sum, [, { points }]) => sum + points, 0) / 10;
  const reasons = ratings.sort(([, a], [, b]) => a.points - b.points).map(([name, { reason }]) => `${name}: ${reason}`);
  const { language } = evidence.reading;
  if (language === "other")
    reasons.push("language: there is no lexicon for this language, so only the prompt's structure was read");
  return { band: score >= HIGH ? "high" : score >= MEDIUM ? "medium" : "low", score, dimensions, reasons };
}
