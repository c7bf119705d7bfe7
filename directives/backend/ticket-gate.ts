import * as z from "zod";
import { listItems } from "../../resolvers/ticket/criteria.js";
import { read } from "../../scoring/reading/read.js";
import { constraintsOf } from "../../skills/refine-prompt/constraints.js";
import { lossAssumption, lossWarning, unguardedLosses } from "../../skills/refine-prompt/gap-assumptions.js";
import { hardRulesOf } from "../../skills/refine-prompt/rules/hard-rules.js";
import { assumption } from "../../skills/refine-prompt/schema.js";
import { ticketCriterion } from "../../skills/refine-ticket/review.js";
import { isUntestable } from "../../skills/refine-ticket/untestable.js";
import { listed, quote } from "../../skills/wording.js";
import { parseStored } from "../memory.js";
import { needsText, optionNumbered } from "../offers.js";
import { parseReply } from "../reply.js";
import type { Halt, StepContext, StepResult } from "../step.js";
import { type WorkData, wholeRequest, withAnswer, workData } from "../work-input.js";

const ticketSchema = z.object({
  title: z.string(),
  acceptance_criteria: z.array(z.string()),
  passed_over: z.array(z.string()).default([]),
  /** The user has settled the criteria, whatever we think of them. */
  criteria_settled: z.boolean().default(false),
  loss_confirmed: z.boolean().default(false),
});
type Ticket = WorkData & z.infer<typeof ticketSchema>;

const textsOf = ({ reconstructed_ac }: Ticket): string[] => reconstructed_ac.map(({ text }) => text);

function withCriteria(ticket: Ticket, texts: string[]): Ticket {
  return { ...ticket, reconstructed_ac: texts.map(ticketCriterion) };
}

function criteriaHalt(ticket: Ticket): Halt | undefined {
  const texts = textsOf(ticket);
  const vague = texts.flatMap((text, index) => (isUntestable(text) ? [`- ${index + 1}: ${quote(text)}`] : []));
  if (ticket.criteria_settled || (texts.length > 0 && vague.length === 0)) return undefined;
  // Only a run of format 1 comes here with none.
  if (texts.length === 0) {
    const options = [
      "Type the criteria, one to a line",
      `Take the title as the only one: ${quote(ticket.title)}`,
      "Abandon",
    ];
    const question = "The ticket has no acceptance criteria. What will show that it is done?";
    return { code: "missing-criteria", question, options, needs_text: [1] };
  }
  const question = ["No test could show that these criteria hold:", ...vague, "What would one see when they do?"].join(
    "\n",
  );
  const options = [
    "Type what takes their place, one to a line",
    "Keep them: you will judge them yourself at the end",
    "Abandon",
  ];
  return { code: "untestable-criteria", question, options, needs_text: [1] };
}

function review({ run }: StepContext, ticket: Ticket): StepResult {
  const reading = read(wholeRequest(ticket));
  const losses = unguardedLosses(reading);
  const others = listed(ticket.passed_over.slice(0, 5).map((heading) => quote(heading || ticket.title, 60)));
  const passedOver = others ? [assumption(`what is listed under ${others} guides the work, and is no criterion`)] : [];
  const assumptions = [...losses.map(lossAssumption), ...passedOver];
  const data = { ...ticket, constraints: constraintsOf(reading), hard_rules: hardRulesOf(reading), assumptions };
  const input = { kind: run.input.kind, data };
  if (run.settings.mode === "off") return { outcome: "SUCCESS", input };
  const halt = criteriaHalt(ticket);
  if (halt) return { outcome: "BLOCKED", halt, input };
  if (losses.length === 0 || ticket.loss_confirmed) return { outcome: "SUCCESS", input };
  const question = [...losses.map((loss) => `${lossWarning(loss)}.`), "Go ahead?"].join("\n");
  const options = ["Confirm", "Type a safeguard or a correction", "Abandon"];
  return { outcome: "PARTIAL", halt: { code: "confirm-loss", question, options, needs_text: [2] }, input };
}

function amended(ticket: Ticket, text: string, { code, question }: Halt): Ticket {
  const answered = withAnswer(ticket, text, question);
  if (code === "confirm-loss") return answered;
  // The new ones stand where the first that they replace stood.
  const texts = textsOf(ticket);
  const at = Math.max(texts.findIndex(isUntestable), 0);
  return withCriteria(
    answered,
    texts.filter((old) => !isUntestable(old)).toSpliced(at, 0, ...listItems(text).slice(0, 100)),
  );
}

function answer(context: StepContext, ticket: Ticket, text: string, halt: Halt): StepResult {
  const reply = parseReply(text, halt.options);
  const isLoss = halt.code === "confirm-loss";
  const number = reply.kind === "option" ? reply.number : reply.kind === "yes" && isLoss ? 1 : undefined;
  if (reply.kind === "abandon" || number === 3) return { abandon: true };
  if (number === undefined) {
    if (reply.kind === "text" && !/[?？]$/.test(text.trim())) return review(context, amended(ticket, text, halt));
    context.warn("that does not answer the question, so the run stays halted");
    return review(context, ticket);
  }
  const option = optionNumbered(halt.options, number);
  if (halt.needs_text.includes(number)) throw needsText(number, option);
  const agreed = { ...ticket, confirmed_by: "user" as const };
  if (isLoss) return review(context, { ...agreed, loss_confirmed: true });
  const texts = textsOf(ticket);
  return review(
    context,
    withCriteria({ ...agreed, criteria_settled: true }, texts.length > 0 ? texts : [ticket.title]),
  );
}

/** The gate for a ticket with criteria: it keeps them, and blocks on untestable ones. */
export function runTicketGate(context: StepContext): StepResult {
  const { event, run } = context;
  const stored = { ...workData(run), ...parseStored(run.id, "input", ticketSchema, run.input.data) };
  const ticket = stored.goal ? stored : withCriteria({ ...stored, goal: stored.title }, stored.acceptance_criteria);
  return event.type === "answer" && run.halt ? answer(context, ticket, event.text, run.halt) : review(context, ticket);
}
