import { read } from "../../../scoring/reading/read.js";
import type { Reading } from "../../../scoring/reading/reading.js";
import { unguardedLosses } from "../../../skills/refine-prompt/gap-assumptions.js";
import { quote } from "../../../skills/wording.js";
import { haltOffering, needsText, optionNumbered } from "../../offers.js";
import { readReply } from "../../reply.js";
import type { StepContext, StepEvent, StepResult } from "../../step.js";
import { type WorkData, wholeRequest, workData } from "../../work-input.js";
import { sendBack } from "../delivery-loop.js";
import { lossWarnings } from "../gate/halts.js";
import { requireCriteria } from "../submissions.js";
import { applyRevision } from "./apply.js";
import { askAgent, askModel, reviewed } from "./by-refiner.js";
import { droppedByRules, revisionByRules } from "./by-rules.js";
import { type AmendOffer, type Pending, pendingSlot } from "./pending.js";
import { isOutcome, type Revision, termLines, termsOf } from "./terms.js";

const WITHDRAW: AmendOffer = { label: "Withdraw this change", does: "withdraw" };
const DROP = /^(?:drop|remove) (?:criteri(?:a|on) )?(\d[\d, &]*(?:and \d+)?)\.?$/i;

function numbersToDrop(text: string): number[] | undefined {
  return DROP.exec(text.trim().slice(0, 200))?.[1]?.match(/\d+/g)?.map(Number);
}

function halt(context: StepContext, pending: Pending, code: string, lines: string[], own: AmendOffer[]): StepResult {
  const offers = [...own, WITHDRAW];
  context.memory.set(pendingSlot, { ...pending, offers });
  return { outcome: "PARTIAL", halt: haltOffering(code, lines.join("\n"), offers) };
}

function pass(context: StepContext, data: WorkData, feedback: string): StepResult {
  context.memory.delete(pendingSlot);
  sendBack(context, feedback);
  return { outcome: "SUCCESS", input: { kind: context.run.input.kind, data } };
}

/** What the user confirmed before is not asked again. */
function newLossWarnings(data: WorkData, reading: Reading, { doubts }: Revision): string[] {
  const request = wholeRequest(data);
  const known = unguardedLosses(read(request)).map(({ quote }) => quote);
  const together = unguardedLosses(read(`${request}\n\n${reading.text}`)).filter(({ quote }) => !known.includes(quote));
  return [...new Set(lossWarnings([...unguardedLosses(reading), ...together], doubts, reading))];
}

function conclude(context: StepContext, pending: Pending, reading: Reading, revision: Revision): StepResult {
  const data = workData(context.run);
  const isOn = context.run.settings.mode !== "off";
  const doubt = revision.doubts.find(({ kind }) => kind !== "loss");
  if (isOn && doubt && !pending.settled.includes("doubt")) {
    const answers = doubt.options.map((label): AmendOffer => ({ label, does: "answer" }));
    const question = doubt.question || `What is meant by ${quote(doubt.quote || reading.text)}?`;
    const offers: AmendOffer[] = answers.length > 0 ? answers : [{ label: "Type what you mean", does: "invite" }];
    return halt(context, pending, doubt.kind, [question], offers);
  }
  const warnings = isOn && !pending.settled.includes("loss") ? newLossWarnings(data, reading, revision) : [];
  if (warnings.length > 0) {
    const offers: AmendOffer[] = [
      { label: "Confirm", does: "confirm" },
      { label: "Type a safeguard or a correction", does: "invite" },
    ];
    return halt(context, pending, "confirm-loss", [...warnings, "Go ahead?"], offers);
  }
  const feedback = `The user changed the request: ${quote(reading.text, 2000)}. What is done so far still counts, and the summary is for the whole work.`;
  return pass(context, applyRevision(context, data, reading, revision), feedback);
}

function byRules(context: StepContext, pending: Pending, reading: Reading): StepResult {
  const data = workData(context.run);
  const terms = termsOf(data);
  const named = numbersToDrop(reading.text);
  if (named) requireCriteria(named, terms.length);
  const dropped = named ?? pending.dropped ?? droppedByRules(reading, terms);
  if (dropped) return conclude(context, pending, reading, revisionByRules(data, reading, dropped, Boolean(named)));
  const question = [
    `Does ${quote(reading.text)} take back any of these?`,
    ...termLines(terms).map((line) => `- ${line}`),
  ];
  return halt(context, pending, "amend-scope", question, [
    { label: "No: it adds to them", does: "add" },
    { label: "Yes: it replaces what was asked for, and the rules stay", does: "replace" },
    { label: 'Type which go: "drop 2"', does: "invite" },
  ]);
}

async function revise(context: StepContext, pending: Pending): Promise<StepResult> {
  const { run, memory } = context;
  const data = workData(run);
  const reading = read(pending.words.join("\n\n"));
  const refiner = termsOf(data).length > 0 || data.goal ? run.settings.refiner : "rules";
  const asksModel = refiner === "model" && !pending.dropped && pending.submission === undefined;
  const submission = asksModel ? await askModel(context, data, reading) : pending.submission;
  if (submission === undefined && refiner !== "agent") return byRules(context, pending, reading);
  const review = submission === undefined ? [] : reviewed(data, reading, submission, context.earlierMessages());
  if (!Array.isArray(review)) return conclude(context, { ...pending, submission }, reading, review);
  memory.set(pendingSlot, { ...pending, submission: undefined });
  return askAgent(context, data, reading.text, review);
}

function withAnswer(pending: Pending, text: string): Pending {
  return { words: [...pending.words, text], waits: false, settled: ["doubt"], offers: [] };
}

/** `undefined` when the user takes the change back. */
function answered(context: StepContext, pending: Pending, text: string): Pending | undefined {
  const { offers } = pending;
  const terms = termsOf(workData(context.run));
  const reply = readReply(text, context.run.halt?.options);
  const named = offers[0]?.does === "add" && numbersToDrop(text);
  if (named) {
    requireCriteria(named, terms.length);
    return { ...pending, dropped: named };
  }
  const isLoss = offers[0]?.does === "confirm";
  if (isLoss && reply.kind === "no") return undefined;
  const isBare = reply.kind === "yes" || reply.kind === "no";
  const bare = isLoss ? 1 : offers[0]?.does === "add" ? (reply.kind === "no" ? 1 : 2) : undefined;
  const number = reply.kind === "option" ? reply.number : isBare ? bare : undefined;
  if (number === undefined) {
    if (reply.kind !== "question") return withAnswer(pending, text);
    context.warn("that does not answer the question, so the run stays halted");
    return pending;
  }
  const offer = optionNumbered(offers, number);
  switch (offer.does) {
    case "invite":
      throw needsText(number, offer.label);
    case "confirm":
      return { ...pending, settled: [...pending.settled, "loss"] };
    case "answer":
      return withAnswer(pending, offer.label);
    case "add":
      return { ...pending, dropped: [] };
    case "replace":
      return { ...pending, dropped: terms.filter(isOutcome).map((term) => term.number) };
    case "withdraw":
      return undefined;
  }
}

/** Words can take a criterion away here, so in a host they are the user's own, and not the agent's part of them. */
function usersWords({ run }: StepContext, { text, heard }: Extract<StepEvent, { type: "answer" }>): string {
  return readReply(text, run.halt?.options).kind === "option" ? text : (heard ?? text);
}

/** The gate for a change to a request that has passed. It asks only about the new words. */
export async function runAmendGate(context: StepContext, pending: Pending): Promise<StepResult> {
  const { event, run } = context;
  if (event.type === "submit") return revise(context, { ...pending, submission: event.submission });
  if (event.type !== "answer") return revise(context, pending);
  if (readReply(event.text, run.halt?.options).kind === "abandon") return { abandon: true };
  const next = answered(context, pending, usersWords(context, event));
  if (next) return revise(context, next);
  return pass(context, workData(run), "The user withdrew their change, so the request stands as it was.");
}
