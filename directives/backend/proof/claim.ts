import * as z from "zod";
import type { Gate } from "../../../resolvers/gates/gate.js";
import { read } from "../../../scoring/reading/read.js";
import type { Criterion, HardRule } from "../../../skills/refine-prompt/criterion.js";
import type { CriterionFinding } from "./findings.js";

export const namedTestSchema = z.object({
  /** Counted from 1. */
  criterion: z.int(),
  /** A test's name, a part of it, or a test file. */
  test: z.string(),
});
export type NamedTest = z.infer<typeof namedTestSchema>;

export const boundCheckSchema = z.object({
  criteria: z.array(z.int()),
  argv: z.array(z.string()).min(1),
  cwd: z.string(),
  /** It is timed on both trees. */
  faster: z.boolean().optional(),
  /** An earlier check of the same criteria, which failed. */
  replaced: z.string().optional(),
});

export interface BoundCheck extends z.infer<typeof boundCheckSchema> {
  /** A check that has run on this tree runs again when this differs. */
  attempt?: number;
  /** What timing it on this tree has found. A second timing would only add noise. */
  timed?: CriterionFinding;
}

/** Files that git ignores and a rule protects, each with its fingerprint at the start. */
export const guardedSchema = z.record(z.string(), z.string());
export type GuardedFiles = z.infer<typeof guardedSchema>;

/** What a piece of work is said to have done, and what is offered to show it. A run and `verify` each make one. */
export interface Claim {
  criteria: Criterion[];
  rules: HardRule[];
  /** With `ids`, the tests are known already, and stand together. */
  named: (NamedTest & { ids?: string[] })[];
  checks: BoundCheck[];
  /** A model wrote the criteria, so that their anchors tell the parts of the request apart. */
  hasParts?: boolean;
  isAmended?: boolean;
  /** The criteria for which evidence of this very source has passed without the change. */
  unshown?: number[];
  /** The criteria for which any evidence of this very source was refused. */
  refused?: number[];
  /** The `keep` criteria whose evidence this very source has broken. */
  broken?: number[];
  /** All of the project's, as they stood at the start. */
  gates: Gate[];
  /** Absent when nobody noted them, and so nothing can be told of them. */
  guarded: GuardedFiles | undefined;
  /** An `action`, such as running a script, may leave the tree as it was. */
  yields: "change" | "findings" | "action";
  /** A criterion with no evidence stands in the way of SUCCESS, and not only of "Verified". */
  needsEvidence: boolean;
  isBugFix: boolean;
  /** Behaviour is meant to change, so something must fail on the start. */
  changesBehaviour: boolean;
  /** How it looks is the point of the work. */
  isAboutLooks: boolean;
  /** What the user asked for that would otherwise be a way round the tests. */
  asked: { testSetup: boolean; removal: boolean; skipping: boolean; tests: boolean };
  /** It is of a whole branch, which needs no criteria if it changes no code, and may gain documents after the work. */
  isOfBranch?: boolean;
  /** The request's words, to tell which files it is about. */
  request: string;
  seconds: { gate: number; check: number; probe: number };
}

const TEST_SETUP =
  /\b(?:test(?:s|ing)?|lint(?:er|ing)?)[ -](?:script|command|runner|config|set-?up|framework)|\b(?:migrate|switch|move|port|replace|upgrade|configure|set up)\b.{0,60}\b(?:jest|vitest|mocha|ava|pytest|phpunit|pest|node:test|eslint|biome|ruff)\b|\b(?:fix|change|make|update) `?(?:npm|pnpm|yarn)(?: run)? (?:test|lint)\b/i;
const REMOVAL = /\b(?:remov|delet|drop\b|merg|consolidat|migrat|clean|rewrit|replac|revert|get rid)/i;
const SKIPPING = /\b(?:skip|disabl|quarantin|xfail|flaky)/i;

export function speaksOfTests(text: string): boolean {
  return /\b(?:tests?|specs?|coverage)\b/i.test(text);
}

/** These are read from the user's words, since the agent cannot give itself leave. What is missed goes to the user. */
export function askedIn(words: string, isBugFix: boolean): Claim["asked"] {
  // "Don't delete any test", or a pasted log, gives no leave.
  const request = read(words)
    .clauses.flatMap(({ role, text }) => (role === "prohibition" ? [] : text))
    .join(" ");
  const tests = speaksOfTests(request);
  return {
    testSetup: TEST_SETUP.test(request),
    removal: REMOVAL.test(request) && (tests || !isBugFix),
    skipping: tests && SKIPPING.test(request),
    tests,
  };
}
