import type { Action } from "../lexicons/request-cues.js";
import { SHARE } from "./weights.js";

/** In order of priority, which breaks ties. */
export const REQUEST_TYPES = [
  "pipeline",
  "bug-fix",
  "feature",
  "improvement",
  "research",
  "frontend",
  "documentation",
  "quick-task",
] as const;

export type RequestType = (typeof REQUEST_TYPES)[number];

/** One piece of evidence for a type. */
export interface Vote {
  type: RequestType;
  weight: number;
  /** The prompt's words behind it. */
  words: string[];
  /** Set when it stands for something that the prompt asks to have done. */
  action?: Action;
}

export interface TypeDecision {
  type: RequestType;
  /** A second type that stays plausible. */
  runnerUp?: RequestType;
}

/** How far the wording as a whole leans to each type, in the order of `REQUEST_TYPES`. */
export type Leaning = readonly number[];

interface Standing {
  type: RequestType;
  priority: number;
  voted: number;
  total: number;
}

/** A second type is plausible when it trails by less than this. */
const PLAUSIBLE_GAP = 0.9;
const CLEAR_ORDER = 2.5;

/** With no evidence at all, it is a quick task: nothing is planned for a request that says nothing. */
export function decideType(votes: readonly Vote[], leaning: Leaning = []): TypeDecision {
  if (votes.length === 0 && leaning.length === 0) return { type: "quick-task" };
  // Against a clear order, wording alone makes no case for a type.
  const ordered = votes.some(({ action, weight }) => action && weight >= CLEAR_ORDER);
  const [first, second] = REQUEST_TYPES.map((type, priority) => {
    const voted = totalFor(type, votes);
    return { type, priority, voted, total: ordered && voted === 0 ? -Infinity : voted + (leaning[priority] ?? 0) };
  }).sort((a, b) => b.total - a.total) as [Standing, Standing];
  if (first.voted === second.voted && first.voted >= CLEAR_ORDER) {
    const [winner, loser] = first.priority < second.priority ? [first, second] : [second, first];
    return { type: winner.type, runnerUp: loser.type };
  }
  const plausible = second.total > 0 && first.total - second.total < PLAUSIBLE_GAP;
  return { type: first.type, runnerUp: plausible ? second.type : undefined };
}

export function totalFor(type: RequestType, votes: readonly Vote[]): number {
  const weights: number[] = [];
  for (const vote of votes) if (vote.type === type) weights.push(vote.weight);
  if (weights.length > 1) weights.sort((a, b) => b - a);
  let total = 0;
  let share = 1;
  for (const weight of weights) {
    total += weight * share;
    share = share === 1 ? SHARE.second : share * SHARE.eachFurther;
  }
  return total;
}
