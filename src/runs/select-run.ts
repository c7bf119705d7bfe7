import { InputError } from "../../resolvers/input-error.js";
import { isOpen, type RunRecord, type RunStatus } from "./record.js";
import type { RunStore } from "./run-store.js";

export type StoredRun = { id: string; record: RunRecord } | { id: string; error: InputError };

/** Every run, the latest first. One that cannot be read does not hide the others. */
export function storedRuns(store: RunStore): StoredRun[] {
  const runs = store.ids().flatMap((id): StoredRun[] => {
    try {
      const record = store.find(id);
      return record ? [{ id, record }] : [];
    } catch (error) {
      if (error instanceof InputError) return [{ id, error }];
      throw error;
    }
  });
  return runs.sort((a, b) => (a.id < b.id ? 1 : -1));
}

export interface RunChoice {
  run?: string;
  conversation?: string;
  /** Among several open runs, the only one with this status is the one meant: `answer` needs a halt. */
  wanted?: RunStatus;
}

/** The run named, else this conversation's, else the only open one, else the latest. */
export function selectRun(store: RunStore, { run, conversation, wanted }: RunChoice): RunRecord {
  if (run !== undefined) return store.load(run);
  const own = conversation && store.ofConversation(conversation);
  if (own) return own;

  const isForeign = (stored: StoredRun): boolean =>
    "record" in stored && Boolean(conversation) && ![null, conversation].includes(stored.record.conversation);
  const runs = storedRuns(store).filter((stored) => !isForeign(stored));
  const [latest] = runs;
  if (!latest) throw new InputError("no-run", 'there is no run here; start one with `workgate work "<prompt>"`');
  // The caller most likely means the latest run, and an answer meant for it must not land on another.
  if ("error" in latest) throw new InputError(latest.error.code, `${latest.error.message}; choose another with --run`);

  const open = runs.flatMap((stored) => ("record" in stored && isOpen(stored.record) ? [stored.record] : []));
  const fitting = open.filter(({ status }) => status === wanted);
  const candidates = fitting.length > 0 ? fitting : open;
  if (candidates.length <= 1) return candidates[0] ?? latest.record;
  const ids = candidates.slice(0, 5).map(({ id }) => id);
  const more = candidates.length > ids.length ? ", …" : "";
  throw new InputError(
    "ambiguous-run",
    `${candidates.length} runs are open; choose one with --run: ${ids.join(", ")}${more}`,
  );
}
