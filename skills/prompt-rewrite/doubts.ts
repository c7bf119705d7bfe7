import type { Assessment } from "../../scoring/confidence.js";
import type { Gap, GapKind } from "../../scoring/gaps.js";
import { clip } from "../excerpt.js";

const QUOTE_LIMIT = 60;

/** A gap, in words for an agent. Each part is short, since the whole note has about 150 tokens. */
export interface Doubt {
  why: string;
  missing: string;
  /** What the agent would have to take for granted in order to start. */
  guess: string;
}

const WORDING: Record<GapKind, (quoted: string, gap: Gap) => Doubt> = {
  loss: (quoted) => ({ why: `${quoted} cannot be undone`, missing: "a backup or dry run", guess: "the loss is meant" }),
  "missing-file": (quoted) => ({
    why: `${quoted} is not in the repository`,
    missing: "the file's real name",
    guess: "which file is meant",
  }),
  "no-request": (quoted) => ({ why: `${quoted} asks for nothing`, missing: "what to do", guess: "what is wanted" }),
  "earlier-context": (quoted) => ({
    why: `${quoted} points to something not in the prompt`,
    missing: "what that was",
    guess: "what came before",
  }),
  "missing-attachment": (quoted) => ({
    why: `${quoted} is not in the prompt's text`,
    missing: "its content, unless it is attached",
    guess: "what it shows",
  }),
  "no-target": (quoted) => ({
    why: `${quoted} names no target`,
    missing: "the file, screen or error",
    guess: "which code is meant",
  }),
  "no-outcome": (quoted) => ({
    why: `${quoted} names no result`,
    missing: "what should be different",
    guess: "what counts as done",
  }),
  "several-outcomes": (_, { quotes }) => ({
    why: `${quotes.length} separate outcomes`,
    missing: "which comes first",
    guess: "all belong in one change",
  }),
  "open-scope": (quoted) => ({
    why: `${quoted} has no boundary`,
    missing: "what a first version must hold",
    guess: "where the work stops",
  }),
  "no-measure": (quoted) => ({
    why: `${quoted} has no measure`,
    missing: "how much is enough",
    guess: "what counts as done",
  }),
  "loose-looks": (quoted) => ({
    why: `${quoted} leaves the look open`,
    missing: "a design or a screen to match",
    guess: "which look is wanted",
  }),
  guessed: (quoted) => ({ why: `${quoted} is a guess`, missing: "the user's word on it", guess: "the guess is right" }),
};

function doubtOf(gap: Gap): Doubt {
  return WORDING[gap.kind](`"${clip((gap.quotes[0] ?? "").trim().replace(/\s+/g, " "), QUOTE_LIMIT)}"`, gap);
}

/** The weightiest first. */
export function doubtsOf({ gaps }: Assessment): Doubt[] {
  return gaps.map(doubtOf);
}
