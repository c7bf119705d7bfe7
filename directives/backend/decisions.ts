import { InputError } from "../../resolvers/input-error.js";
import { excerpt } from "../../skills/wording.js";
import { optionNumbered } from "../offers.js";
import { readReply } from "../reply.js";
import type { StepEvent } from "../step.js";

/** What the user says when the work falls short. */
type Decision =
  /** With no numbers, everything that was shown. */
  | { type: "accept"; criteria: number[] }
  | { type: "skip" }
  | { type: "only"; paths: string[] }
  | { type: "back"; feedback: string }
  | { type: "abandon" }
  /** A question back, or leave to go on waiting. */
  | { type: "nothing" };

export type Offer = [label: string, decision: Decision];

const LONGEST = 2000;
/** "yes, that change is expected" answers the question; "yes, but put the test back" does not. */
const OPENS_WITH_YES = /^\s*(?:yes|yeah|yep|yup)[,.!]? (?:that|this|it|those|these|the|they)\b/i;
const QUALIFIED =
  /\b(?:but|except|though|only|first|if|after|once|unless|not|no|should|must|needs?|wrong|fix|bug)\b|n['’]t\b|\b(?:is|do|does|ca)nt\b|\?/i;

function chosen(offers: Offer[], number: number): Decision {
  return optionNumbered(offers, number)[1];
}

function decisionIn(text: string, offers: Offer[]): Decision {
  const reply = readReply(
    text,
    offers.map(([label]) => label),
  );
  switch (reply.kind) {
    case "accept":
      return { type: "accept", criteria: reply.criteria };
    case "skip-tests":
      return { type: "skip" };
    case "only-tests":
      return { type: "only", paths: reply.paths };
    case "abandon":
      return { type: "abandon" };
    case "option":
      return chosen(offers, reply.number);
    case "yes":
      return chosen(offers, 1);
    case "question":
      return { type: "nothing" };
    default:
      if (OPENS_WITH_YES.test(text) && !QUALIFIED.test(text)) return chosen(offers, 1);
      return { type: "back", feedback: reply.kind === "no" ? "" : excerpt(text, LONGEST) };
  }
}

export function waives({ type }: Decision): boolean {
  return type === "accept" || type === "skip" || type === "only";
}

/** An agent may pass on a waiver only if the user's own last reply gave it. */
export function readDecision({ text, heard }: Extract<StepEvent, { type: "answer" }>, offers: Offer[]): Decision {
  const decision = decisionIn(text, offers);
  if (typeof heard !== "string" || !waives(decision)) return decision;
  if (JSON.stringify(decisionIn(heard, offers)) === JSON.stringify(decision)) return decision;
  throw new InputError("no-consent", "the user's reply did not say that: relay their own words, or ask them again");
}

export function feedbackText(shortfalls: string[], feedback: string): string {
  return [
    `The user sent the work back${feedback ? `: ${feedback}` : "."}`,
    ...shortfalls.map((line) => `- ${line}`),
  ].join("\n");
}
