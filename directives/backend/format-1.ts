import * as z from "zod";
import type { Gate } from "../../resolvers/gates/gate.js";
import type { Criterion, DiffRule, HardRule } from "../../skills/refine-prompt/criterion.js";
import { comparable } from "../../skills/wording.js";
import type { StepContext } from "../step.js";
import { checksNothing } from "./proof/check-kinds.js";
import { needsProof, taskOf } from "./task.js";

export function format1Gates(command: Pick<Gate, "argv" | "cwd"> | null | undefined): Gate[] {
  return command ? [{ ...command, name: "tests", kind: "tests", paths: [] }] : [];
}

/** Format 1 kept a criterion's rule in its wording. These forms are frozen with it. */
const WORDINGS: [RegExp, (name: string) => DiffRule][] = [
  [/ changes no file\.$/, () => ({ type: "files", allowed: "none" })],
  [/^Only test files change\b/, () => ({ type: "files", allowed: "tests" })],
  [/ touches only documentation and comments\.$/, () => ({ type: "files", allowed: "documents" })],
  [/^The change is in `([^`]+)`, and other files change only/, (name) => ({ type: "reach", paths: [name] })],
  [/^The diff holds nothing unrelated to /, () => ({ type: "reach", paths: ["*"] })],
];

export function format1Criterion(criterion: Criterion, rules: HardRule[]): Criterion {
  if (criterion.kind) return criterion;
  const { text } = criterion;
  const quoted = comparable(/^The diff keeps to “([^“”]*)”\.$/.exec(text)?.[1] ?? text);
  const [worded] = WORDINGS.flatMap(([form, ruleOf]) => {
    const match = form.exec(text);
    return match ? [ruleOf(match[1] ?? "")] : [];
  });
  const rule = worded ?? rules.find(({ quote }) => comparable(quote) === quoted)?.rule;
  return rule ? { ...criterion, kind: "diff", rule } : criterion;
}

const checksSchema = z.array(
  z.object({ argv: z.array(z.string()), status: z.string().optional(), replaced: z.string().optional() }),
);
const suiteSchema = z.object({ status: z.string() });

interface Format1Standing {
  criteria: { status: string; evidence: { note: string } | null }[];
  problems: unknown[];
  changes: unknown[] | null;
}

/** A run that finished under format 1 did not store its verdict, so it is judged as it was then. */
export function format1Reasons(context: StepContext, { criteria, problems, changes }: Format1Standing): string[] {
  const checks = context.memory.get({ key: "checks", schema: checksSchema }) ?? [];
  const tests = context.memory.get({ key: "suite", schema: suiteSchema })?.status ?? "";
  const unmet = criteria.filter(({ status }) => status !== "proven" && status !== "passing").length;
  const isProven = criteria.some(
    ({ status, evidence }) => status === "proven" || evidence?.note === "only test files have changed",
  );
  return [
    criteria.length === 0 && "there were no criteria to check",
    unmet > 0 && `${unmet} of ${criteria.length} criteria ${unmet === 1 ? "has" : "have"} no passing check`,
    changes === null && "without git, what changed could not be checked",
    criteria.length > 0 &&
      unmet === 0 &&
      needsProof(taskOf(context)) &&
      !isProven &&
      "no check was seen to fail before the change",
    checks.some(({ argv, status, replaced }) => status === "passing" && (replaced || checksNothing(argv))) &&
      "a check cannot fail, or took the place of one that did",
    problems.length > 0 && "a problem is on the record",
    ["failed", "skipped", "could-not-run"].includes(tests) && `the tests' status is ${tests}`,
  ].filter((reason) => typeof reason === "string");
}
