import { StillRunning } from "../../resolvers/commands/job.js";
import { digest } from "../../resolvers/tree/worktree.js";
import type { StepContext, StepResult } from "../step.js";
import { advance } from "./delivery-loop.js";
import type { Proof } from "./proof/findings.js";
import { prove } from "./proof/prove.js";
import { type Shortfall, shortfallsOf } from "./proof/shortfalls.js";
import type { Workspace } from "./proof/workspace.js";
import { codeBlock } from "./report/markdown.js";
import { checksSlot, claimOf, type StoredCheck } from "./run-claim.js";
import { proofSlot, runStanding } from "./run-standing.js";
import { inWorkspace } from "./run-workspace.js";
import { noteSetbacks, setbacksOf } from "./setbacks.js";
import { askForRepair, askToResume, checkCommand, evidenceTemplate, paragraphs, takeSummary } from "./submissions.js";
import { gateRunsOf } from "./test.js";

const OWN_TEST =
  "See that each part of the request is done, and give it a test of its own, which fails without it and needs no other part.";
const REMEDIES: Record<string, string> = {
  "expectations-changed":
    "Go through each expectation that you changed or took out. Where the user did not ask for that, you broke something: put it back, and mend the source. If they asked for all, have those tests assert the new behaviour, and name them with its other evidence, as `test: [a, b]`, where a file stands for all its tests; the report will say so.",
  "behaviour-changed":
    "Mend the source, so that what was to stay does. If it does already, show that in a new test, which passes with and without the change.",
  "name-missing": "Give that criterion a test of its own, which uses what it names.",
  "never-failed": "Evidence for a change must fail without it.",
  borrowed: OWN_TEST,
  shared: OWN_TEST,
  "fails-for-missing-name":
    "Assert what the new code does or returns, so that a fault in it would fail the test. Where the point is that it does nothing, contrast that in the same test with a case where it does.",
};

function askToMend(context: StepContext, shortfalls: Shortfall[]): StepResult {
  const numbers = shortfalls.flatMap(({ criterion }) => criterion ?? []);
  const outputs = [...new Set(shortfalls.flatMap(({ output }) => output || []))].slice(0, 2);
  const replace =
    outputs.length > 0 ? `, or replace a faulty check with \`${checkCommand(context, "<criteria>")}\`` : "";
  const needsNames = numbers.length > 0 || shortfalls.some(({ id }) => id === "expectations-changed");
  return askForRepair(
    context,
    paragraphs(
      ["The work is not done:", ...shortfalls.map(({ text }) => `- ${text}`)].join("\n"),
      ...outputs.map(codeBlock),
      [
        ...new Set(shortfalls.flatMap(({ id }) => REMEDIES[id] ?? [])),
        `Mend this${replace}. If it has to stay, submit again unchanged and say why.`,
      ].join(" "),
    ),
    needsNames ? evidenceTemplate(numbers.length > 0 ? numbers : [1]) : [],
  );
}

/** A check's record follows the latest proof, so that the next command to replace it knows whether it failed. */
function updated(check: StoredCheck, { tree, criteria }: Proof): StoredCheck {
  const findings = check.criteria.flatMap((number) => {
    const finding = criteria[number - 1];
    return finding?.evidence?.kind === "check" ? [[number, finding] as const] : [];
  });
  return { ...check, tree, findings: Object.fromEntries(findings) };
}

async function verify(context: StepContext, workspace: Workspace): Promise<StepResult> {
  const { memory } = context;
  const earlier = memory.get(checksSlot) ?? [];
  const told = (criterion = 0): StoredCheck["findings"][string] | undefined =>
    earlier.find(({ criteria, tree }) => criteria.includes(criterion) && tree === workspace.state.id)?.findings[
      criterion
    ];
  const round = (memory.get(proofSlot)?.round ?? 0) + 1;
  const checks = earlier.map((check) => {
    const finding = told(check.criteria[0]);
    return { ...check, attempt: round, timed: finding?.status === "proven" ? finding : undefined };
  });
  const made = claimOf(context);
  const claim = { ...made, checks, ...setbacksOf(memory, workspace, made) };
  const proof = await prove(workspace, claim, await gateRunsOf(context, workspace, claim));
  workspace.removeCopies();
  noteSetbacks(memory, workspace, claim, proof);
  memory.set(proofSlot, { ...proof, round, outdated: false });
  memory.set(
    checksSlot,
    earlier.map((check) => updated(check, proof)),
  );

  const standing = runStanding(context, workspace, claim);
  const shortfalls = shortfallsOf(standing, claim.needsEvidence);
  const isNews = ({ id, criterion, blocks }: Shortfall): boolean => {
    // An agent that names tests for some criteria has more likely overlooked one than given it up.
    if (id === "unverified") return blocks && claim.named.length > 0;
    const known = told(criterion);
    return !["no-change", "no-start"].includes(id) && (known?.shortcoming ?? known?.status) !== id;
  };
  const causes = shortfalls.map(({ id }) => id);
  const faults = digest([standing.tree, shortfalls.map(({ id, criterion }) => [id, criterion]), claim.named]);
  const next = advance(
    context,
    "verifying",
    shortfalls.length > 0
      ? { type: "fell short", causes, faults, isNews: shortfalls.some(isNews) }
      : { type: "passed" },
  );
  if (next === "mending") return askToMend(context, shortfalls);
  return shortfalls.some(({ blocks }) => blocks) ? { outcome: "PARTIAL", proceed: true } : { outcome: "SUCCESS" };
}

export async function runVerify(context: StepContext): Promise<StepResult> {
  const { event } = context;
  if (event.type === "submit") {
    takeSummary(context, event.submission);
    advance(context, "mending", { type: "submitted" });
    return { back: "test" };
  }
  return inWorkspace(context, (workspace) => verify(context, workspace)).catch((error) => {
    if (error instanceof StillRunning) return askToResume(context, "The checks are");
    throw error;
  });
}
