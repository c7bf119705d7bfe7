import { InputError } from "../../../resolvers/input-error.js";
import { assumption, isStackAssumption, type Reconstruction } from "../../../skills/refine-prompt/schema.js";
import { comparable, oneLine, withoutEndMark } from "../../../skills/wording.js";
import { parseReply } from "../../reply.js";
import type { GatePhase } from "../refine.js";
import type { AssumptionEdit, GateOffer } from "./gate-state.js";

export type GateReply =
  | { type: "confirm" | "abandon" }
  | { type: "amend"; text: string }
  | { type: "edit"; edit: AssumptionEdit }
  /** A question back, or a bare no: it decides nothing and adds nothing. */
  | { type: "aside" };

function chosen(offers: GateOffer[], number: number): GateReply {
  const offer = offers[number - 1];
  if (!offer)
    throw new InputError("usage", `there is no option ${number}: choose 1 to ${offers.length}, or answer in words`);
  if (offer.does === "invite")
    throw new InputError("needs-text", `option ${number} needs your own words as the answer (${offer.label})`);
  return offer.does === "answer" ? { type: "amend", text: offer.answer ?? offer.label } : { type: offer.does };
}

const DROP = /^(?:drop|remove|delete) (?:assumption )?#?(\d{1,2})\.?$/i;
const CHANGE =
  /^(?:(?:change|edit|replace) (?:assumption )?#?(\d{1,2}) ?:|(?:change|edit|replace) assumption #?(\d{1,2}) (?:to|with)) (.+)$/i;

function editIn(text: string, assumptions: string[]): AssumptionEdit | undefined {
  const line = oneLine(text);
  const change = CHANGE.exec(line);
  const number = change?.[1] ?? change?.[2] ?? DROP.exec(line)?.[1];
  if (number === undefined) return undefined;
  const from = assumptions[Number(number) - 1];
  if (!from)
    throw new InputError(
      "usage",
      `there is no assumption ${number}: there are ${assumptions.length}, counted from the top`,
    );
  return { from, to: change?.[3] ? assumption(change[3]) : null };
}

/** "why Redis?" asks; "can you use Postgres instead?" corrects. */
function isQuestionBack(text: string): boolean {
  return (
    /[?？]$/.test(text.trim()) && !/\b(?:(?:can|could|would) (?:you|we)|instead|how about|what about)\b/i.test(text)
  );
}

export function readGateReply(text: string, phase: GatePhase, offers: GateOffer[], assumptions: string[]): GateReply {
  const reply = parseReply(
    text,
    offers.map(({ label }) => label),
  );
  if (reply.kind === "option") return chosen(offers, reply.number);
  if (reply.kind === "abandon") return { type: "abandon" };
  if (reply.kind === "yes" && offers[0]?.does === "confirm") return { type: "confirm" };
  if (phase === "asking") return { type: "amend", text };
  if (reply.kind === "no" || isQuestionBack(text)) return { type: "aside" };
  const edit = editIn(text, assumptions);
  return edit ? { type: "edit", edit } : { type: "amend", text };
}

/** A criterion that rested on the old assumption follows it: it goes, or now checks the new one. */
export function withEdit<Content extends Reconstruction>(content: Content, { from, to }: AssumptionEdit): Content {
  if (!content.assumptions.includes(from) && (to === null || content.assumptions.includes(to))) return content;
  const restsOnIt = (anchor: string): boolean => comparable(assumption(anchor)) === comparable(from);
  const kept = content.reconstructed_ac.filter(({ anchor }) => !restsOnIt(anchor));
  const replaces = to !== null && !isStackAssumption(to) && kept.length < content.reconstructed_ac.length;
  const others = content.assumptions.flatMap((line) => (line === from ? (to ?? []) : line));
  return {
    ...content,
    assumptions: to === null || others.includes(to) ? others : [to, ...others],
    reconstructed_ac: replaces
      ? [...kept, { text: `This holds: “${withoutEndMark(to.replace("assumes: ", ""))}”.`, anchor: to }]
      : kept,
  };
}
