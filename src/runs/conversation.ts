import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { STATE_FOLDER } from "../../resolvers/project-root.js";
import { HOSTS } from "../hosts/list.js";
import type { Environment } from "../settings/locations.js";
import { isOpen, type RunGlance } from "./run-state.js";

/** An id that is empty or could leave its folder is no id, and owns nothing. */
export function conversationId(value: unknown): string | undefined {
  return typeof value === "string" && /^[A-Za-z0-9][\w.-]{0,127}$/.test(value) ? value : undefined;
}

/** Hosts tell the commands that their agent runs which conversation they are in. */
export function conversationFromEnvironment(env: Environment): string | undefined {
  const variables = ["WORKGATE_CONVERSATION", ...HOSTS.flatMap(({ shell }) => shell.conversation ?? [])];
  return variables.map((name) => conversationId(env[name])).find(Boolean);
}

export function isAgentShell(env: Environment): boolean {
  const isMarked = HOSTS.some(({ shell }) => shell.mark && env[shell.mark] === "1");
  return isMarked || conversationFromEnvironment(env) !== undefined;
}

/** `run` names the conversation's latest run, and `parent` the conversation that a subagent works for. */
export function conversationFile(root: string, conversation: string, extension: string): string {
  return join(root, STATE_FOLDER, "conversations", `${conversation}.${extension}`);
}

function readIfThere(file: string): string | undefined {
  return existsSync(file) ? readFileSync(file, "utf8").trim() : undefined;
}

/** For a linked worktree, the roots of all its repository's worktrees. Asking git would cost the hook a process. */
export function siblingWorktrees(root: string): string[] {
  try {
    const own = resolve(root, readFileSync(join(root, ".git"), "utf8").replace("gitdir:", "").trim());
    const all = dirname(own);
    if (basename(all) !== "worktrees") return [];
    const linked = readdirSync(all).flatMap((name) => {
      const dotGit = readIfThere(join(all, name, "gitdir"));
      return dotGit ? [dirname(resolve(all, name, dotGit))] : [];
    });
    return [dirname(dirname(all)), ...linked];
  } catch {
    // In the main worktree `.git` is a folder.
    return [];
  }
}

function glanceAtRun(root: string, conversation: string): RunGlance | undefined {
  const id = readIfThere(conversationFile(root, conversation, "run"));
  const folder = id && join(root, STATE_FOLDER, "runs", id);
  if (!folder || !existsSync(folder)) return undefined;
  const latest = Math.max(...readdirSync(folder).map((name) => Number(/^(\d+)\.json$/.exec(name)?.[1] ?? 0)));
  // Where there are no hard links, a revision is a folder.
  const file = join(folder, `${latest}.json`);
  return JSON.parse(readIfThere(join(file, "content")) ?? readFileSync(file, "utf8"));
}

export interface ConversationHome {
  root: string;
  conversation: string;
  run: RunGlance;
}

/**
 * Where a conversation's latest run is stored. That is `root`, unless its agent has moved there from another worktree
 * with the run open. It throws at a run that cannot be read.
 */
export function conversationHome(root: string, id: string): ConversationHome | undefined {
  for (const home of [root, ...siblingWorktrees(root)]) {
    const conversation = conversationId(readIfThere(conversationFile(home, id, "parent"))) ?? id;
    const run = glanceAtRun(home, conversation);
    if (run && (home === root || run.worktree === root || isOpen(run))) return { root: home, conversation, run };
  }
  return undefined;
}

/** For this many of the user's messages, a finished run is the likely subject. */
const MESSAGES_AFTER_END = 3;

/** Whether a run has come through its work, and the user has said little since. */
export function isJustFinished({ root, conversation, run }: ConversationHome): boolean {
  if (run.status !== "done" || run.cursor === 0) return false;
  const turn = JSON.parse(readIfThere(conversationFile(root, conversation, "turn")) ?? "{}");
  return turn.run !== run.id || turn.revision !== run.revision || turn.idle < MESSAGES_AFTER_END;
}
