import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../resolvers/input-error.js";
import { unreadable } from "../../resolvers/text.js";
import { createdFiles, createFile, replaceFile } from "./atomic-file.js";
import { parseRecord, type RunRecord } from "./record.js";
import { ensureStateFolder, statePath, writing } from "./state-folder.js";

const RUN_ID = /^[A-Za-z0-9][\w-]{0,63}$/;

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
  constructor(private readonly root: string) {}

  private latestRevision(id: string): { revision: number; file: string } | undefined {
    const folder = statePath(this.root, "runs", id);
    if (!RUN_ID.test(id) || !existsSync(folder) || !statSync(folder).isDirectory()) return undefined;
    return createdFiles(folder)
      .filter(({ name }) => /^\d+\.json$/.test(name))
      .map(({ name, file }) => ({ revision: Number.parseInt(name, 10), file }))
      .sort((a, b) => b.revision - a.revision)[0];
  }

  find(id: string): RunRecord | undefined {
    try {
      const latest = this.latestRevision(id);
      if (!latest) return undefined;
      // The names on disk are what commits go by, so they outrank what the file says of itself.
      return { ...parseRecord(readFileSync(latest.file, "utf8"), id, latest.file), id, revision: latest.revision };
    } catch (error) {
      throw unreadable(`run ${id}`, error);
    }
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

  ids(): string[] {
    const folder = statePath(this.root, "runs");
    return existsSync(folder) ? readdirSync(folder).filter((name) => RUN_ID.test(name)) : [];
  }

  private pointConversationAt(conversation: string, id: string): void {
    const folder = ensureStateFolder(this.root, "conversations");
    writing(folder, () => replaceFile(join(folder, `${conversation}.run`), id));
  }

  /** The latest run that a conversation started, at a cost that does not grow with the runs stored. */
  ofConversation(conversation: string): RunRecord | undefined {
    const pointer = statePath(this.root, "conversations", `${conversation}.run`);
    const record = existsSync(pointer) ? this.find(readFileSync(pointer, "utf8").trim()) : undefined;
    return record?.conversation === conversation ? record : undefined;
  }
}
