import { parseReply } from "../../directives/reply.js";
import { InputError } from "../../resolvers/input-error.js";
import type { RunRecord } from "../runs/record.js";
import type { Session } from "./session.js";

/** Records what the user said in the host during a halt, which is all that their agent may relay. */
export function noteUserReply(session: Session, run: string, text: string): RunRecord {
  return session.store.amend(run, session.now(), (record) => (record.halt ? { ...record, user_reply: text } : record));
}

/** The option that a reply picks. A plain yes picks the first. */
function choiceIn(text: string, options: string[]): number | undefined {
  const reply = parseReply(text, options);
  if (reply.kind === "yes") return 1;
  return reply.kind === "option" ? reply.number : undefined;
}

/** Where a hook hears the user, their agent cannot answer before they have, nor choose for them. */
export function checkRelayedAnswer(session: Session, record: RunRecord, text: string): void {
  const { halt, host, settings, conversation, user_reply } = record;
  const isRelayed = host !== null && !session.options.hook && session.conversation === conversation;
  if (!halt || !isRelayed || !settings.enforce) return;
  if (user_reply === null) {
    throw new InputError("no-consent", "the user has not replied yet: show them the halt and wait for their reply");
  }
  const choice = choiceIn(text, halt.options);
  if (choice !== undefined && choice !== choiceIn(user_reply, halt.options)) {
    throw new InputError(
      "no-consent",
      "the user's reply did not choose that: relay their own words, or ask them again",
    );
  }
}
