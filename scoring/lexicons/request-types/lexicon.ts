/** Verbs, by what they ask for. */
export const ACTIONS = [
  /** Mend what is broken. */
  "repair",
  /** Bring something into being. */
  "build",
  /** Make what exists better. */
  "improve",
  /** Change something; only the object tells what kind of work that is. */
  "adjust",
  /** A mechanical step: run, commit, rename, install. */
  "operate",
  "remove",
  /** Write it down. */
  "document",
  /** Change how it looks. */
  "restyle",
  /** Find out or explain. */
  "inquire",
  /** Read or look: the request itself when alone, a preamble otherwise. */
  "inspect",
] as const;

/** Nouns, by the kind of work they point to. */
export const SUBJECTS = [
  "docs",
  "looks",
  /** A part of a user interface. */
  "widget",
  "backend",
  "pipeline",
  /** One stage of a pipeline. */
  "stage",
  "tests",
  /** Too small to plan: a typo, a version, a setting. */
  "trivia",
  /** A quality to raise: faster, simpler, less repetition. */
  "quality",
] as const;

export type Action = (typeof ACTIONS)[number];
export type Subject = (typeof SUBJECTS)[number];

export type Cue =
  | Action
  | Subject
  /** Says outright that something is broken. */
  | "fault"
  /** Hints that something is amiss: a negation, "still", "instead". */
  | "amiss"
  /** Opens a question. */
  | "question"
  /** Asks for help or advice, wherever it stands. */
  | "advice"
  /** Wishes for something that is not there yet. */
  | "wish"
  /** The wording of a bug report's form. */
  | "report"
  /** May stand before a verb of request: "please", "and then". */
  | "leadIn"
  /** Rules out the verb after it. */
  | "forbid"
  /** The noun after it is a source to work from, not the thing to change. */
  | "source"
  /** What follows is a side request. */
  | "aside"
  /** What came before is withdrawn. */
  | "pivot"
  | "noPlan"
  | "planFirst"
  /** "All", "every", "entire". */
  | "sweep"
  /** A unit of code, which after a sweep implies many files. */
  | "unit"
  /** Implies many files by itself. */
  | "everywhere"
  | "technology"
  /** Holds a cue's word in another sense, and so hides it. */
  | "inert";

/**
 * Phrases, separated by commas. Case and accents are ignored, an apostrophe may be left out,
 * and a closing `*` stands for any ending. The longest phrase at a place wins.
 */
export type RequestLexicon = Partial<Record<Cue, string>>;
