import { readdirSync, rmdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { systemErrorCode } from "../../resolvers/input-error.js";
import { quickHash } from "../quick-hash.js";
import { ensureStateFolder } from "../runs/state-folder.js";
import { KEPT_MS } from "./conversation-memory.js";

const MOST_CONVERSATIONS = 200;
const MOST_FILES = 100;
const OUR_FILE = /^\d{4}-\d\d-\d\dT\d{9}Z\.(?:json|plan\.md)$/;
const PLAIN_ID = /^(?!(?:con|prn|aux|nul|com\d|lpt\d)$)[a-z\d][\w-]{0,63}$/i;

/** The id comes from outside, and may be a path or no legal file name. */
function folderName(conversation = ""): string {
  if (!conversation.trim()) return "_unknown";
  return PLAIN_ID.test(conversation) ? conversation : `_${quickHash(conversation).toString(16)}`;
}

/** Writes a record under its UTC time, and gives its path. Of two in one millisecond, the second moves to the next. */
export function writeAuditRecord(root: string, conversation: string | undefined, record: object): string {
  const folder = ensureStateFolder(root, "audit", folderName(conversation));
  for (let time = Date.now(); ; time += 1) {
    const utc = new Date(time).toISOString();
    const file = join(folder, `${utc.replace(/[:.]/g, "")}.json`);
    try {
      writeFileSync(file, `${JSON.stringify({ format: 1, time: utc, ...record }, null, 2)}\n`, {
        flag: "wx",
        mode: 0o600,
      });
      return file;
    } catch (error) {
      if (systemErrorCode(error) !== "EEXIST") throw error;
    }
  }
}

export function writePlanFile(recordFile: string, plan: string): string {
  const file = recordFile.replace(/json$/, "plan.md");
  writeFileSync(file, plan, { flag: "wx", mode: 0o600 });
  return file;
}

function isExpired(path: string): boolean {
  return Date.now() - statSync(path).mtimeMs > KEPT_MS;
}

function pruneFolder(folder: string, keep: number): void {
  const names = readdirSync(folder);
  const ours = names.filter((name) => OUR_FILE.test(name)).sort();
  const old = ours.filter((name, index) => index < ours.length - keep || isExpired(join(folder, name)));
  for (const name of old) rmSync(join(folder, name), { force: true });
  // An empty folder that is new belongs to a hook that is about to write in it.
  if (old.length === names.length && (old.length > 0 || isExpired(folder))) rmdirSync(folder);
}

/** Keeps a month of records, from a bounded number of conversations. It follows no link and removes only its own files. */
export function pruneAudit(recordFile: string): void {
  const audit = dirname(dirname(recordFile));
  const folders = readdirSync(audit, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => ({ path: join(audit, name), used: statSync(join(audit, name)).mtimeMs }))
    .sort((a, b) => b.used - a.used);
  for (const [rank, { path }] of folders.entries()) pruneFolder(path, rank < MOST_CONVERSATIONS ? MOST_FILES : 0);
}
