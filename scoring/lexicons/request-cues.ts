/** Verbs, by what they ask for. */
export const ACTIONS = [
  /** Mend what is broken. */
  "repair",
  /** Make what a description says; a document after it is that description. */
  "implement",
  /** Bring something into being. */
  "build",
  /** Make what exists better. */
  "improve",
  /** Put one thing in the place of another. */
  "substitute",
  /** Have the product do something: show, reject, notify. */
  "behave",
  /** Change something; only the object tells what kind of work that is. */
  "adjust",
  /** Says only that something is to be done: "do", "get", "handle". */
  "vague",
  /** A mechanical step: run, commit, install. */
  "operate",
  /** Mechanical, however many files it touches. */
  "rename",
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

export type Action = (typeof ACTIONS)[number];

/** Nouns, by the kind of work they point to. */
export type Subject =
  | "docs"
  /** A kind of text that may as well be what a product handles: notes, comments, an article. */
  | "writing"
  | "looks"
  /** Size, place or style. Said of a part of the interface, it is about looks. */
  | "shape"
  /** A part of a user interface. */
  | "widget"
  | "backend"
  | "pipeline"
  /** One stage of a pipeline. */
  | "stage"
  | "tests"
  /** A number or a quotation: the value that a small edit sets. */
  | "value"
  /** A fault too small to debug: a typo, a lint warning. */
  | "slip"
  /** Makes an order a rule for the product, not a thing to do once: "whenever", "so that users can". */
  | "trigger"
  /** Too small to plan: a version, a setting. */
  | "trivia"
  /** The inside of a program, which users do not see: its logic, a function, a class. */
  | "code"
  /** A quality to raise: faster, simpler, less repetition. */
  | "quality";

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
  /** Only seeks a nod: "does that make sense?" */
  | "tagQuestion"
  /** Turns the question before it into an order: "if so, do it". */
  | "goAhead"
  /** Asks for a cause. With a sign of trouble, it asks for a fix. */
  | "why"
  /** Asks what to do about something. After a report of trouble, it asks for a fix. */
  | "remedy"
  /** Asks others for help with the author's own use of something. */
  | "help"
  /** Says that nothing is to be changed yet. */
  | "discuss"
  /** Puts forward a new capability in so many words. */
  | "proposal"
  /** Wishes for something that is not there yet. */
  | "wish"
  /** The wording of a bug report's form. */
  | "report"
  /** May stand before a verb of request: "please", "and then". */
  | "leadIn"
  /** Makes a question a request: "could you". */
  | "polite"
  /** Rules out the verb after it. */
  | "forbid"
  /** The noun after it is a source to work from, not the thing to change. */
  | "source"
  /** What follows describes the thing to make: "that", "with". */
  | "detail"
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

/** In the notation of `PhraseLists`. */
export type RequestLexicon = Partial<Record<Cue, string>>;
