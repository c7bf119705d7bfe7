import { overlaps } from "../../../skills/refine-prompt/mend.js";
import type { Claim } from "./claim.js";
import { type Doubt, decidingTests } from "./judge-evidence.js";
import type { Compared } from "./offers.js";
import { type Subjects, symbolsIn } from "./subjects.js";

/** The groups of criteria that call for a change, and have one and the same evidence and no other. */
export function sharedEvidence(compared: Compared[], claim: Claim): number[][] {
  const groups = new Map<string, Set<number>>();
  for (const entry of compared) {
    const criterion = claim.criteria[entry.criterion - 1];
    if (!criterion || criterion.kind === "diff" || criterion.kind === "keep") continue;
    if (compared.filter((other) => other.criterion === entry.criterion).length > 1) continue;
    const key = JSON.stringify([entry.check?.argv, decidingTests(entry, criterion).map(({ id }) => id)]);
    groups.set(key, (groups.get(key) ?? new Set<number>()).add(entry.criterion));
  }
  return [...groups.values()].map((group) => [...group].sort((a, b) => a - b));
}

function failedBefore({ comparison, check }: Compared): string[] {
  if (!("failing" in comparison)) return [];
  return comparison.failing.length > 0 ? comparison.failing.map(({ id }) => id).sort() : [JSON.stringify(check?.argv)];
}

/** A test stops at its first failure, so it shows two criteria only where they are one outcome. */
function isAnotherPart(own: number, other: number, { criteria }: Claim, subjects: Subjects): boolean {
  const [first, second] = [criteria[own - 1], criteria[other - 1]];
  if (first?.kind !== "change" || second?.kind !== "change") return false;
  const [ours, theirs] = [symbolsIn(first.text), symbolsIn(second.text)];
  if (ours.length === 0 || theirs.length === 0) return !overlaps(first.anchor, second.anchor);
  return !ours.some((name) => theirs.includes(name) || subjects.isEdited(name));
}

/** Why a failure on the start, which is another criterion's too, may say nothing of this one. */
export function doubtOf(entry: Compared, compared: Compared[], claim: Claim, subjects?: Subjects): Doubt | undefined {
  const { criteria, unshown = [], hasParts } = claim;
  const own = failedBefore(entry);
  if (own.length === 0) return undefined;
  const others = compared
    .filter((other) => failedBefore(other).join("\n") === own.join("\n"))
    .map(({ criterion }) => criterion)
    .filter((number) => number !== entry.criterion && criteria[number - 1]?.kind !== "keep");
  const lender = unshown.includes(entry.criterion) && others.find((number) => !unshown.includes(number));
  if (lender) {
    return {
      shortcoming: "borrowed",
      note: `its own evidence showed no change, and this is that of criterion ${lender}`,
    };
  }
  if (!hasParts || !subjects || entry.check || own.length > others.length) return undefined;
  const part = others.find((number) => isAnotherPart(entry.criterion, number, claim, subjects));
  if (!part) return undefined;
  return {
    shortcoming: "shared",
    note: `its test is that of criterion ${part} too, and may have failed for that alone`,
  };
}
