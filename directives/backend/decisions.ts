import { InputError } from "../../resolvers/input-error.js";
import { parseReply } from "../reply.js";
import type { StepEvent } from "../step.js";

/** What the user says when the work falls short. */
export type Decision =
  /** With no numbers, everything that was shown. */
  | { type: "accept"; criteria: number[] }
  | { type: "skip" }
  | { type: "only"; paths: string[] }
  | { type: "back"; feedback: string }
  | { type: "abandon" }
  /** A question back, or leave to go on waiting. */
  | { type: "nothing" };

export type Offer = [label: string, decision: Decision];

const ACCEPT = /^accept(?:ed)?(?: (?:all|it|them|as it is)| (?:criteri(?:a|on) )?(\d[\d, &]*(?:and \d+)?))?[.!]?$/i;
const SKIP = /^skip(?: (?:it|them|(?:the )?(?:tests|suite)))?[.!]?$/i;
const LONGEST = 2000;

function decisionIn(text: string, offers: Offer[]): Decision {
  const line = text.slice(0, LONGEST).replace(/\s+/g, " ").trim();
  const accept = ACCEPT.exec(line);
  if (accept) return { type: "accept", criteria: accept[1]?.match(/\d+/g)?.map(Number) ?? [] };
  if (SKIP.test(line)) return { type: "skip" };
  const only = /^only (\S.*)$/i.exec(line)?.[1]?.split(/[ ,]+/);
  if (only?.every((word) => /[/.]|^(?:tests?|specs?)$/.test(word))) return { type: "only", paths: only };

  const reply = parseReply(
    text,
    offers.map(([label]) => label),
  );
  if (reply.kind === "abandon") return { type: "abandon" };
  if (reply.kind === "option" || reply.kind === "yes") {
    const number = reply.kind === "yes" ? 1 : reply.number;
    const offer = offers[number - 1];
    if (offer) return offer[1];
    throw new InputError("usage", `there is no option ${number}: choose 1 to ${offers.length}, or answer in words`);
  }
  if (/[?？]$/.test(line)) return { type: "nothing" };
  return { type: "back", feedback: reply.kind === "no" ? "" : line };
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
