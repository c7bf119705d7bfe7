import { existsSync, mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ProjectRoot } from "../../resolvers/project-root.js";
import { userStateFolder } from "../log.js";
import type { Environment } from "../settings/locations.js";

export const KEPT_MS: number = 30 * 24 * 60 * 60 * 1000;
/** One new conversation in this many clears out the old ones, so that the others need not list the folder. */
const PRUNE_EVERY = 16n;

export interface Conversation {
  host: string;
  /** The host's id for it. Without one, every prompt is a first prompt. */
  conversation?: string;
  project: ProjectRoot;
  env: Environment;
}

/** FNV-1a. Loading `node:crypto` would cost every prompt more than all else in this file. */
export function digest(text: string): bigint {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash;
}

function forgetIdle(folder: string): void {
  for (const name of readdirSync(folder)) {
    const used = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - used > KEPT_MS) rmSync(join(folder, name), { force: true });
  }
}

/**
 * Notes that the user has spoken in a conversation, and tells whether they had before.
 * The mark is an empty file among the user's own state, so a skipped prompt leaves nothing in the project.
 */
export function notePrompt({ host, conversation, project, env }: Conversation): { followUp: boolean } {
  if (!conversation?.trim()) return { followUp: false };
  const folder = join(userStateFolder(env), "conversations");
  const hash = digest([host, project.root, conversation].join("\n"));
  const mark = join(folder, hash.toString(16));
  if (existsSync(mark)) {
    utimesSync(mark, new Date(), new Date());
    return { followUp: true };
  }
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(mark, "");
  if (hash % PRUNE_EVERY === 0n) forgetIdle(folder);
  return { followUp: false };
}
