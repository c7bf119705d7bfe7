import { InputError } from "../../resolvers/input-error.js";
import { haltText } from "../halt-text.js";
import type { StepContext, StepEvent, StepResult } from "../step.js";
import { feedbackText, type Offer, readDecision } from "./decisions.js";
import { checksSlot } from "./evidence/checks.js";
import { acceptedSlot, type Shortfall, shortfallsOf, standingOf } from "./evidence/standing.js";
import { suiteSlot } from "./evidence/suite.js";
import { Workbench } from "./evidence/workbench.js";
import { requireCriteria } from "./plan.js";
import { noteProgress, progressOf, sendBack } from "./progress.js";
import { deliveredSlot, deliveryOf } from "./report/delivery.js";
import { closingText } from "./report/report-text.js";
import { checkCommand, paragraphs, takeSummary } from "./submissions.js";
import { taskOf } from "./task.js";

const OFFERS: Offer[] = [
  ["Accept it as it is, on the record", { type: "accept", criteria: [] }],
  ["Send it back to the agent", { type: "back", feedback: "" }],
  ["Abandon", { type: "abandon" }],
];
/** A suite and a check that undo each other's output would otherwise go round for ever. */
const MOST_REWINDS = 2;

/** The step to go back to when evidence is older than the tree. */
function staleStep({ context: { memory }, state }: Workbench): string | undefined {
  if (memory.get(suiteSlot)?.tree !== state.id) return "test";
  return memory.get(checksSlot)?.some(({ tree }) => tree !== state.id) ? "verify" : undefined;
}

function halt(context: StepContext, shortfalls: Shortfall[]): StepResult {
  const numbers = shortfalls.flatMap(({ criterion }) => criterion ?? []);
  const unbound = shortfalls.flatMap(({ criterion, status }) => (status === "unverified" && criterion) || []);
  const question = [
    "The work is not shown to be done:",
    ...shortfalls.map(({ text }) => `- ${text}`),
    "",
    ...(unbound.length > 0 && taskOf(context).directive_set === "ui"
      ? ["Looks are for your eye: see the screen first."]
      : []),
    `Accept it?${numbers.length > 1 ? ` To accept single criteria, reply "accept ${numbers[0]}".` : ""}`,
  ].join("\n");
  const shown = { code: "not-verified", question, options: OFFERS.map(([label]) => label) };
  const advice =
    unbound.length > 0 &&
    `Agent: if a command can show a criterion, run \`${checkCommand(context, unbound.join(","))}\` and then ` +
      `\`${context.command("resume")}\`. Otherwise put this to the user: only they may accept.`;
  return { outcome: "PARTIAL", halt: shown, text: paragraphs(haltText(shown), advice) };
}

function conclude(bench: Workbench): StepResult {
  const { context } = bench;
  const standing = standingOf(bench);
  const shortfalls = shortfallsOf(standing, taskOf(context).needs_evidence);
  noteProgress(context, { rewinds: 0 });
  if (shortfalls.length > 0) return halt(context, shortfalls);
  context.memory.set(deliveredSlot, standing);
  return { outcome: "SUCCESS", text: closingText(deliveryOf(context, "done", standing), context.command("report")) };
}

function accept(bench: Workbench, shortfalls: Shortfall[], chosen: number[]): void {
  const { memory } = bench.context;
  const { criteria, problems, tree } = standingOf(bench);
  requireCriteria(chosen, criteria.length);
  const all = chosen.length === 0;
  const before = criteria.flatMap(({ accepted }, index) => (accepted ? [index + 1] : []));
  memory.set(acceptedSlot, {
    tree,
    criteria: [...before, ...(all ? shortfalls.flatMap(({ criterion }) => criterion ?? []) : chosen)],
    problems: problems.filter(({ accepted }) => all || accepted).map(({ text }) => text),
  });
}

function answer(bench: Workbench, event: Extract<StepEvent, { type: "answer" }>): StepResult {
  const { context } = bench;
  const decision = readDecision(event, OFFERS);
  if (decision.type === "abandon") return { abandon: true };
  const shortfalls = shortfallsOf(standingOf(bench), taskOf(context).needs_evidence);
  if (decision.type === "back") {
    return sendBack(
      context,
      feedbackText(
        shortfalls.map(({ text }) => text),
        decision.feedback,
      ),
    );
  }
  if (decision.type === "skip" || decision.type === "only") {
    throw new InputError("usage", 'the tests are over: reply "accept", "accept 2,3", or say what is still to do');
  }
  if (decision.type === "nothing") context.warn("that neither accepts nor sends back, so the run stays halted");
  else if (shortfalls.every(({ text }) => context.run.halt?.question.includes(text)))
    accept(bench, shortfalls, decision.criteria);
  else {
    context.warn("the work has changed since it was shown, so nothing was accepted");
    return { back: "test" };
  }
  return conclude(bench);
}

export function runReport(context: StepContext): StepResult {
  const { event, run } = context;
  if (event.type === "submit") {
    takeSummary(context, event.submission);
    return { back: "test" };
  }
  const bench = new Workbench(context);
  if (event.type === "answer") return answer(bench, event);
  const { rewinds } = progressOf(context);
  const isMended = (): boolean => shortfallsOf(standingOf(bench), taskOf(context).needs_evidence).length === 0;
  // Checks that were bound during the halt are verified like any others.
  const back = staleStep(bench) ?? (run.halt && isMended() ? (bench.start ? "verify" : "test") : undefined);
  if (!back || rewinds >= MOST_REWINDS) return conclude(bench);
  noteProgress(context, { rewinds: rewinds + 1 });
  return { back };
}
