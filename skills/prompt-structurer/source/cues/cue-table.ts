/** Cues that count only at the start of a clause, after any `lead` words. */
export const OPENING_CUES = [
  "forbids",
  /** Opens like a prohibition and is none: "don't forget". */
  "reminds",
  "absolute",
  "condition",
  /** Cannot be understood apart from the sentence before it. */
  "leans",
  "role",
  "inScope",
  "outOfScope",
  "philosophy",
  /** Says how to work, not what to do. */
  "manner",
  "output",
  "searches",
  "keeps",
  /** Holds at every moment, wherever it is said. */
  "timeless",
  "first",
  "next",
  "phase",
] as const;

/** Cues that count anywhere in a clause. */
export const INNER_CUES = [
  "forbidden",
  "obliges",
  "should",
  "negation",
  /** Narrows a rule, so that an opposite rule may hold beside it. */
  "exception",
  "pronoun",
  "joiner",
  "contrast",
  "goal",
  "values",
  "scoped",
  "excluded",
  "criterion",
  "gate",
  "approval",
  "retry",
  "count",
  /** A statement that limits the work, though it orders nothing. */
  "limits",
  /** Gives a role its task. */
  "charged",
  "introduces",
  "changesTests",
  "onFailure",
  "unattended",
  "neverAsks",
  "ambiguity",
  "newFinding",
  "failedBefore",
  "readOnly",

  "emptyResult",
  "evidence",
  "sensitive",
  "everywhere",
  "here",
  "atMost",
  "atLeast",
  "vague",
  "testsPass",
  "changes",
  "backing",
] as const;

/** Cues that are the whole of a heading or a remark. */
export const WHOLE_CUES = [
  "courtesy",
  "taskLabel",
  "goalLabel",
  "contextLabel",
  "inScopeLabel",
  "outOfScopeLabel",
  "philosophyLabel",
  "stepsLabel",
  "outputLabel",
  "gateLabel",
  "rulesLabel",
  "antiPatternsLabel",
  "criteriaLabel",
  /** Its list is forbidden, though no item says so. */
  "negativeLabel",
] as const;

export type CueName = (typeof OPENING_CUES | typeof INNER_CUES | typeof WHOLE_CUES)[number];

/**
 * Regular expressions, in which case does not count and a line break parts alternatives. `~` stands for a few words of
 * the same sentence. Nothing in them repeats without a bound, so a match costs time linear in the text.
 */
export type CueTable = Partial<Record<CueName | "lead", string>>;
