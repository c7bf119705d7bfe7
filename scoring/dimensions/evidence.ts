import type { CriterionSupport } from "../criteria.js";
import type { Gap, GapKind } from "../gaps/gap.js";
import type { Guess } from "../guesses.js";
import type { Reading } from "../reading/reading.js";
import { isWork } from "../reading/statements.js";

/** All that a dimension may look at. */
export interface Evidence {
  reading: Reading;
  /** The words that say what is wanted, quoted. */
  asked: string;
  /** The first gap of any of these kinds. */
  gap(...kinds: GapKind[]): Gap | undefined;
  /** The gap that leaves the prompt with no target of its own. */
  missingTarget?: Gap;
  /** A refiner, which unlike the word rules can be believed on this, sees no outcome. */
  doubtsOutcome: boolean;
  guessedTarget?: Guess;
  guessedOutcome?: Guess;
  /** An assumption about behaviour, from a refiner that lists its doubts. */
  assumedBehaviour?: string;
  /** Absent when no criteria were given. */
  support?: CriterionSupport;
  stack?: string;
}

export interface Rating {
  points: 0 | 1 | 2;
  reason: string;
}

export function rating(points: Rating["points"], reason: string): Rating {
  return { points, reason };
}

const LONGEST_QUOTE = 80;
const MOST_QUOTES = 3;

/** The user's words on one short line, fit for a terminal. */
export function quote(words: string | Gap): string {
  if (typeof words !== "string") return words.quotes.slice(0, MOST_QUOTES).map(quote).join(", ") || "the prompt";
  const kept = words.slice(0, LONGEST_QUOTE).replace(/[\ud800-\udbff]$/, "");
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being removed
  return `"${kept.replace(/[\s\u0000-\u001f\u007f-\u009f]+/g, " ")}${words.length > LONGEST_QUOTE ? "…" : ""}"`;
}

export function quoteRequest({ clauses, pastes, text }: Reading): string {
  const asked = clauses.find(({ role }) => role === "request" || role === "question") ?? clauses.find(isWork);
  return quote((asked ?? pastes[0] ?? clauses[0])?.text ?? text);
}
