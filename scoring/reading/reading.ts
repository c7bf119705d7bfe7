import type { LanguageCode } from "../lexicons/languages.js";
import type { WordClass } from "../lexicons/word-classes.js";

/** What a prompt says, as plain data. It is read once; the scorer, the classifier and the refiners all use it. */
export interface Reading {
  /** The prompt, less any terminal colour codes. */
  text: string;
  language: Language;
  /** The user's own prose, in order. Pasted spans are not clauses. */
  clauses: Clause[];
  /** Everything the text names, each once, in order. */
  mentions: Mention[];
  pastes: Paste[];
  losses: Loss[];
  /** `chat` holds no request of its own: a greeting, a yes, steering or noise. */
  kind: "task" | "question" | "chat";
}

export type { LanguageCode };

/** `other` has no lexicon, so only the structure of its text is read. */
export type Language = LanguageCode | "other";

/** A stretch of the prompt: `text` is always `reading.text.slice(start, end)`. */
export interface Span {
  text: string;
  start: number;
  end: number;
}

export type ClauseRole =
  /** Asks for a change or an action. */
  | "request"
  /** Asks for knowledge, a review or a command's output. */
  | "question"
  /** Reports something that goes wrong. */
  | "symptom"
  /** Says how things should be: "it should return 404". */
  | "expectation"
  /** Forbids something, or says what must stay: "don't touch migrations/", "keep the API". */
  | "prohibition"
  | "context"
  | "chat";

export interface Clause extends Span {
  role: ClauseRole;
  /** The verb that drives a request, as typed. Politeness and filler come before it, its object after. */
  verb?: Word;
  words: Word[];
}

/** A word, a set phrase or a name. */
export interface Word extends Span {
  /** The text without case, accents or ending: equal for equal words. */
  key: string;
  classes: readonly WordClass[];
  /** It carries an ending, so it is not an imperative. */
  inflected: boolean;
  name?: Mention["kind"];
}

export interface Mention extends Span {
  /** A `picture` is a host's mark for one that it attached: `[Image #1]`. */
  kind: "file" | "directory" | "symbol" | "route" | "command" | "url" | "quotation" | "picture";
  /** The prompt asks to bring it into being, so it need not exist yet. */
  created: boolean;
  /** Something new is to go into it, as in "add a helper to a.ts", so it may be new too. */
  addedTo: boolean;
  /** It stands in a prohibition. */
  prohibited: boolean;
  /** It stands in pasted text, not in the user's prose. */
  pasted: boolean;
}

export interface Paste extends Span {
  kind: "error" | "log" | "code";
}

/** An act that version control cannot undo. */
export interface Loss {
  kind: "data" | "history" | "uncommitted-work" | "infrastructure" | "money" | "messages";
  /** The prompt's words for the act and its object. */
  quote: string;
  /** The prompt's words for a backup, dry run or the like. */
  safeguard?: string;
}
