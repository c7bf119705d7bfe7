import { parseReply } from "../../directives/reply.js";
import { InputError } from "../../resolvers/input-error.js";
import { isAgentShell } from "../runs/conversation.js";
import { currentStepId, isOpen, type RunRecord } from "../runs/record.js";
import type { Session } from "./session.js";

/** Whether a host holds edits for this run until its user speaks: before the gate has passed, and at any halt. */
export function holdsEdits(record: RunRecord): boolean {
  return isOpen(record) && (record.halt !== null || currentStepId(record) === "refine");
}

/** Records what the user said in the host during a hold, which is all that their agent may relay. */
export function noteUserReply(session: Session, run: string, text: string | null): RunRecord {
  return session.store.amend(run, session.now(), (record) =>
    holdsEdits(record) ? { ...record, host: record.host ?? session.options.hook ?? null, user_reply: text } : record,
  );
}

/** The option that a reply picks. A plain yes picks the first. */
function choiceIn(text: string, options: string[]): number | undefined {
  const reply = parseReply(text, options);
  if (reply.kind === "yes") return 1;
  return reply.kind === "option" ? reply.number : undefined;
}

const FILLERS = new Set(["and", "i", "just", "ok", "okay", "please", "thanks", "the", "yes"]);

function wordsOf(text: string): string {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !FILLERS.has(word)).join(" ");
}

/** Dropping or changing one assumption halts again, so the agent may put that into the gate's own syntax. */
const ASSUMPTION_EDIT = /^(?:drop \d{1,2}$|change \d{1,2}: \S)/;

/**
 * At the gate, text is scored and is never consent, so a part of the reply will do. At a later halt the text is the
 * consent, and a part could be its opposite: "skip" in "don't skip".
 */
function isUsersOwn(record: RunRecord, text: string, heard: string): boolean {
  const [relayed, said] = [wordsOf(text), wordsOf(heard)];
  if (text.trim() === heard.trim() || parseReply(text).kind === "abandon") return true;
  if (currentStepId(record) !== "refine") return relayed !== "" && relayed === said;
  return (
    (relayed !== "" && said.includes(relayed)) || (record.outcomes.refine === "PARTIAL" && ASSUMPTION_EDIT.test(text))
  );
}

/** By the present settings, so that switching it off frees a run that is halted already. */
function isEnforced(session: Session, record: RunRecord): boolean {
  try {
    return session.loadSettings().settings.work.enforce;
  } catch {
    return record.settings.enforce;
  }
}

export function isAgent({ options, conversation, env }: Session): boolean {
  return !options.hook && (conversation !== undefined || (options.conversation === undefined && isAgentShell(env)));
}

/** A hook hears the user only of a run that has a conversation. */
function isWatched(session: Session, record: RunRecord): boolean {
  return record.host !== null && record.conversation !== null && isAgent(session) && isEnforced(session, record);
}

function isElsewhere({ conversation }: Session, record: RunRecord): boolean {
  return conversation !== undefined && conversation !== record.conversation;
}

/** Ending a run lifts its hold, so the agent that is held must wait for the user here too. */
export function checkRelayedAbandon(session: Session, record: RunRecord): void {
  if (!holdsEdits(record) || record.user_reply !== null) return;
  if (isElsewhere(session, record) || !isWatched(session, record)) return;
  throw new InputError("no-consent", "the user has not replied yet: only they can drop this task, so ask them");
}

/** Where a hook hears the user, an agent cannot answer before they have, nor put words in their mouth. */
export function checkRelayedAnswer(session: Session, record: RunRecord, text: string): void {
  const { halt, user_reply: heard } = record;
  if (!halt || !isWatched(session, record)) return;
  if (!heard) {
    const advice = isElsewhere(session, record)
      ? "they can answer in the run's own conversation, or from a terminal"
      : "show them the halt and wait for their reply";
    throw new InputError("no-consent", `the user has not replied yet: ${advice}`);
  }
  const choice = choiceIn(text, halt.options);
  if (choice === undefined ? !isUsersOwn(record, text, heard) : choice !== choiceIn(heard, halt.options)) {
    throw new InputError("no-consent", "the user's reply did not say that: relay their own words, or ask them again");
  }
}
