import { existsSync } from "node:fs";
import { restart, startingTree } from "../../../../directives/backend/start.js";
import { stepContext } from "../../../engine/step-context.js";
import { siblingWorktrees } from "../../../runs/conversation.js";
import type { RunRecord } from "../../../runs/record.js";
import { ensureStateFolder } from "../../../runs/state-folder.js";
import { tagged } from "./briefing.js";
import type { Conversation } from "./conversation.js";

/**
 * The agent is at work in the worktree `root`. A run that has no work yet starts afresh there, and stays stored where
 * it was, so that removing the worktree does not end it. Returns what to tell the agent of a run that cannot follow.
 */
export function followAgent(conversation: Conversation, record: RunRecord, root: string): string | undefined {
  const { session } = conversation;
  const home = session.project.root;
  const present = record.worktree ?? home;
  const isSameRepository = root === home || siblingWorktrees(root).includes(home);
  if (root === present || !isSameRepository || !existsSync(present) || record.workflow !== "work") return undefined;

  if (startingTree(stepContext(session, record))?.compare().changes.length) {
    return tagged(`Run ${record.id} has changes in ${present}, and checks only that worktree. Finish its work there.`);
  }
  ensureStateFolder(root);
  const worktree = root === home ? undefined : root;
  conversation.amend(record, (latest) => ({ ...latest, worktree }), restart);
  return undefined;
}
