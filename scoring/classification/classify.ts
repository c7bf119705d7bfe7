import type { Cue } from "../lexicons/request-cues.js";
import { read } from "../reading/read.js";
import type { Reading } from "../reading/reading.js";
import { anyTagged } from "../text/tags.js";
import { type Complexity, measureComplexity } from "./complexity.js";
import { type CuedReading, findCues } from "./cues.js";
import { choosePlan, findOverride, type PlanOverride, type PlanType } from "./planning.js";
import { findProjectWords } from "./project-words.js";
import { decideType, REQUEST_TYPES, type RequestType, type Vote } from "./request-type.js";
import { collectVotes } from "./votes.js";
import { WEIGHT } from "./weights.js";

export { type Complexity, type PlanType, REQUEST_TYPES, type RequestType };

export interface Classification {
  request_type: RequestType;
  complexity: Complexity;
  plan_mode: boolean;
  /** `null` when `plan_mode` is false. */
  plan_type: PlanType | null;
  /** The words behind the type, then those behind any other action. */
  keywords_matched: string[];
  files_mentioned: string[];
  domain_signals: string[];
  override: PlanOverride | null;
}

export interface ClassifyOptions {
  /** A project's own words for a type. They outweigh a built-in verb. */
  keywords?: Partial<Record<RequestType, string[]>>;
  /** A project's own domains, each with the words that signal it. */
  domain_signals?: Record<string, string[]>;
}

const MOST_KEYWORDS = 12;
const BUILT_IN_DOMAINS: [string, Cue[]][] = [
  ["pipeline", ["pipeline"]],
  ["frontend", ["widget", "looks"]],
  ["backend", ["backend"]],
  ["tests", ["tests"]],
  ["documentation", ["docs"]],
];

/** What kind of work a prompt asks for, how much of it, and whether to plan first. Pure: no model, I/O or clock. */
export function classify(prompt: string, options?: ClassifyOptions): Classification {
  return classifyReading(read(prompt), options);
}

/** `classify`, for a prompt that has been read already. */
export function classifyReading(reading: Reading, options: ClassifyOptions = {}): Classification {
  const cued = findCues(composed(reading));
  const votes = [...projectVotes(cued, options), ...collectVotes(cued)];
  const { type, runnerUp } = decideType(votes);
  const files = reading.mentions.filter((mention) => mention.kind === "file");
  const complexity = measureComplexity(cued, {
    type,
    actions: votes.filter((vote) => vote.action).length,
    namedFiles: files.filter((file) => !file.pasted && !file.prohibited).length,
  });
  if (runnerUp) complexity.reasoning += `; read as ${type}, though ${runnerUp} is plausible too`;
  const override = findOverride(cued);
  const plan = choosePlan(type, complexity.level === "complex", override);
  return {
    request_type: type,
    complexity,
    plan_mode: plan !== null,
    plan_type: plan,
    keywords_matched: keywords(votes, type, runnerUp),
    files_mentioned: files.map((file) => file.text),
    domain_signals: domainSignals(cued, options),
    override,
  };
}

/** Text from some keyboards and file names has its accents as characters of their own. */
function composed(reading: Reading): Reading {
  const text = reading.text.normalize("NFC");
  return text === reading.text ? reading : read(text);
}

function projectVotes(cued: CuedReading, options: ClassifyOptions): Vote[] {
  return findProjectWords(cued, options.keywords).flatMap(({ name, word }) => {
    const type = REQUEST_TYPES.find((known) => known === name);
    return type ? [{ type, weight: WEIGHT.projectKeyword, words: [word] }] : [];
  });
}

function keywords(votes: readonly Vote[], type: RequestType, runnerUp?: RequestType): string[] {
  const words = new Set<string>();
  for (const vote of votes) if (vote.type === type) for (const word of vote.words) words.add(word.toLowerCase());
  for (const vote of votes) {
    if ((vote.action && vote.action !== "inspect") || vote.type === runnerUp)
      for (const word of vote.words) words.add(word.toLowerCase());
  }
  return [...words].slice(0, MOST_KEYWORDS);
}

function domainSignals(cued: CuedReading, options: ClassifyOptions): string[] {
  const speaksOf = (cue: Cue): boolean => anyTagged(cued.spoken, cue);
  const builtIn = BUILT_IN_DOMAINS.filter(([, cues]) => cues.some(speaksOf)).map(([name]) => name);
  return [...new Set([...findProjectWords(cued, options.domain_signals).map(({ name }) => name), ...builtIn])];
}
