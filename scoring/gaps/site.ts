import type { Clause, Word } from "../reading/reading.js";
import type { GapKind } from "./gap.js";

/** A word in its place. */
export interface Site {
  word: Word;
  /** Its place among the clause's words. */
  at: number;
  before?: Word;
  after?: Word;
  /** What it would describe: the next word, or the one after a mere adjective. */
  noun?: Word;
  clause: Clause;
  /** The clause's first word after any lead-in. */
  head?: Word;
  /** The clause is the prompt's first. */
  first: boolean;
  /** Something specific has been said by now, for a pronoun to stand for. */
  antecedent: boolean;
  /** A paste, or text after a colon, is at hand to be pointed at. */
  shown: boolean;
  namesFile: boolean;
}

export interface PointerRule {
  gap: GapKind;
  pull: number;
  finds(site: Site): boolean;
  quotesNext?: boolean;
}
