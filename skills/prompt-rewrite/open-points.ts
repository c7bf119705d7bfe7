import type { Gap, GapKind } from "../../scoring/gaps/gap.js";
import type { Loss } from "../../scoring/reading/reading.js";
import { unguardedLosses } from "../refine-prompt/gap-assumptions.js";
import type { Mismatch } from "../refine-prompt/mismatches.js";
import type { Refinement } from "../refine-prompt/refine.js";
import { excerpt } from "../wording.js";

const QUOTE_LIMIT = 60;
const REPEAT_LIMIT = 24;

/** A gap, in words for an agent. Each part is short, since the advisor's whole note has about 150 tokens. */
export interface OpenPoint {
  kind: GapKind;
  why: string;
  missing: string;
  /** What the agent would have to take for granted in order to start. */
  guess: string;
}

type Wording = [why: string, missing: string, guess: string];

/** `it` is the prompt's words where they are short enough to say again. */
const WORDING: Record<Exclude<GapKind, "loss" | "missing-file">, (it: string) => Wording> = {
  "no-request": () => ["asks for nothing", "what to do", "the request can be guessed"],
  "earlier-context": (it) => [
    "points outside the prompt",
    `the earlier message behind ${it}`,
    "the work can do without it",
  ],
  "missing-attachment": (it) => [
    "is not in the text",
    "a copy, unless one is attached",
    `the work can do without ${it}`,
  ],
  "no-target": (it) => ["names no target", "the file, screen or error", `the repository shows what ${it} means`],
  "no-outcome": (it) => ["names no result", "what should be different", `any result of ${it} will do`],
  "two-readings": (it) => ["has two readings", "which is meant", `the likelier reading of ${it} is right`],
  "several-outcomes": () => ["is a separate outcome", "which comes first", "all belong in one change"],
  "open-scope": (it) => ["has no set end", "what a first version must do", `a small version of ${it} will do`],
  "no-measure": () => ["has no measure", "how much is enough", "any gain will do"],
  "loose-looks": () => ["leaves the look open", "a design or screen to match", "any look will do"],
  guessed: (it) => ["is a guess", "the user's word on it", `${it} is right`],
};

const LOSSES: Record<Loss["kind"], [missing: string, guess: string]> = {
  data: ["a backup or dry run", "nobody needs that data"],
  history: ["a backup branch", "nobody needs the old history"],
  "uncommitted-work": ["a stash or copy", "nobody needs the uncommitted work"],
  infrastructure: ["a snapshot or dry run", "nothing still depends on it"],
  money: ["a dry run or test mode", "real money should move"],
  messages: ["a dry run or test recipient", "real people should get it"],
};

function quoted(words: string): string {
  return `"${excerpt(words, QUOTE_LIMIT)}"`;
}

function lossPoint({ kind, quote }: Loss): OpenPoint {
  const [missing, guess] = LOSSES[kind];
  return { kind: "loss", why: `${quoted(quote)} cannot be undone`, missing, guess };
}

function mismatchPoint({ name, likely, nearest }: Mismatch): OpenPoint {
  const [near] = [...likely, ...nearest];
  return {
    kind: "missing-file",
    why: `${name} is not in the repository`,
    missing: `its real name${near ? ` (nearest: ${near})` : ""}`,
    guess: near ? `${near} is meant` : "it is to be created",
  };
}

function gapPoint({ kind, quotes }: Gap, prompt: string): OpenPoint[] {
  if (kind === "loss" || kind === "missing-file") return [];
  const words = quoted(quotes[kind === "several-outcomes" ? 1 : 0] ?? prompt);
  const [why, missing, guess] = WORDING[kind](words.length <= REPEAT_LIMIT ? words : "that");
  return [{ kind, why: `${words} ${why}`, missing, guess }];
}

/** The weightiest first. */
export function openPointsOf({ reading, gaps, mismatches }: Refinement): OpenPoint[] {
  // What lies outside the prompt usually is the target, so the two are one point.
  const pointsOutside = gaps.some(({ kind }) => kind === "earlier-context" || kind === "missing-attachment");
  const distinct = gaps.filter(({ kind }) => !(pointsOutside && kind === "no-target"));
  return [
    ...unguardedLosses(reading).map(lossPoint),
    ...mismatches.map(mismatchPoint),
    ...distinct.flatMap((gap) => gapPoint(gap, reading.text)),
  ];
}
