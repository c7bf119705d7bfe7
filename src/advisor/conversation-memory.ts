import { existsSync, mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ProjectRoot } from "../../resolvers/project-root.js";
import { quickHash } from "../quick-hash.js";
import { type Environment, userStateFolder } from "../settings/locations.js";

export const KEPT_MS: number = 30 * 24 * 60 * 60 * 1000;
/** One new conversation in this many clears out the old ones, so that the others need not list the folder. */
const PRUNE_EVERY = 16n;

export interface AdvisedConversation {
  host: string;
  /** The host's id for it. Without one, every prompt is a first prompt. */
  conversation?: string;
  project: ProjectRoot;
  env: Environment;
}

function forgetIdle(folder: string): void {
  for (const name of readdirSync(folder)) {
    const used = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - used > KEPT_MS) rmSync(join(folder, name), { force: true });
  }
}

/** The mark is an empty file among the user's own state, so a skipped prompt leaves nothing in the project. */
function markOf({ host, conversation, project, env }: AdvisedConversation): { file: string; hash: bigint } | undefined {
  if (!conversation?.trim()) return undefined;
  const hash = quickHash([host, project.root, conversation].join("\n"));
  return { file: join(userStateFolder(env), "conversations", hash.toString(16)), hash };
}

export function hasSpoken(conversation: AdvisedConversation): boolean {
  const mark = markOf(conversation);
  return mark !== undefined && existsSync(mark.file);
}

/** Notes that the user has spoken in a conversation, and tells whether they had before. */
export function notePrompt(conversation: AdvisedConversation): { followUp: boolean } {
  const mark = markOf(conversation);
  if (!mark) return { followUp: false };
  if (existsSync(mark.file)) {
    utimesSync(mark.file, new Date(), new Date());
    return { followUp: true };
  }
  mkdirSync(dirname(mark.file), { recursive: true, mode: 0o700 });
  writeFileSync(mark.file, "");
  if (mark.hash % PRUNE_EVERY === 0n) forgetIdle(dirname(mark.file));
  return { followUp: false };
}
