import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../resolvers/input-error.js";
import { unreadable } from "../../resolvers/text.js";
import { createdFiles, createFile, replaceFile } from "./atomic-file.js";
import { conversationFile, conversationId } from "./conversation.js";
import { EndedRuns } from "./ended-runs.js";
import { parseRecord, type RunRecord } from "./record.js";
import { isOpen } from "./run-state.js";
import { ensureStateFolder, statePath, writing } from "./state-folder.js";

const RUN_ID = /^[A-Za-z0-9][\w-]{0,63}$/;

/** The pointer to its latest run, and what its hooks keep about that run. */
const CONVERSATION_FILES = ["turn", "reply", "note", "schedule", "run"];

interface Revision {
  revision: number;
  file: string;
}

/** Sorts by time, and owes nothing to the prompt's text. A clash only costs the commit a retry. */
export function newRunId(now: Date): string {
  const [date, time] = now.toISOString().replace(/[-:]/g, "").split(/[T.]/);
  const suffix = now.getUTCMilliseconds() * 36 ** 2 + Math.floor(Math.random() * 36 ** 2);
  return `${date}-${time}-${suffix.toString(36).padStart(4, "0")}`;
}

/**
 * A run is a folder of numbered revisions, and the highest is its state.
 * Old ones stay: were one removed, a slow writer could take its name and believe that it had won.
 */
export class RunStore {
  readonly ended: EndedRuns;

  constructor(private readonly root: string) {
    this.ended = new EndedRuns(root);
  }

  /** The oldest first. */
  private revisions(id: string): Revision[] {
    const folder = statePath(this.root, "runs", id);
    if (!RUN_ID.test(id) || !existsSync(folder) || !statSync(folder).isDirectory()) return [];
    return createdFiles(folder)
      .filter(({ name }) => /^\d+\.json$/.test(name))
      .map(({ name, file }) => ({ revision: Number.parseInt(name, 10), file }))
      .sort((a, b) => a.revision - b.revision);
  }

  private read(id: string, from: number): RunRecord[] {
    try {
      // The names on disk are what commits go by, so they outrank what a file says of itself.
      return this.revisions(id)
        .slice(from)
        .map(({ revision, file }) => ({ ...parseRecord(readFileSync(file, "utf8"), id, file), id, revision }));
    } catch (error) {
      throw unreadable(`run ${id}`, error);
    }
  }

  find(id: string): RunRecord | undefined {
    return this.read(id, -1)[0];
  }

  /** Every state that a run has been in, the oldest first. */
  history(id: string): RunRecord[] {
    return this.read(id, 0);
  }

  load(id: string): RunRecord {
    const record = this.find(id);
    if (!record)
      throw new InputError("unknown-run", `there is no run ${id.slice(0, 80)}; \`workgate list\` shows the runs`);
    return record;
  }

  /** Stores the next revision, or returns `undefined` when another writer stored it first. */
  commit(record: RunRecord, now: Date): RunRecord | undefined {
    const next = { ...record, revision: record.revision + 1, updated_at: now.toISOString() };
    const folder = ensureStateFolder(this.root, "runs", record.id);
    const won = writing(folder, () => createFile(join(folder, `${next.revision}.json`), `${JSON.stringify(next)}\n`));
    if (won && next.revision === 1 && next.conversation) this.pointConversationAt(next.conversation, next.id);
    if (won && isOpen(next)) this.ended.forget(next.id);
    return won ? next : undefined;
  }

  /** Applies `change` to the latest revision, again and again until the commit wins. */
  amend(id: string, now: Date, change: (record: RunRecord) => RunRecord): RunRecord {
    for (;;) {
      const record = this.load(id);
      const changed = change(record);
      const committed = changed === record ? record : this.commit(changed, now);
      if (committed) return committed;
    }
  }

  /** The latest first. */
  ids(): string[] {
    const folder = statePath(this.root, "runs");
    const names = existsSync(folder) ? readdirSync(folder) : [];
    return names
      .filter((name) => RUN_ID.test(name))
      .sort()
      .reverse();
  }

  /** Removes a run with all that it kept, unless it has moved on since `record` was read. */
  remove({ id, revision, conversation }: RunRecord): boolean {
    if (this.revisions(id).at(-1)?.revision !== revision) return false;
    // This also refuses a folder that is a link to somewhere else.
    const within = (folder: string, name: string): string => join(ensureStateFolder(this.root, folder), name);
    const owner = conversationId(conversation);
    const isLatest = owner !== undefined && this.pointedAt(owner) === id;
    const files = isLatest ? CONVERSATION_FILES.map((kind) => within("conversations", `${owner}.${kind}`)) : [];
    const [folder, aside] = [within("runs", id), within("runs", `.removed-${process.pid}`)];
    writing(folder, () => {
      for (const path of [within("work", id), ...files, aside]) rmSync(path, { recursive: true, force: true });
      // A kill halfway through its revisions would leave an earlier one as its state, and so reopen it.
      renameSync(folder, aside);
      rmSync(aside, { recursive: true });
      this.ended.forget(id);
    });
    return true;
  }

  private pointedAt(conversation: string): string | undefined {
    const pointer = conversationFile(this.root, conversation, "run");
    return existsSync(pointer) ? readFileSync(pointer, "utf8").trim() : undefined;
  }

  private pointConversationAt(conversation: string, id: string): void {
    const folder = ensureStateFolder(this.root, "conversations");
    writing(folder, () => replaceFile(join(folder, `${conversation}.run`), id));
  }

  /** The latest run that a conversation started, at a cost that does not grow with the runs stored. */
  ofConversation(conversation: string): RunRecord | undefined {
    const id = this.pointedAt(conversation);
    const record = id ? this.find(id) : undefined;
    return record?.conversation === conversation ? record : undefined;
  }
}
