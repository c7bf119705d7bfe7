import type { Action } from "../lexicons/request-types/lexicon.js";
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

const PLAUSIBLE_SHARE = 0.75;

/** With no evidence at all, it is a quick task: nothing is planned for a request that says nothing. */
export function decideType(votes: readonly Vote[]): TypeDecision {
  let first = { type: "quick-task" as RequestType, total: 0 };
  let second = first;
  for (const type of REQUEST_TYPES) {
    const total = totalFor(type, votes);
    if (total > first.total) [first, second] = [{ type, total }, first];
    else if (total > second.total) second = { type, total };
  }
  const plausible = second.total > 0 && second.total >= first.total * PLAUSIBLE_SHARE;
  return { type: first.type, runnerUp: plausible ? second.type : undefined };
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
