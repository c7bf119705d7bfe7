import { InputError } from "../../resolvers/input-error.js";
import type { RunRecord, RunStatus } from "./record.js";
import { isOpen } from "./run-state.js";
import type { RunStore } from "./run-store.js";

export type StoredRun = { id: string; record: RunRecord } | { id: string; error: InputError };

function read(store: RunStore, id: string): StoredRun | undefined {
  try {
    const record = store.find(id);
    return record && { id, record };
  } catch (error) {
    if (error instanceof InputError) return { id, error };
    throw error;
  }
}

/** Every run, the latest first. One that cannot be read does not hide the others. */
export function storedRuns(store: RunStore): StoredRun[] {
  return store.ids().flatMap((id) => read(store, id) ?? []);
}

interface RunChoice {
  run?: string;
  conversation?: string;
  /** Among several open runs, the only one with this status is the one meant: `answer` needs a halt. */
  wanted?: RunStatus;
}

const MOST_LISTED = 5;

/** The latest run that the caller may mean, and the open ones. It stops once there are too many to choose from. */
function search(store: RunStore, { conversation, wanted }: RunChoice): { latest?: StoredRun; open: RunRecord[] } {
  const isForeign = (owner: string | null): boolean => Boolean(conversation && owner && owner !== conversation);
  const ended = store.ended.read();
  const newlyEnded: [string, string][] = [];
  const open: RunRecord[] = [];
  let latest: StoredRun | undefined;
  let fitting = 0;
  for (const id of store.ids()) {
    const owner = ended.get(id);
    if (owner !== undefined && (latest || isForeign(owner))) continue;
    const stored = read(store, id);
    const record = stored && "record" in stored ? stored.record : undefined;
    if (record && !isOpen(record) && owner === undefined) newlyEnded.push([id, record.conversation ?? ""]);
    if (record && isForeign(record.conversation)) continue;
    latest ??= stored;
    if (!record || !isOpen(record)) continue;
    open.push(record);
    if ((wanted ?? record.status) === record.status && ++fitting > MOST_LISTED) break;
  }
  store.ended.add(ended, newlyEnded);
  return { latest, open };
}

/** The run named, else this conversation's, else the only open one, else the latest. */
export function selectRun(store: RunStore, choice: RunChoice): RunRecord {
  const { run, conversation, wanted } = choice;
  if (run !== undefined) return store.load(run);
  const own = conversation && store.ofConversation(conversation);
  if (own) return own;

  const { latest, open } = search(store, choice);
  if (!latest) throw new InputError("no-run", 'there is no run here; start one with `workgate work "<prompt>"`');
  // The caller most likely means the latest run, and an answer meant for it must not land on another.
  if ("error" in latest) throw new InputError(latest.error.code, `${latest.error.message}; choose another with --run`);

  const fitting = open.filter(({ status }) => status === wanted);
  const candidates = fitting.length > 0 ? fitting : open;
  if (candidates.length <= 1) return candidates[0] ?? latest.record;
  const ids = candidates.slice(0, MOST_LISTED).map(({ id }) => id);
  const [count, more] = candidates.length > MOST_LISTED ? [`over ${MOST_LISTED}`, ", …"] : [candidates.length, ""];
  throw new InputError("ambiguous-run", `${count} runs are open; choose one with --run: ${ids.join(", ")}${more}`);
}
