import { promptOf, readTicket } from "../../../resolvers/ticket.js";
import { read } from "../../../scoring/reading/read.js";
import { hardRulesOf } from "../../../skills/refine-prompt/rules/hard-rules.js";
import { ticketCriterion } from "../../../skills/refine-ticket/review.js";
import type { Demands } from "./branch-claim.js";

/** A ticket that states no criteria is held to its title. */
export function ticketDemands(text: string): Demands["ticket"] {
  const ticket = readTicket(text);
  const request = promptOf(ticket);
  const criteria = (ticket.criteria.length > 0 ? ticket.criteria : [ticket.title]).map(ticketCriterion);
  return { request, criteria, rules: hardRulesOf(read(request)) };
}
