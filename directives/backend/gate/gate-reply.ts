import { InputError } from "../../../resolvers/input-error.js";
import { assumption } from "../../../skills/refine-prompt/schema.js";
import { needsText, optionNumbered } from "../../offers.js";
import { readReply } from "../../reply.js";
import type { GatePhase } from "../refine.js";
import type { AssumptionEdit, GateOffer } from "./gate-state.js";

type GateReply =
  | { type: "confirm" | "abandon" }
  | { type: "amend"; text: string }
  | { type: "pick"; reading: string; isFirst: boolean }
  | { type: "edit"; edit: AssumptionEdit }
  /** A question back, or a bare no: it decides nothing and adds nothing. */
  | { type: "aside" };

function chosen(offers: GateOffer[], number: number): GateReply {
  const offer = optionNumbered(offers, number);
  if (offer.does === "invite") throw needsText(number, offer.label);
  if (offer.does === "pick") return { type: "pick", reading: offer.label, isFirst: number === 1 };
  return offer.does === "answer" ? { type: "amend", text: offer.answer ?? offer.label } : { type: offer.does };
}

function edited(number: number, to: string | null, assumptions: string[]): GateReply {
  const from = assumptions[number - 1];
  if (from) return { type: "edit", edit: { from, to: to && assumption(to) } };
  throw new InputError(
    "usage",
    `there is no assumption ${number}: there are ${assumptions.length}, counted from the top`,
  );
}

export function readGateReply(text: string, phase: GatePhase, offers: GateOffer[], assumptions: string[]): GateReply {
  const reply = readReply(
    text,
    offers.map(({ label }) => label),
  );
  const first = offers[0]?.does;
  if (reply.kind === "option") return chosen(offers, reply.number);
  if (reply.kind === "abandon") return { type: "abandon" };
  if (reply.kind === "yes" && first === "confirm") return { type: "confirm" };
  if (phase === "asking") return { type: "amend", text };
  if (reply.kind === "drop") return edited(reply.assumption, null, assumptions);
  if (reply.kind === "change") return edited(reply.assumption, reply.to, assumptions);
  // A yes or a no may answer a refiner's own question, but it picks neither of two readings.
  const isBare = reply.kind === "yes" || reply.kind === "no";
  return reply.kind === "question" || (isBare && first !== "answer") ? { type: "aside" } : { type: "amend", text };
}
