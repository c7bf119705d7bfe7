import * as z from "zod";
import { InputError } from "../../resolvers/input-error.js";
import { maskSecrets } from "../../skills/secrets.js";
import { quote } from "../../skills/wording.js";
import { haltText } from "../halt-text.js";
import type { Slot } from "../memory.js";
import type { StepContext, StepEvent, StepResult } from "../step.js";
import { feedbackText, type Offer, readDecision } from "./decisions.js";
import { advance, sendBack } from "./delivery-loop.js";
import { type Shortfall, shortfallsOf } from "./proof/shortfalls.js";
import type { Standing } from "./proof/standing.js";
import type { Workspace } from "./proof/workspace.js";
import { deliveredSlot, deliveryOf } from "./report/delivery.js";
import { closingText } from "./report/report-text.js";
import { acceptedSlot, proofSlot, runStanding, suiteSlot } from "./run-standing.js";
import { workspaceOf } from "./run-workspace.js";
import { checkCommand, paragraphs, requireCriteria, summarySlot, takeSummary } from "./submissions.js";
import { taskOf } from "./task.js";

const OFFERS: Offer[] = [
  ["Accept it as it is, on the record", { type: "accept", criteria: [] }],
  ["Send it back to the agent", { type: "back", feedback: "" }],
  ["Abandon", { type: "abandon" }],
];

const LONGEST_SUMMARY = 400;

/** The tree that the halt spoke of. */
const shownSlot: Slot<string> = { key: "shown_tree", schema: z.string() };

function blockers(context: StepContext, standing: Standing): Shortfall[] {
  return shortfallsOf(standing, taskOf(context).needs_evidence).filter(({ blocks }) => blocks);
}

function halt(context: StepContext, shortfalls: Shortfall[]): StepResult {
  const numbers = shortfalls.flatMap(({ criterion }) => criterion ?? []);
  const unbound = shortfalls.flatMap(({ criterion, id }) => (id === "unverified" && criterion) || []);
  const summary = context.memory.get(summarySlot);
  const question = [
    "The work is not shown to be done:",
    ...shortfalls.map(({ text }) => `- ${text}`),
    ...(summary ? ["", `The agent says: ${quote(maskSecrets(summary), LONGEST_SUMMARY)}`] : []),
    "",
    `Accept it?${numbers.length > 1 ? ` To accept single criteria, reply "accept ${numbers[0]}".` : ""}`,
  ].join("\n");
  const shown = { code: "not-verified", question, options: OFFERS.map(([label]) => label) };
  const advice =
    unbound.length > 0 &&
    `Agent: if a test shows a criterion, submit again with \`evidence: [{criterion: ${unbound[0]}, test: <its name>}]\`. ` +
      `If a command does, run \`${checkCommand(context, unbound.join(","))}\` and then \`${context.command("resume")}\`. ` +
      "Otherwise put this to the user: only they may accept.";
  return { outcome: "PARTIAL", halt: shown, text: paragraphs(haltText(shown), advice) };
}

function conclude(context: StepContext, workspace: Workspace): StepResult {
  const { memory } = context;
  const standing = runStanding(context, workspace);
  const shortfalls = blockers(context, standing);
  advance(context, "reporting", { type: "concluded" });
  if (shortfalls.length > 0) {
    memory.set(shownSlot, standing.tree);
    return halt(context, shortfalls);
  }
  const delivery = deliveryOf(context, "done", standing);
  memory.set(deliveredSlot, standing);
  return { outcome: "SUCCESS", text: closingText(delivery, context.command("report")) };
}

function accept(context: StepContext, standing: Standing, chosen: number[]): void {
  const { criteria, problems, tree } = standing;
  requireCriteria(chosen, criteria.length);
  const all = chosen.length === 0;
  const open = blockers(context, standing).flatMap(({ criterion }) => criterion ?? []);
  const before = criteria.flatMap(({ accepted }, index) => (accepted ? [index + 1] : []));
  context.memory.set(acceptedSlot, {
    tree,
    criteria: [...before, ...open.filter((number) => all || chosen.includes(number))],
    problems: problems.filter(({ accepted }) => all || accepted).map(({ text }) => text),
  });
}

function answer(context: StepContext, workspace: Workspace, event: Extract<StepEvent, { type: "answer" }>): StepResult {
  const { memory } = context;
  const decision = readDecision(event, OFFERS);
  if (decision.type === "abandon") return { abandon: true };
  const standing = runStanding(context, workspace);
  if (decision.type === "back") {
    const open = blockers(context, standing).map(({ text }) => text);
    return sendBack(context, feedbackText(open, decision.feedback));
  }
  if (decision.type === "skip" || decision.type === "only") {
    throw new InputError("usage", 'the tests are over: reply "accept", "accept 2,3", or say what is still to do');
  }
  const isAsShown = (memory.get(shownSlot) ?? memory.get(suiteSlot)?.tree) === standing.tree;
  if (decision.type === "nothing") context.warn("that neither accepts nor sends back, so the run stays halted");
  else if (isAsShown && !memory.get(proofSlot)?.outdated) accept(context, standing, decision.criteria);
  else {
    context.warn("the work has changed since it was shown, so nothing was accepted");
    return { back: "test" };
  }
  return conclude(context, workspace);
}

/** The step to go back to when evidence is older than the tree, or than a check. */
function staleStep({ memory }: StepContext, { state, start }: Workspace): string | undefined {
  const proof = memory.get(proofSlot);
  if (memory.get(suiteSlot)?.tree !== state.id || (proof?.outdated && !start)) return "test";
  return proof?.tree !== state.id || proof.outdated ? "verify" : undefined;
}

export function runReport(context: StepContext): StepResult {
  const { event } = context;
  if (event.type === "submit") {
    takeSummary(context, event.submission);
    advance(context, "reporting", { type: "submitted" });
    return { back: "test" };
  }
  const workspace = workspaceOf(context);
  if (event.type === "answer") return answer(context, workspace, event);
  const back = staleStep(context, workspace);
  return back && advance(context, "reporting", { type: "stale" }) === "testing"
    ? { back }
    : conclude(context, workspace);
}
