import type { LossLexicon } from "./loss-tags.js";
import type { RequestLexicon } from "./request-cues.js";
import type { Lexicon } from "./word-classes.js";

/** All that is known of one language. Its lists stay text until a prompt needs them. */
export interface LanguagePack {
  script: "latin" | "cyrillic" | "han" | "hiragana";
  /** The languages whose short prompts are easily taken for this one. Their destructive verbs are tried too. */
  mistakenFor?: readonly string[];
  words: Lexicon;
  losses: LossLexicon;
  requestTypes: RequestLexicon;
  pathRules: Partial<Record<PathRuleWord, string>>;
}

/** What a word does in a rule such as "don't touch migrations/". */
export type PathRuleWord =
  | "negation"
  | "touch"
  | "delete"
  /** A ban by itself: "alone", "off-limits". */
  | "untouched"
  | "only"
  | "existing"
  | "exception"
  | "join"
  /** Makes a bare word a folder: "the api folder". */
  | "folder"
  /** Ends the rule: "because". */
  | "reason"
  /** Starts a rule at the end of a request: "without". */
  | "attach"
  /** Marks a statement, as in "config.json is not updated", unless an `order` word stands in it too. */
  | "report"
  | "order"
  /** Adds nothing. Any word that is not listed makes the rule about more than its paths. */
  | "filler";
