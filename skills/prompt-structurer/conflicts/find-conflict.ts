import { type Clause, isFromSuite } from "../contract.js";
import type { Cues } from "../source/cues.js";

import { claimsOf, type Limit, type Side, type Stance, stancesOf, startsTask } from "./claims.js";

export type Conflict = [Side, Side];

function limitsClash(a: Limit, b: Limit, isSuite: boolean): boolean {
  // A prompt may be stricter than its suite.
  if (a.isUpper === b.isUpper && isSuite) return a.isUpper ? a.amount > b.amount : a.amount < b.amount;
  if (a.isUpper === b.isUpper) return a.amount !== b.amount;
  return a.isUpper ? b.amount > a.amount : a.amount > b.amount;
}

/** A rule of one phase leaves the others free. Only a ban on the whole job reaches into a phase. */
function shareScope(a: Stance, b: Stance, cues: Cues): boolean {
  const reaches = (ban: Stance): boolean => ban.forbids && ban.clause.phase === undefined;
  if (a.clause.phase !== b.clause.phase) return reaches(a) || reaches(b);
  if (a.forbids && b.isLater && !cues.has(a.quote, "timeless")) return false;
  // Steps follow one another: "don't commit", and later "commit".
  return !(a.clause.function === "step" && b.clause.function === "step" && a.clause !== b.clause);
}

export function conflictKey([a, b]: Conflict): string {
  return `${a.clause.id} ${b.clause.id}`;
}

/** Enough earlier statements under one key for any real prompt, and a bound on the work for any other. */
const COMPARED = 20;

type Claimed = { stance: Stance; value: string | Limit };

function differ(a: Claimed, b: Claimed): boolean {
  const isSuite = isFromSuite(b.stance.clause);
  // A length, a language or a format belongs to the task before it.
  const isOfOneTask = isSuite || a.stance.task === b.stance.task;
  if (typeof a.value === "object" && typeof b.value === "object")
    return isOfOneTask && limitsClash(a.value, b.value, isSuite);
  return a.value !== b.value && (isOfOneTask || [a.value, b.value].includes("forbid"));
}

/** The first two statements that cannot both be followed. In doubt there is none: a false one is a needless halt. */
export function findConflict(
  clauses: readonly Clause[],
  cues: Cues,
  counts: (conflict: Conflict) => boolean,
): Conflict | undefined {
  const seen = new Map<string, Claimed[]>();
  let task = 0;
  for (const clause of clauses) {
    if (startsTask(clause)) task += 1;
    for (const stance of stancesOf(clause, task, cues)) {
      for (const { key, value } of claimsOf(stance, cues)) {
        const earlier = seen.get(key) ?? [];
        const rival = earlier.find(
          (other) =>
            differ(other, { stance, value }) &&
            shareScope(other.stance, stance, cues) &&
            counts([other.stance, stance]),
        );
        if (rival) return [rival.stance, stance];
        if (earlier.length < COMPARED) seen.set(key, [...earlier, { stance, value }]);
      }
    }
  }
  return undefined;
}
