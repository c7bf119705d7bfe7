/**
 * What a word does in a prompt. The classes are closed or nearly so. A word in none of them is taken to say
 * something specific, so a lexicon needs no list of the things that people build.
 */
export type WordClass = GrammarClass | VerbClass | MeaningClass | PointerClass;

type GrammarClass =
  /** An everyday word that singles nothing out. */
  | "plain"
  | "article"
  /** Brings in something new, which therefore points nowhere: "a". */
  | "indefinite"
  | "preposition"
  /** Says where a result goes: "into", "named". */
  | "destination"
  /** Opens a yes-or-no question: "is", "does". */
  | "auxiliary"
  /** May join two clauses: "and", "then". */
  | "joiner"
  /** Brings up another matter: "also", "by the way". */
  | "aside"
  /** Opens a subordinate clause: "when", "because". */
  | "condition"
  /** Introduces the how or the result: "by", "so that". */
  | "means"
  | "speaker"
  /** The agent, as one who has done or said something: "you", "your". */
  | "addressee"
  | "negation"
  /** May stand before a verb and adds nothing: "now", "just". */
  | "filler"
  /** Marks a request whatever its verb: "please", "can you". */
  | "asking"
  /** Opens a prohibition: "don't", "keep". */
  | "forbid"
  /** Opens a prohibition at the end of a request: "without touching". */
  | "guard"
  | "question"
  /** Opens a question that may be a polite order: "could". */
  | "suggestion"
  | "should";

type VerbClass =
  /** Asks for a change and does not say which: "update", "handle". */
  | "change"
  /** Takes up an area and says nothing of the result: "work on". */
  | "approach"
  | "repair"
  /** Brings its object up to date, which says nothing about a file: "update". */
  | "revise"
  | "create"
  /** Creates something the size of a product: "develop". */
  | "construct"
  /** Builds its object, if that is large: "do", "finish". */
  | "undertake"
  /** Turns its object into something else: "convert", "switch". */
  | "convert"
  /** Its object describes the work, so must exist: "implement". */
  | "implement"
  /** Leaves its result in a file that may be new: "write", "move". */
  | "output"
  /** A change that says what it is: "rename", "sort". */
  | "edit"
  /** An edit that is a job of its own: "upgrade". */
  | "upgrade"
  /** Read-only: "explain", "review". */
  | "inspect"
  /** An `inspect` verb that software does too: "check", "look up". */
  | "behaviour"
  /** A `behaviour` that is the product's unless the user is to see something: "show". */
  | "display"
  /** Routine work on the repository, which needs no object: "commit", "lint". */
  | "chore"
  /** A direction with no end of its own: "optimise", "tidy". */
  | "improve"
  /** Replaces its object whole: "rewrite", "port". */
  | "overhaul"
  /** A verb that is as often a noun, and a specific one: "export", "build". */
  | "noun"
  /** Drives work that is already under way: "continue", "retry". */
  | "steer";

type MeaningClass =
  /** A noun that could stand for anything: "thing", "issue". */
  | "vague"
  /** A kind of thing of which a project has many: "button", "endpoint". */
  | "part"
  /** The project as a whole: "app", "codebase". */
  | "whole"
  /** A part too big to build from one line: "platform", "admin area". */
  | "large"
  /** A feature that takes many forms, and is large unless it is given a place: "caching", "notifications". */
  | "capability"
  /** A language or product, whose name may look like a symbol or a file. */
  | "product"
  /** Specific, though it is in another class too or is made of shorter listed words. */
  | "topic"
  | "deployment"
  /** Goes with a change and is no outcome of its own: "tests", "changelog". */
  | "companion"
  /** A quality with no end of its own: "faster", "cleaner". */
  | "better"
  /** Gives a direction an end: a unit, or a fault that can be counted, such as "unused". */
  | "measure"
  /** Marks a direction as being about speed. */
  | "speed"
  /** A verdict on appearance: "prettier", "ugly". */
  | "looks"
  /** What a user sees: "page", "layout". */
  | "surface"
  | "trouble"
  /** Says that something is wrong, and nothing of how: "weird", "acting up". */
  | "unease"
  /** Turns a statement into a complaint: "keeps", "too", "twice". */
  | "complaint"
  /** Reports what the product does, though "I" is the subject: "see", "get". */
  | "witness"
  | "success"
  | "chat"
  /** Casts the agent in a role: "act as". */
  | "persona"
  /** Answers something said before: "yes", "nope". */
  | "reply"
  /** Leaves the scope to the agent: "whatever you think". */
  | "latitude"
  /** Shows that the user has not decided: "some kind of", "and so on". */
  | "hedge"
  /** Keeps a job small: "simple", "minimal". */
  | "modest"
  | "totality";

type PointerClass =
  | "pronoun"
  /** Points at something at hand: "this". */
  | "near"
  /** Points at something mentioned before: "those". */
  | "far"
  /** Takes an earlier state for granted: "still", "again". */
  | "again"
  /** Picks a thing by way of another, or of what somebody said: "the same", "the other", "their feedback". */
  | "relative"
  /** Refers to an earlier message outright: "you said", "as discussed". */
  | "earlier"
  /** Picks from a list when a number or letter goes with it: "option", "phase". */
  | "label"
  | "ordinal"
  /** With "the", something that was put forward in talk: "the plan", "the fix". */
  | "proposal"
  | "attachment";

export interface Lexicon {
  /** What may stand anywhere in a clause. The rest counts only at its head. */
  anywhere: readonly ("verb" | "forbid" | "question")[];
  /** Endings that are taken off a word that is not listed. What is left is never an imperative. */
  endings?: readonly string[];
  /**
   * Words and phrases, set apart by commas. Case, accents and apostrophes do not count. A closing `*` makes a
   * single word a stem, and an opening one the end of a compound. The longest match wins, and an entry may stand in several classes.
   */
  words: Partial<Record<WordClass, string>>;
}
