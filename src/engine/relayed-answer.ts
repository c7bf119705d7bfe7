import { isDeepStrictEqual } from "node:util";
import { parseReply, readReply } from "../../directives/reply.js";
import { InputError } from "../../resolvers/input-error.js";
import { hostNamed } from "../hosts/list.js";
import { isAgentShell } from "../runs/conversation.js";
import { currentStepId, type RunRecord } from "../runs/record.js";
import { holdsEdits, isAtGate, isOpen, isStopped } from "../runs/run-state.js";
import type { Session } from "./session.js";

/** The tests take the user's word while they run, with no halt. */
export function cutsTestsShort(text: string): boolean {
  const { kind } = readReply(text);
  return kind === "skip-tests" || kind === "only-tests";
}

/** Records what the user said in the host, which is all that their agent may relay. The run is then that conversation's. */
export function noteUserReply(session: Session, run: string, text: string | null): RunRecord {
  return session.store.amend(run, session.now(), (record) => {
    const user_reply = isStopped(record) || (text && cutsTestsShort(text)) ? text : null;
    const host = record.host ?? session.options.hook ?? null;
    const conversation = session.conversation ?? record.conversation;
    const isNews = user_reply !== record.user_reply || conversation !== record.conversation;
    return isOpen(record) && isNews ? { ...record, host, conversation, user_reply } : record;
  });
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

/**
 * At the gate, text is scored and is never consent, so a part of the reply will do. At a later halt the text is the
 * consent, and a part could be its opposite: "skip" in "don't skip".
 */
function isUsersOwn(record: RunRecord, text: string, heard: string): boolean {
  const [relayed, said] = [wordsOf(text), wordsOf(heard)];
  const meaning = readReply(text);
  if (text.trim() === heard.trim() || meaning.kind === "abandon") return true;
  if (!isAtGate(record)) {
    const isWaiver = meaning.kind === "accept" || cutsTestsShort(text);
    return isWaiver ? isDeepStrictEqual(meaning, readReply(heard)) : relayed !== "" && relayed === said;
  }
  // Dropping or changing one assumption halts again, so the agent may put that into the gate's own syntax.
  const editsAssumption =
    record.outcomes[currentStepId(record)] === "PARTIAL" && ["drop", "change"].includes(meaning.kind);
  return editsAssumption || (relayed !== "" && said.includes(relayed));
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
export function isWatched(session: Session, record: RunRecord): boolean {
  return record.host !== null && record.conversation !== null && isAgent(session) && isEnforced(session, record);
}

function isElsewhere({ conversation }: Session, record: RunRecord): boolean {
  const canTell = conversation !== undefined && !hostNamed(record.host)?.shell.hidesSubagents;
  return canTell && conversation !== record.conversation;
}

/** Ending a run lifts its hold, so the agent that is held must wait for the user here too. */
export function checkRelayedAbandon(session: Session, record: RunRecord): void {
  if (!holdsEdits(record) || isElsewhere(session, record) || !isWatched(session, record)) return;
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
