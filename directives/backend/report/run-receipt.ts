import { clip, WHOLE } from "../../../skills/wording.js";
import type { StepContext } from "../../step.js";
import type { CriterionFinding } from "../proof/findings.js";
import { checksSlot, claimOf } from "../run-claim.js";
import { proofSlot } from "../run-standing.js";
import { startOf } from "../start.js";
import { taskSlot } from "../task.js";
import type { Receipt } from "./receipt.js";

/** Evidence that was refused for what only the run knows. In a receipt, `verify` would take it at face value. */
const REFUSED: CriterionFinding["shortcoming"][] = ["shared", "borrowed", "behaviour-changed"];

/** What is empty or false is left out, to keep the receipt short. */
function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** A run has one once it has come to work, on a commit. */
export function receiptOf(context: StepContext): Receipt | undefined {
  const { tree } = startOf(context);
  if (!tree?.head || !context.memory.get(taskSlot)) return undefined;
  const { criteria, named, rules, changesBehaviour, asked, isBugFix } = claimOf(context);
  const found = context.memory.get(proofSlot)?.criteria;
  const stands = (number: number): boolean => !REFUSED.includes(found?.[number - 1]?.shortcoming);
  const checks = (context.memory.get(checksSlot) ?? []).map(({ criteria, argv, cwd, faster, findings }) => {
    const ran = Object.values(findings).flatMap(({ evidence }) => evidence?.tests?.map(({ name }) => name) ?? []);
    return {
      criteria: criteria.filter(stands),
      argv,
      cwd: cwd || undefined,
      faster: faster || undefined,
      tests: unlessEmpty([...new Set(ran)]),
    };
  });
  return {
    base: tree.head,
    uncommitted: tree.uncommitted !== null || undefined,
    keep: !changesBehaviour || undefined,
    adds_tests: (asked.tests && !isBugFix) || undefined,
    criteria: criteria.map(({ text, kind, rule }, index) => {
      const tests = named
        .filter(({ criterion }) => criterion === index + 1 && stands(criterion))
        .map(({ test }) => test);
      return { text: clip(text, WHOLE), kind, rule, tests: unlessEmpty(tests.slice(0, 100)) };
    }),
    rules: unlessEmpty(rules),
    checks: unlessEmpty(checks.filter(({ criteria }) => criteria.length > 0)),
  };
}
