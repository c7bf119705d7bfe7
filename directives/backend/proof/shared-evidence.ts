import { areListedApart } from "../../../skills/refine-prompt/anchors.js";
import type { Criterion } from "../../../skills/refine-prompt/criterion.js";
import { overlaps } from "../../../skills/refine-prompt/mend.js";
import { onlyReads } from "./check-kinds.js";
import type { Claim } from "./claim.js";
import type { Compared } from "./run-evidence.js";
import { type Subjects, symbolsIn } from "./subjects.js";

/** Why a failure on the start does not count for a criterion. */
export type Objection = { shortcoming: "borrowed" | "shared"; note: string } | { missingFigure: string };

export const NO_CODE_OF_ITS_OWN: Objection = {
  shortcoming: "shared",
  note: "every fault in the change that its test catches fails another part's test too, so it may fail for that part alone",
};

const FIGURE = /(?<![\w#.-])\d[\d_]*(?:\.\d+)?/g;

/** By their significant digits, since code may hold 6 s as 6000. */
function figuresIn(text: string): Map<string, string> {
  return new Map(text.match(FIGURE)?.map((figure) => [figure.replace(/[_.]/g, "").replace(/^0+|0+$/g, ""), figure]));
}

/** A figure that sets a criterion apart from the others, when none of those is in what was `seen`. */
function missingFigure({ text }: Criterion, others: Criterion[], seen: string): string | undefined {
  const [theirs, found] = [figuresIn(others.map(({ text }) => text).join("\n")), figuresIn(seen.replaceAll("-", " "))];
  const own = [...figuresIn(text)].filter(([digits]) => !theirs.has(digits));
  return theirs.size > 0 && !own.some(([digits]) => found.has(digits)) ? own[0]?.[1] : undefined;
}

function failedBefore({ comparison, check }: Compared): string[] {
  if (!("failing" in comparison)) return [];
  return comparison.failing.length > 0 ? comparison.failing.map(({ id }) => id) : [JSON.stringify(check?.argv)];
}

/** A test stops at its first failure, so one failure on the start shows two criteria only where they are one outcome. */
export class SharedEvidence {
  /** By criterion that calls for a change: what of its evidence failed on the starting source. */
  private readonly failures = new Map<number, string[]>();

  constructor(
    private readonly compared: Compared[],
    private readonly claim: Claim,
    private readonly subjects: Subjects | undefined,
  ) {
    for (const entry of compared) {
      const { kind } = claim.criteria[entry.criterion - 1] ?? {};
      const failed = [...new Set([...(this.failures.get(entry.criterion) ?? []), ...failedBefore(entry)])];
      if (failed.length > 0 && kind !== "keep" && kind !== "diff") this.failures.set(entry.criterion, failed.sort());
    }
  }

  /** The criteria that rest on the very same failures as this one, itself included. */
  private groupOf(number: number): number[] {
    const own = this.failures.get(number)?.join("\n");
    const same = [...this.failures].filter(([, failed]) => failed.join("\n") === own);
    return same.map(([other]) => other).sort((a, b) => a - b);
  }

  groups(): number[][] {
    const all = [...this.failures.keys()].sort((a, b) => a - b);
    return all.filter((number) => this.groupOf(number)[0] === number).map((number) => this.groupOf(number));
  }

  private isAnotherPart(own: Criterion, other: Criterion | undefined, { check, criterion }: Compared): boolean {
    if (own.kind !== "change" || other?.kind !== "change") return false;
    // It was thought to need a test of its own, until that test showed nothing.
    if (this.claim.refused?.includes(criterion) && !overlaps(own.anchor, other.anchor)) return true;
    // One check may serve every criterion of one outcome, so only the request itself can set two of them apart.
    if (check && !areListedApart(this.claim.request, own.anchor, other.anchor)) return false;
    const [ours, theirs] = [symbolsIn(own.text), symbolsIn(other.text)];
    if (ours.length === 0 || theirs.length === 0) return !overlaps(own.anchor, other.anchor);
    if (ours.some((name) => theirs.includes(name))) return areListedApart(this.claim.request, own.anchor, other.anchor);
    return !ours.some((name) => this.subjects?.isEdited(name));
  }

  /**
   * When evidence was refused and other evidence comes for the same source, the new test may only fail for another
   * part's sake. These are the other parts' evidence, from which a mutation has to set it apart.
   */
  rivalsOf(entry: Compared): Compared[] {
    const { criteria, refused = [], hasParts, request } = this.claim;
    const own = criteria[entry.criterion - 1];
    if (!hasParts || own?.kind !== "change" || !refused.includes(entry.criterion) || !("failing" in entry.comparison))
      return [];
    return this.compared.filter(({ criterion, comparison }) => {
      const other = criteria[criterion - 1];
      return other?.kind === "change" && "failing" in comparison && areListedApart(request, own.anchor, other.anchor);
    });
  }

  objectionTo(entry: Compared): Objection | undefined {
    return this.objectionToSharing(entry) ?? this.objectionToSecondTry(entry);
  }

  /** Evidence that takes the place of refused evidence, with no change to the source, may have been made just to pass. */
  private objectionToSecondTry({ criterion, comparison, check }: Compared): Objection | undefined {
    const own = this.claim.criteria[criterion - 1];
    const { subjects } = this;
    if (own?.kind !== "change" || !this.claim.refused?.includes(criterion) || !("failing" in comparison) || !subjects)
      return undefined;
    if (check && onlyReads(check.argv)) {
      const note = "its test showed no change, and this check only reads the code";
      return subjects.readsOnlyCode(check) ? { shortcoming: "borrowed", note } : undefined;
    }
    const found = figuresIn(subjects.seenIn(comparison.failing, check).replaceAll("-", " "));
    const [, figure] = [...figuresIn(own.text)].find(([digits]) => digits !== "" && !found.has(digits)) ?? [];
    return figure ? { missingFigure: figure } : undefined;
  }

  private objectionToSharing(entry: Compared): Objection | undefined {
    const { criteria, unshown = [], hasParts } = this.claim;
    const own = criteria[entry.criterion - 1];
    const others = this.groupOf(entry.criterion).filter((number) => number !== entry.criterion);
    if (!own || others.length === 0 || !("failing" in entry.comparison) || !this.subjects) return undefined;
    const fellows = others.flatMap((number) => criteria[number - 1] ?? []);
    const figure = missingFigure(own, fellows, this.subjects.seenIn(entry.comparison.failing, entry.check));
    if (figure) return { missingFigure: figure };
    const lender = unshown.includes(entry.criterion) && others.find((number) => !unshown.includes(number));
    if (lender) {
      const note = `its own evidence showed no change, and this is that of criterion ${lender}`;
      return { shortcoming: "borrowed", note };
    }
    const hasEnough = (this.failures.get(entry.criterion)?.length ?? 0) > others.length;
    const part =
      hasParts && !hasEnough && others.find((number) => this.isAnotherPart(own, criteria[number - 1], entry));
    if (!part) return undefined;
    const note = `its ${entry.evidence.kind} is that of criterion ${part} too, and may have failed for that alone`;
    return { shortcoming: "shared", note };
  }
}
