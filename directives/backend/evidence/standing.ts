import * as z from "zod";
import { commandLine } from "../../../resolvers/commands/command-line.js";
import type { Criterion } from "../../../skills/refine-prompt/schema.js";
import { maskSecrets } from "../../../skills/secrets.js";
import type { Slot } from "../../memory.js";
import { wholeRequest, workData } from "../../work-input.js";
import { planSlot } from "../plan.js";
import { needsProof, type Task, taskOf } from "../task.js";
import { checksNothing } from "./check-kinds.js";
import { type Check, checksSlot } from "./checks.js";
import {
  diffVerdict,
  isAbout,
  listedPaths,
  ONLY_TESTS_CHANGED,
  type RuleVerdict,
  ruleVerdicts,
} from "./diff-verdicts.js";
import { flagsOf, replacement, sentence } from "./flags.js";
import { suiteSlot, unaskedEdits } from "./suite.js";
import { type TestEdits, testEdits } from "./test-edits.js";
import type { Workbench } from "./workbench.js";

const evidenceSchema = z.object({
  kind: z.enum(["check", "diff"]),
  note: z.string(),
  command: z.string().optional(),
  exit: z.int().nullable().optional(),
  output: z.string().optional(),
});

const criterionSchema = z.object({
  text: z.string(),
  status: z.enum(["proven", "passing", "failed", "could-not-run", "unverified"]),
  evidence: evidenceSchema.nullable(),
  /** The user accepted it as it stands. */
  accepted: z.boolean(),
});
export type CriterionStanding = z.infer<typeof criterionSchema>;

const problemSchema = z.object({
  code: z.enum([
    "no-change",
    "rule-broken",
    "test-script-weakened",
    "tests-deleted",
    "tests-skipped",
    "tree-unsettled",
    "check-dodged",
  ]),
  text: z.string(),
  accepted: z.boolean(),
});
export type Problem = z.infer<typeof problemSchema>;

export const standingSchema = z.object({
  tree: z.string(),
  criteria: z.array(criterionSchema),
  /** Each keeps the run from SUCCESS until it is mended or accepted. */
  problems: z.array(problemSchema),
  /** Worth a reviewer's look, and no more. */
  flags: z.array(z.string()),
  /** The first of the changed files. `null` when git cannot tell. */
  changes: z.array(z.object({ path: z.string(), status: z.enum(["added", "modified", "deleted"]) })).nullable(),
  changed_files: z.int(),
});
/** What the evidence says of one state of the tree. */
export type Standing = z.infer<typeof standingSchema>;

const acceptedSchema = z.object({ tree: z.string(), criteria: z.array(z.int()), problems: z.array(z.string()) });
/** Like evidence, it holds for one state of the tree. */
export const acceptedSlot: Slot<z.infer<typeof acceptedSchema>> = { key: "accepted", schema: acceptedSchema };

const MOST_CHANGES = 200;

export const VOID_EVIDENCE = "the tree has changed since, which voids the evidence";

export function isMet({ status }: Pick<CriterionStanding, "status">): boolean {
  return status === "proven" || status === "passing";
}

/** The task calls for a check that failed before the change, and has none. New tests for old code cannot have one. */
export function lacksProof(task: Task, { criteria }: Standing): boolean {
  return (
    needsProof(task) &&
    !criteria.some(({ status, evidence }) => status === "proven" || evidence?.note === ONLY_TESTS_CHANGED)
  );
}

export function byCheck(
  check: Check | undefined,
  tree: string | undefined,
): Pick<CriterionStanding, "status" | "evidence"> {
  if (!check) return { status: "unverified", evidence: null };
  const { status, note, exit, output } = check;
  const evidence = { kind: "check" as const, command: maskSecrets(commandLine(check.argv)) };
  return check.tree === tree
    ? { status, evidence: { ...evidence, note, exit, output } }
    : { status: "unverified", evidence: { ...evidence, note: VOID_EVIDENCE } };
}

function criterionStanding(
  { start, state, context }: Workbench,
  criterion: Criterion,
  check: Check | undefined,
  rules: RuleVerdict[],
): Pick<CriterionStanding, "status" | "evidence"> {
  const plan = context.memory.get(planSlot)?.map(({ step }) => step) ?? [];
  const foreseen = [wholeRequest(workData(context.run)), ...plan].join("\n");
  const diff = start && diffVerdict(criterion, rules, start, state, foreseen);
  if (!diff || (diff.holds && check)) return byCheck(check, state.id);
  return { status: diff.holds ? "passing" : "failed", evidence: { kind: "diff", note: diff.note } };
}

function problemsOf(
  bench: Workbench,
  criteria: Criterion[],
  rules: RuleVerdict[],
  tests: TestEdits,
): Omit<Problem, "accepted">[] {
  const problem = (code: Problem["code"], text: string): Omit<Problem, "accepted"> => ({ code, text });
  const suite = bench.context.memory.get(suiteSlot);
  const isUnsettled = suite && bench.context.run.outcomes.verify && suite.tree !== bench.state.id;
  return [
    taskOf(bench.context).yields === "change" && bench.isUntouched() && problem("no-change", "No file has changed."),
    ...rules
      .filter((rule) => rule.broken_by.length > 0 && !criteria.some((criterion) => isAbout(criterion, rule)))
      .map(({ rule, broken_by }) =>
        problem("rule-broken", `The change to ${listedPaths(broken_by)} breaks “${rule}”.`),
      ),
    ...unaskedEdits(bench)
      .filter(({ weakens }) => weakens)
      .map(({ what }) => problem("test-script-weakened", `${what}, which nobody asked for.`)),
    tests.unasked.deleted &&
      problem("tests-deleted", sentence("Tests were deleted, which nobody asked for", tests.deleted)),
    tests.unasked.silenced &&
      problem("tests-skipped", sentence("Tests were switched off, which nobody asked for", tests.silenced)),
    ...(bench.context.memory.get(checksSlot) ?? [])
      .filter(({ argv, replaced }) => replaced && checksNothing(argv))
      .map((check) => problem("check-dodged", replacement(check))),
    isUnsettled && problem("tree-unsettled", "The tree has changed since the tests ran."),
  ].filter((found) => typeof found === "object");
}

export function standingOf(bench: Workbench): Standing {
  const { context, start, state } = bench;
  const data = workData(context.run);
  const checks = context.memory.get(checksSlot) ?? [];
  const stored = context.memory.get(acceptedSlot);
  const accepted = stored?.tree === state.id ? stored : { criteria: [], problems: [] as string[] };
  const tests = testEdits(bench);
  const rules = start ? ruleVerdicts(data, start, state) : [];
  const changes = state.changes.slice(0, MOST_CHANGES).map(({ path, before, after }) => {
    return { path, status: before === null ? "added" : after === null ? "deleted" : "modified" } as const;
  });
  return {
    tree: state.id,
    criteria: data.reconstructed_ac.map((criterion, index) => {
      const check = checks.find(({ criteria }) => criteria.includes(index + 1));
      const found = criterionStanding(bench, criterion, check, rules);
      return {
        text: criterion.text,
        ...found,
        accepted: !isMet(found) && accepted.criteria.some((number) => number === index + 1),
      };
    }),
    problems: problemsOf(bench, data.reconstructed_ac, rules, tests).map((problem) => ({
      ...problem,
      accepted: accepted.problems.includes(problem.text),
    })),
    flags: flagsOf(bench, checks, tests),
    changes: start ? changes : null,
    changed_files: state.changes.length,
  };
}

export interface Shortfall {
  /** Counted from 1. Absent for a problem of the whole run. */
  criterion?: number;
  status: CriterionStanding["status"] | Problem["code"];
  text: string;
}

/** What stands between the run and SUCCESS. */
export function shortfallsOf({ criteria, problems }: Standing, needsEvidence: boolean): Shortfall[] {
  const unmet = criteria.flatMap((criterion, index): Shortfall[] => {
    const { text, status, evidence, accepted } = criterion;
    if (isMet(criterion) || accepted || (status === "unverified" && !needsEvidence)) return [];
    const why = [evidence?.command && `\`${evidence.command}\``, evidence?.note ?? "no check is bound"].filter(Boolean);
    return [{ criterion: index + 1, status, text: `Criterion ${index + 1}, ${status} (${why.join(": ")}): ${text}` }];
  });
  return [...problems.filter(({ accepted }) => !accepted).map(({ code, text }) => ({ status: code, text })), ...unmet];
}
