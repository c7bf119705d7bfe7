import { existsSync, readFileSync } from "node:fs";
import { InputError } from "../../resolvers/input-error.js";
import type { Refiner } from "../../skills/mode.js";
import { oneLine } from "../../skills/wording.js";
import { conversationFile } from "../runs/conversation.js";
import type { RunRecord } from "../runs/record.js";
import { holdsEdits } from "../runs/run-state.js";
import { reopened } from "./apply-result.js";
import { drive, refusal } from "./drive.js";
import { isWatched } from "./relayed-answer.js";
import type { Session } from "./session.js";
import { chooseRefiner } from "./start-run.js";
import { stepContext } from "./step-context.js";
import { loadWorkflow } from "./workflows.js";

/** Where a hook hears the user, a change is their whole message: a part of one could be its opposite. */
function requireUsersWords(session: Session, record: RunRecord, words: string): void {
  if (!isWatched(session, record)) return;
  const file = conversationFile(session.project.root, `${record.conversation}`, "reply");
  const isUnanswered = record.halt && holdsEdits(record);
  const heard = isUnanswered ? [] : [record.user_reply, existsSync(file) && readFileSync(file, "utf8")];
  if (heard.some((said) => said && oneLine(said) === oneLine(words))) return;
  const advice = "pass on their whole message as they typed it, or have them run `workgate amend` in a terminal";
  throw new InputError("no-consent", `only the user can change the request, and they did not say that: ${advice}`);
}

/** Takes a run back to its first step with the user's new words. */
export async function amend(session: Session, id: string, words: string, chosen?: Refiner): Promise<RunRecord> {
  for (;;) {
    const record = session.store.load(id);
    const workflow = await loadWorkflow(record.workflow);
    if (!workflow.amend)
      throw new InputError("wrong-state", `run ${id} is a ${record.workflow} run, which takes no changes`);
    if (record.status === "abandoned") throw refusal(session, record, "amend");
    requireUsersWords(session, record, words);
    // What a change takes back is a matter of meaning, so an agent that is at hand reads it.
    const usual = isWatched(session, record) ? "agent" : record.settings.refiner;
    const refiner = chosen
      ? chooseRefiner(session, { settings: session.loadSettings().settings, refiner: chosen })
      : usual;
    const context = stepContext(session, record);
    const input = await workflow.amend(context, words);
    const changed = { ...record, input, memory: context.memory.values, settings: { ...record.settings, refiner } };
    const stored = session.store.commit(reopened(changed, 0, session.logger), session.now());
    if (stored) return drive(session, workflow, stored, { type: "resume" });
  }
}

export async function isStale(session: Session, record: RunRecord): Promise<boolean> {
  if (record.status !== "done") return false;
  const workflow = await loadWorkflow(record.workflow);
  return (await workflow.isStale?.(stepContext(session, record))) ?? false;
}

/** Takes up a stale run. If another process has done so first, this joins it. */
export async function verifyAgain(session: Session, record: RunRecord): Promise<RunRecord> {
  const workflow = await loadWorkflow(record.workflow);
  const context = stepContext(session, record);
  const step = await workflow.reopen?.(context);
  const to = record.steps.findIndex(({ id }) => id === step);
  const next = reopened({ ...record, memory: context.memory.values }, to, session.logger);
  const stored = session.store.commit(next, session.now()) ?? session.store.load(record.id);
  return stored.status === "running" ? drive(session, workflow, stored, { type: "enter" }) : stored;
}
