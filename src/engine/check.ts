import { checksNothing } from "../../directives/backend/evidence/check-kinds.js";
import { type Check, checksSlot, jobName, runCheck, withCheck } from "../../directives/backend/evidence/checks.js";
import {
  byCheck,
  type CriterionStanding,
  lacksProof,
  shortfallsOf,
  standingOf,
} from "../../directives/backend/evidence/standing.js";
import { byproductsSlot, Workbench } from "../../directives/backend/evidence/workbench.js";
import { requireCriteria } from "../../directives/backend/plan.js";
import { codeBlock } from "../../directives/backend/report/markdown.js";
import { paragraphs } from "../../directives/backend/submissions.js";
import { taskOf } from "../../directives/backend/task.js";
import { Memory } from "../../directives/memory.js";
import { workData } from "../../directives/work-input.js";
import { requireProgram } from "../../resolvers/commands/command-line.js";
import { StillRunning } from "../../resolvers/commands/job.js";
import { InputError } from "../../resolvers/input-error.js";
import { relativeFolder } from "../../resolvers/testing/test-command.js";
import { currentStepId, isOpen, type RunRecord } from "../runs/record.js";
import { refusal } from "./drive.js";
import { requireWorkRun } from "./report.js";
import type { Session } from "./session.js";
import { stepContext } from "./step-context.js";

export interface CheckResult {
  run: string;
  criteria: number[];
  /** `unverified` while the command is still running. */
  status: CriterionStanding["status"];
  evidence: CriterionStanding["evidence"];
  /** What the agent must do now. */
  next: string;
  text: string;
}

function admit(session: Session, record: RunRecord, criteria: number[], argv: string[]): void {
  requireWorkRun(record, "criteria");
  if (session.options.hook) throw new InputError("usage", "a hook runs no commands");
  if (!isOpen(record) || record.outcomes.refine !== "SUCCESS") throw refusal(session, record, "add a check to");
  if (criteria.length === 0) throw new InputError("usage", "name the criteria that the command checks, such as 1,3");
  requireCriteria(criteria, workData(record).reconstructed_ac.length);
  if (!Array.isArray(argv) || argv.some((word) => typeof word !== "string")) {
    throw new InputError("usage", "the command must be a list of words");
  }
  requireProgram(argv, "the command");
  const operator = argv.find((word) => /^(?:&&|\|\|?|2>&1)$/.test(word));
  if (operator)
    throw new InputError("usage", `the command runs with no shell, so it cannot use ${operator}; bind one program`);
}

function store(session: Session, { id }: RunRecord, check: Check, bench: Workbench): RunRecord {
  return session.store.amend(id, session.now(), (latest) => {
    if (!isOpen(latest)) throw refusal(session, latest, "add a check to");
    const memory = new Memory(id, latest.memory);
    const byproducts = bench.context.memory.get(byproductsSlot);
    memory.set(checksSlot, withCheck(memory.get(checksSlot) ?? [], check));
    if (byproducts) memory.set(byproductsSlot, byproducts);
    return { ...latest, memory: memory.values };
  });
}

function nextAfter(session: Session, record: RunRecord, { status, argv }: Check): string {
  const context = stepContext(session, record, { type: "resume" });
  if (status === "failed")
    return "The check is bound, and runs again when you submit. Make it pass, or bind a better one.";
  if (status === "could-not-run") {
    const isOneWord = argv.length === 1 && /\s/.test(argv[0] ?? "");
    return `${isOneWord ? "There is no shell: give the program and each argument as a word of its own. " : ""}Mend the check, and bind it again.`;
  }
  const [bench, task] = [new Workbench(context), taskOf(context)];
  const standing = standingOf(bench);
  const doubt = checksNothing(argv)
    ? "A check that cannot fail leaves the run unverified: bind one that looks at the work."
    : bench.start &&
      lacksProof(task, standing) &&
      "To end verified, the run needs one check that fails without the change.";
  const unbound = shortfallsOf(standing, task.needs_evidence)
    .filter(
      ({ criterion = 0 }) => !context.memory.get(checksSlot)?.some(({ criteria }) => criteria.includes(criterion)),
    )
    .map(({ text }) => `- ${text}`);
  const command = record.ask?.command ?? context.command("resume");
  const what = !record.ask?.command.includes(" submit")
    ? ""
    : currentStepId(record) === "plan"
      ? " with the plan"
      : " with `summary: …`";
  const then = `When the work is done, run \`${command}\`${what}.`;
  return [doubt, unbound.length > 0 && "Still open:", ...unbound, then].filter(Boolean).join("\n");
}

export async function check(
  session: Session,
  record: RunRecord,
  given: number[],
  argv: string[],
): Promise<CheckResult> {
  admit(session, record, given, argv);
  const criteria = [...new Set(given)].sort((a, b) => a - b);
  const bench = new Workbench(stepContext(session, record, { type: "resume" }));
  const command = { argv, cwd: relativeFolder(session.project.root, session.project.cwd) };
  const job = `check/${jobName(command)}`;
  const earlier = bench.context.memory.get(checksSlot)?.find((known) => jobName(known) === jobName(command));
  let found: Check;
  try {
    found = { criteria, ...(await runCheck(bench, job, command, earlier)) };
  } catch (error) {
    if (!(error instanceof StillRunning)) throw error;
    const next =
      "The check is still running, in the background. Edit nothing, and give the same command again to go on waiting.";
    return { run: record.id, criteria, status: "unverified", evidence: null, next, text: next };
  }
  const next = nextAfter(session, store(session, record, found, bench), found);
  bench.forget(job);
  const { status, note, output } = found;
  const verdict = `${criteria.length > 1 ? "Criteria" : "Criterion"} ${criteria.join(", ")}: ${status} (${note}).`;
  const showsOutput = (status === "failed" || status === "could-not-run") && output;
  const text = paragraphs(verdict, showsOutput && codeBlock(output), next);
  return { run: record.id, criteria, ...byCheck(found, found.tree), next, text };
}
