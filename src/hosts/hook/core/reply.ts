import { cancelsRun, parseReply } from "../../../../directives/reply.js";
import { InputError } from "../../../../resolvers/input-error.js";
import { quotedPath } from "../../../command-name.js";
import { takesAnswerUnasked } from "../../../engine/drive.js";
import { cutsTestsShort, noteUserReply } from "../../../engine/relayed-answer.js";
import { loadWorkflow } from "../../../engine/workflows.js";
import { currentStepId, type RunRecord } from "../../../runs/record.js";
import { isAtGate } from "../../../runs/run-state.js";
import type { HookReply } from "../protocol.js";
import { standing, tagged } from "./briefing.js";
import { type Conversation, IDLE_TURNS } from "./conversation.js";

/** Notes that the user has spoken, which lifts a hold and starts a new turn. Returns the run's idle turns. */
export function noteUserSpoke(conversation: Conversation, record: RunRecord, text: string, idleAtLeast = 0): number {
  const idle = Math.max(conversation.turn(record).idle + 1, idleAtLeast);
  const { id, revision } = noteUserReply(conversation.session, record.id, text);
  conversation.saveTurn({ run: id, revision, idle, stops: 0, urged: parseReply(text).kind === "yes" });
  return idle;
}

/** The user has come back to the run: it stands as if they had said nothing since it last moved. */
export function takeUp(conversation: Conversation, record: RunRecord): RunRecord {
  const latest = noteUserReply(conversation.session, record.id, null);
  conversation.saveTurn({ run: latest.id, revision: latest.revision, idle: 0, stops: 0 });
  return latest;
}

/** A yes to an open question, or the number of "Something else", settles nothing. */
export function isPlainChoice(record: RunRecord, text: string): boolean {
  const reply = parseReply(text, record.halt?.options);
  if (reply.kind === "yes") return record.outcomes[currentStepId(record)] === "PARTIAL";
  return reply.kind === "option" || reply.kind === "abandon";
}

/** `undefined` when the step runs the project's code, which is for the agent's own command to start. */
async function apply({ engine, session }: Conversation, record: RunRecord, text: string): Promise<string | undefined> {
  const before = session.store.load(record.id).revision;
  try {
    const view = await engine.answer(text, { run: record.id, halt: record.halt?.id });
    if (session.store.load(record.id).revision === before) return undefined;
    return tagged(`The user's reply has been applied; do not relay it. ${standing(session, view)}`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return tagged(`Run ${record.id} is still halted: ${error.message}. Tell the user so, and end your turn.`);
  }
}

/** The reply goes by file, so that no shell reads it and the agent need not type it out. */
function relayCommand(conversation: Conversation, id: string, text: string): string {
  return `${conversation.session.command("answer", id)} --file ${quotedPath(conversation.save("reply", text))}`;
}

/** The user wants the tests cut short. The agent is told to relay that only where the engine takes it. */
async function onCutShort(conversation: Conversation, record: RunRecord, text: string): Promise<string> {
  const { id, ask, workflow } = record;
  const relay = (): string => `run \`${relayCommand(conversation, id, text)}\`. Do not ask the user again.`;
  // It throws at a step that only the program which started the run has.
  const isTaken = await takesAnswerUnasked(conversation.session, await loadWorkflow(workflow), record).catch(
    () => false,
  );
  if (isTaken) return tagged(`Run ${id} takes this now: ${relay()}`);
  if (ask?.takes || isAtGate(record))
    return tagged(`Only if workgate later says that the user may cut the tests of run ${id} short, ${relay()}`);
  return tagged(
    `The ${currentStepId(record)} step of run ${id} cannot be skipped, so do not relay this. Tell the user that they can wait for it, or type "cancel" to end the run unverified.`,
  );
}

function askToRelay(conversation: Conversation, { id }: RunRecord, text: string): string {
  const command = relayCommand(conversation, id, text);
  return tagged(
    `Run ${id} is halted for the user's answer. If this message answers or corrects it, run \`${command}\` before anything else: that file holds their words. If it asks about the halt, explain and wait. If it is about something else, leave the run and its task alone.`,
  );
}

/**
 * What the user says while their run is open. A plain choice is applied only when it is `direct`, that is, surely
 * meant for the halt: a later "yes" may answer some other question, and only the agent can tell.
 */
export async function onReply(
  conversation: Conversation,
  record: RunRecord,
  text: string,
  direct: boolean,
): Promise<string | undefined> {
  const { engine, session } = conversation;
  // "stop" or "never mind" in the middle of the work may be a pause, so the run is kept for a later `/work`.
  const isPause = !record.halt && parseReply(text).kind === "abandon";
  const isLeftBehind = conversation.isSetAside(record);
  const idle = noteUserSpoke(conversation, record, text, isPause ? IDLE_TURNS : 0);
  if (cancelsRun(text) && !isLeftBehind) return tagged(standing(session, await engine.abandon({ run: record.id })));
  if (!record.halt) return cutsTestsShort(text) && !isLeftBehind ? onCutShort(conversation, record, text) : undefined;
  const applied = direct && isPlainChoice(record, text) ? await apply(conversation, record, text) : undefined;
  return applied ?? (idle > IDLE_TURNS ? undefined : askToRelay(conversation, record, text));
}

/** The agent wrote the dialog, so only an answer in the halt's own words is surely meant for the halt. */
export async function onDialog(conversation: Conversation, answers: string[]): Promise<HookReply | undefined> {
  const record = conversation.openRun();
  if (!record?.halt) return undefined;
  const text = answers.join("\n").replace(/ \(Recommended\)$/i, "");
  const direct = parseReply(text, record.halt.options).kind === "option" && parseReply(text).kind !== "option";
  return { context: await onReply(conversation, record, text, direct) };
}
