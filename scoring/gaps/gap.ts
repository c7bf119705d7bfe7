export type GapKind =
  /** Something is destroyed or sent for good, with no safeguard. */
  | "loss"
  /** A named file or directory is not in the repository. */
  | "missing-file"
  /** Nothing is asked: a greeting, a yes or noise. */
  | "no-request"
  /** It leans on an earlier message or conversation. */
  | "earlier-context"
  /** It leans on a picture, list or error that is not there. */
  | "missing-attachment"
  | "no-target"
  | "no-outcome"
  /** Two sensible readings lead to clearly different work. Only a refiner can see this. */
  | "two-readings"
  /** `quotes` holds one entry for each outcome. */
  | "several-outcomes"
  | "open-scope"
  /** A direction, such as faster or cleaner, with no measure. */
  | "no-measure"
  /** A loose request about looks. */
  | "loose-looks"
  /** A refiner had to guess the target or the outcome; `quotes` holds its assumptions. */
  | "guessed";

/** Why a prompt lost points, in a form that a question or an assumption can be built from. */
export interface Gap {
  kind: GapKind;
  /** The prompt's own words behind it. */
  quotes: string[];
}

const MOST_IMPORTANT_FIRST: readonly GapKind[] = [
  "loss",
  "missing-file",
  "no-request",
  "missing-attachment",
  "earlier-context",
  "no-target",
  "no-outcome",
  "two-readings",
  "several-outcomes",
  "loose-looks",
  "open-scope",
  "no-measure",
  "guessed",
];

/** One gap of each kind, with what matters most first. */
export function byImportance(gaps: readonly Gap[]): Gap[] {
  if (gaps.length === 0) return [];
  return MOST_IMPORTANT_FIRST.flatMap((kind) => {
    const alike = gaps.filter((gap) => gap.kind === kind);
    return alike.length > 0 ? [{ kind, quotes: alike.flatMap((gap) => gap.quotes) }] : [];
  });
}
