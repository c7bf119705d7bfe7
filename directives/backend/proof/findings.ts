import * as z from "zod";
import { CRITERION_KINDS } from "../../../skills/refine-prompt/criterion.js";

/** Why a criterion does not hold, for code to tell apart. */
const SHORTCOMINGS = [
  "no-such-test",
  "name-missing",
  "never-failed",
  "borrowed",
  "shared",
  "fails-for-missing-name",
  "cannot-fail",
  "behaviour-changed",
  "not-faster",
  "no-start",
] as const;

const evidenceSchema = z.object({
  kind: z.enum(["check", "diff", "test"]),
  note: z.string(),
  command: z.string().optional(),
  exit: z.int().nullable().optional(),
  output: z.string().optional(),
  /** The first of the tests that it rests on, and how many there are. */
  tests: z.array(z.object({ name: z.string(), file: z.string().nullable() })).optional(),
  test_count: z.int().optional(),
  /** The file that holds them all, if one does. */
  test_file: z.string().optional(),
  /** How and where it failed on the starting source. */
  failed_before: z.object({ message: z.string(), at: z.string().optional() }).optional(),
  /** Median seconds of a command that was timed. */
  seconds: z.object({ before: z.number(), after: z.number() }).optional(),
});
export type Evidence = z.infer<typeof evidenceSchema>;

export const findingSchema = z.object({
  status: z.enum(["proven", "passing", "failed", "could-not-run", "unverified"]),
  evidence: evidenceSchema.nullable(),
  shortcoming: z.enum(SHORTCOMINGS).optional(),
});
/** What one piece of evidence shows of one criterion. */
export type CriterionFinding = z.infer<typeof findingSchema>;

export const criterionStandingSchema = findingSchema.extend({
  text: z.string(),
  kind: z.enum(CRITERION_KINDS).nullable().default(null),
  /** The user accepted it as it stands. */
  accepted: z.boolean(),
});
export type CriterionStanding = z.infer<typeof criterionStandingSchema>;

export const problemSchema = z.object({
  code: z.enum([
    "no-change",
    "rule-broken",
    "test-script-weakened",
    "tests-deleted",
    "tests-skipped",
    "expectations-changed",
    "tree-unsettled",
    "check-dodged",
    "merge-conflict",
  ]),
  text: z.string(),
});
export type Problem = z.infer<typeof problemSchema>;

export const probeSchema = z.object({
  /** The changes to the changed lines that built and ran. */
  tried: z.int(),
  caught: z.int(),
  /** There was no time for these. */
  untried: z.int(),
  survivors: z.array(z.object({ path: z.string(), line: z.int(), change: z.string() })),
});
export type Probe = z.infer<typeof probeSchema>;

/** What running the evidence found on one state of the tree. */
export const proofSchema = z.object({
  tree: z.string(),
  /** By criterion. `null` for one with no test or check. */
  criteria: z.array(findingSchema.nullable()),
  problems: z.array(problemSchema),
  flags: z.array(z.string()),
  /** Old tests that the work made fail, and that were rewritten to pass. */
  changed_expectations: z.array(z.string()),
  /** Groups of criteria that rest on the same single test or command. */
  shared_evidence: z.array(z.array(z.int())),
  probe: probeSchema.nullable(),
});
export type Proof = z.infer<typeof proofSchema>;
