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

export function decideType(votes: readonly Vote[]): TypeDecision {
  const totals = new Map<RequestType, { total: number; share: number }>();
  for (const { type, weight } of votes.toSorted((a, b) => b.weight - a.weight)) {
    const { total, share } = totals.get(type) ?? { total: 0, share: 1 };
    totals.set(type, { total: total + weight * share, share: share === 1 ? SHARE.second : share * SHARE.eachFurther });
  }
  const totalOf = (type: RequestType): number => totals.get(type)?.total ?? 0;
  const [type = "quick-task", second] = REQUEST_TYPES.filter((known) => totals.has(known)).sort(
    (a, b) => totalOf(b) - totalOf(a),
  );
  return second && totalOf(second) >= totalOf(type) * PLAUSIBLE_SHARE ? { type, runnerUp: second } : { type };
}
