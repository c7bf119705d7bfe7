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

interface TypeDecision {
  type: RequestType;
  /** A second type that stays plausible. */
  runnerUp?: RequestType;
}

/** A second type is plausible when it trails by less than this. */
const PLAUSIBLE_GAP = 0.9;

/** With no evidence at all, it is a quick task: nothing is planned for a request that says nothing. */
export function decideType(votes: readonly Vote[]): TypeDecision {
  // The sort is stable, so priority breaks a tie.
  const [first, second] = REQUEST_TYPES.map((type) => ({ type, total: totalFor(type, votes) }))
    .filter(({ total }) => total > 0)
    .sort((a, b) => b.total - a.total);
  if (!first) return { type: "quick-task" };
  return { type: first.type, runnerUp: second && first.total - second.total < PLAUSIBLE_GAP ? second.type : undefined };
}

function totalFor(type: RequestType, votes: readonly Vote[]): number {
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
