import { StillRunning } from "../../resolvers/commands/job.js";
import { digest } from "../../resolvers/tree/worktree.js";
import type { StepContext, StepResult } from "../step.js";
import { type Check, checksSlot, jobName, runCheck } from "./evidence/checks.js";
import { type Shortfall, shortfallsOf, standingOf } from "./evidence/standing.js";
import { Workbench } from "./evidence/workbench.js";
import { MOST_REPAIRS, noteProgress, progressOf } from "./progress.js";
import { codeBlock } from "./report/markdown.js";
import { askForRepair, askToResume, checkCommand, paragraphs, takeSummary } from "./submissions.js";
import { taskOf } from "./task.js";

const VERIFY_JOB = "verify";

async function rerun(bench: Workbench, checks: Check[]): Promise<Check[]> {
  const fresh: Check[] = [];
  for (const check of checks) {
    fresh.push({ ...check, ...(await runCheck(bench, `${VERIFY_JOB}/${jobName(check)}`, check, check)) });
  }
  bench.forget(VERIFY_JOB);
  return fresh;
}

function askToMend(context: StepContext, shortfalls: Shortfall[], checks: Check[]): StepResult {
  const failing = checks.filter(({ status }) => status === "failed" || status === "could-not-run");
  return askForRepair(
    context,
    paragraphs(
      ["The work is not done:", ...shortfalls.map(({ text }) => `- ${text}`)].join("\n"),
      ...failing.slice(0, 2).map(({ output }) => output && codeBlock(output)),
      `Mend this${failing.length > 0 ? `, or replace a faulty check with \`${checkCommand(context, "<criteria>")}\`` : ""}. ` +
        "If it has to stay, submit again unchanged and say why: the user will be asked.",
    ),
  );
}

export async function runVerify(context: StepContext): Promise<StepResult> {
  const { event, memory } = context;
  const progress = progressOf(context);
  if (event.type === "submit") {
    takeSummary(context, event.submission);
    noteProgress(context, { seen: progress.named, verify_repairs: progress.verify_repairs + 1 });
    return { back: "test" };
  }
  const bench = new Workbench(context);
  const earlier = memory.get(checksSlot) ?? [];
  let checks: Check[];
  try {
    checks = await rerun(bench, earlier);
  } catch (error) {
    if (error instanceof StillRunning) return askToResume(context, "The checks are");
    throw error;
  }
  memory.set(checksSlot, checks);

  const shortfalls = shortfallsOf(standingOf(bench), taskOf(context).needs_evidence);
  if (shortfalls.length === 0) return { outcome: "SUCCESS" };
  // The agent hears of a fault before the user does. One that it has seen and handed in anyway is for the user.
  const isNews = ({ status, criterion = 0 }: Shortfall): boolean =>
    !["unverified", "no-change"].includes(status) &&
    !earlier.some(
      (check) => check.criteria.includes(criterion) && check.tree === bench.state.id && check.status === status,
    );
  const named = digest([bench.state.id, shortfalls]);
  const isOpen = named !== progress.seen && (named === progress.named || shortfalls.some(isNews));
  if (!isOpen || progress.verify_repairs >= MOST_REPAIRS) return { outcome: "PARTIAL", proceed: true };
  noteProgress(context, { named });
  return askToMend(context, shortfalls, checks);
}
