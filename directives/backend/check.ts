import { commandLine, requireProgram } from "../../resolvers/commands/command-line.js";
import { StillRunning } from "../../resolvers/commands/job.js";
import { InputError } from "../../resolvers/input-error.js";
import { relativeFolder } from "../../resolvers/project-root.js";
import { digest } from "../../resolvers/tree/worktree.js";
import { capitalised } from "../../skills/wording.js";
import type { Memory } from "../memory.js";
import type { Ask, StepContext } from "../step.js";
import { workData } from "../work-input.js";
import { checksNothing } from "./proof/check-kinds.js";
import type { BoundCheck } from "./proof/claim.js";
import type { CriterionFinding } from "./proof/findings.js";
import { prove } from "./proof/prove.js";
import { holds, numbered } from "./proof/reasons.js";
import { withoutGates } from "./proof/run-gates.js";
import { shortfallsOf } from "./proof/shortfalls.js";
import type { Workspace } from "./proof/workspace.js";
import { codeBlock } from "./report/markdown.js";
import { checksSlot, claimOf, type StoredCheck } from "./run-claim.js";
import { proofSlot, runStanding } from "./run-standing.js";
import { byproductsSlot, inWorkspace, workspaceOf } from "./run-workspace.js";
import { setbacksOf } from "./setbacks.js";
import { namedTestsSlot, paragraphs, requireCriteria } from "./submissions.js";

export interface CheckRequest {
  criteria: number[];
  argv: string[];
  faster?: boolean;
}

export interface CheckOutcome extends CriterionFinding {
  criteria: number[];
  /** What the agent must do now. */
  next: string;
  text: string;
}

/** Changes the run's latest memory, whoever wrote it meanwhile, and gives the run as it then stands. */
type Commit = (change: (memory: Memory) => void) => { context: StepContext; ask: Ask | null };

const STILL_RUNNING =
  "The check is still running, in the background. Edit nothing, and give the same command again to go on waiting.";

function admit({ run }: StepContext, { criteria, argv }: CheckRequest): void {
  if (criteria.length === 0) throw new InputError("usage", "name the criteria that the command checks, such as 1,3");
  requireCriteria(criteria, workData(run).reconstructed_ac.length);
  if (!Array.isArray(argv) || argv.some((word) => typeof word !== "string")) {
    throw new InputError("usage", "the command must be a list of words");
  }
  requireProgram(argv, "the command");
  const operator = argv.find((word) => /^(?:&&|\|\|?|2>&1)$/.test(word));
  if (operator)
    throw new InputError("usage", `the command runs with no shell, so it cannot use ${operator}; bind one program`);
}

function commandId({ argv, cwd, faster = false }: BoundCheck): string {
  return digest([argv, cwd, faster]);
}

/** A criterion has one check, the latest. The same command, bound again, keeps the criteria that it had. */
function withCheck(checks: StoredCheck[], added: StoredCheck): StoredCheck[] {
  const isSame = (check: StoredCheck): boolean => commandId(check) === commandId(added);
  const overlaps = (check: StoredCheck): boolean => check.criteria.some((number) => added.criteria.includes(number));
  // An edit may have mended what failed, but a check that cannot fail does not show it.
  const ousted = checks.filter((check) => overlaps(check) && (check.tree === added.tree || checksNothing(added.argv)));
  const hasFailed = ({ findings }: StoredCheck): boolean =>
    Object.values(findings).some(({ status }) => status === "failed");
  const failed = ousted.find((check) => hasFailed(check) && !isSame(check));
  const replaced = failed ? commandLine(failed.argv) : ousted.find((check) => check.replaced)?.replaced;
  const same = checks.find(isSame);
  const criteria = [...new Set([...(same?.criteria ?? []), ...added.criteria])].sort((a, b) => a - b);
  const findings = { ...(same?.tree === added.tree && same.findings), ...added.findings };
  const others = checks
    .map((check) => ({ ...check, criteria: check.criteria.filter((number) => !criteria.includes(number)) }))
    .filter((check) => check.criteria.length > 0);
  return [...others, { ...added, criteria, findings, replaced }];
}

async function runCheck(context: StepContext, workspace: Workspace, check: BoundCheck): Promise<StoredCheck> {
  const whole = claimOf(context);
  // The other setbacks are judged against the gates' results, which a check alone does not have.
  const { refused } = setbacksOf(context.memory, workspace, whole);
  const claim = { ...whole, refused, named: [], checks: [check], seconds: { ...whole.seconds, probe: 0 } };
  const { tree, criteria } = await prove(workspace, claim, withoutGates(workspace, claim, "not-needed"));
  const findings = check.criteria.flatMap((number) => {
    const finding = criteria[number - 1];
    return finding ? [[number, finding] as const] : [];
  });
  return { ...check, tree, findings: Object.fromEntries(findings) };
}

function remember(context: StepContext, memory: Memory, found: StoredCheck): void {
  const [byproducts, proof, named] = [
    context.memory.get(byproductsSlot),
    memory.get(proofSlot),
    memory.get(namedTestsSlot),
  ];
  memory.set(checksSlot, withCheck(memory.get(checksSlot) ?? [], found));
  if (byproducts) memory.set(byproductsSlot, byproducts);
  if (proof) memory.set(proofSlot, { ...proof, outdated: true });
  if (named)
    memory.set(
      namedTestsSlot,
      named.filter(({ criterion }) => !found.criteria.includes(criterion)),
    );
}

function nextAfter(
  { context, ask }: ReturnType<Commit>,
  { status, shortcoming }: CriterionFinding,
  argv: string[],
): string {
  if (status === "failed")
    return "The check is bound, and runs again when you submit. Make it pass, or bind a better one.";
  if (status === "could-not-run") {
    const isOneWord = argv.length === 1 && /\s/.test(argv[0] ?? "");
    return `${isOneWord ? "There is no shell: give the program and each argument as a word of its own. " : ""}Mend the check, and bind it again.`;
  }
  const claim = claimOf(context);
  const standing = runStanding(context, workspaceOf(context), claim);
  const isUnproven = claim.changesBehaviour && standing.criteria.every(({ status }) => status !== "proven");
  const doubt =
    shortcoming === "cannot-fail"
      ? "A check that cannot fail leaves the run unverified: bind one that looks at the work."
      : standing.changes &&
        (shortcoming || isUnproven) &&
        status === "passing" &&
        "To end verified, the run needs one check that fails without the change.";
  const offered = [
    ...claim.checks.flatMap(({ criteria }) => criteria),
    ...claim.named.map(({ criterion }) => criterion),
  ];
  const open = shortfallsOf(standing, claim.needsEvidence)
    .filter(({ criterion = 0, blocks }) => blocks && !offered.includes(criterion))
    .map(({ text }) => `- ${text}`);
  const what = ask?.takes ? ` with \`${ask.takes}: …\`` : "";
  const then = `When the work is done, run \`${ask?.command ?? context.command("resume")}\`${what}.`;
  return [doubt, open.length > 0 && "Still open:", ...open, then].filter(Boolean).join("\n");
}

function verdictLines({ findings }: StoredCheck): string {
  const groups = new Map<string, number[]>();
  for (const [number, { status, evidence }] of Object.entries(findings)) {
    const verdict = `${status} (${evidence?.note})`;
    groups.set(verdict, [...(groups.get(verdict) ?? []), Number(number)]);
  }
  return [...groups].map(([verdict, numbers]) => `${capitalised(numbered(numbers))}: ${verdict}.`).join("\n");
}

/** Binds a command to criteria, and runs it here and on the starting source. */
export async function bindCheck(context: StepContext, request: CheckRequest, commit: Commit): Promise<CheckOutcome> {
  admit(context, request);
  const criteria = [...new Set(request.criteria)].sort((a, b) => a - b);
  const { root, cwd } = context.project;
  const check = {
    criteria,
    argv: request.argv,
    cwd: relativeFolder(root, cwd),
    ...(request.faster && { faster: true }),
  };
  const work = async (workspace: Workspace): Promise<CheckOutcome> => {
    const found = await runCheck(context, workspace, check);
    const after = commit((memory) => remember(context, memory, found));
    workspace.forget();
    const all = Object.values(found.findings);
    const [finding = { status: "unverified", evidence: null }] = [
      ...all.filter((one) => !holds(one)),
      ...all.filter(({ status }) => status === "proven"),
      ...all,
    ];
    const next = nextAfter(after, finding, check.argv);
    const output = (finding.status === "failed" || finding.status === "could-not-run") && finding.evidence?.output;
    return { criteria, ...finding, next, text: paragraphs(verdictLines(found), output && codeBlock(output), next) };
  };
  return inWorkspace(context, work, `check-${commandId(check)}`).catch((error) => {
    if (!(error instanceof StillRunning)) throw error;
    // An agent that submits without waiting still has it run. It takes no finished check's place.
    commit((memory) => {
      const bound = memory.get(checksSlot) ?? [];
      const isFirst = !bound.some((known) => known.criteria.some((number) => criteria.includes(number)));
      if (isFirst) memory.set(checksSlot, [...bound, { ...check, tree: "", findings: {} }]);
    });
    return { criteria, status: "unverified", evidence: null, next: STILL_RUNNING, text: STILL_RUNNING };
  });
}
