import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { findProjectRoot, type ProjectRoot, STATE_FOLDER } from "../../../resolvers/project-root.js";
import { isMachineMessage } from "../../../skills/prompt-optimizer/machine-messages.js";
import { conversationFile, conversationHome, isJustFinished } from "../../runs/conversation.js";
import { holdsEdits, isOpen } from "../../runs/run-state.js";
import { type Environment, settingsFiles } from "../../settings/locations.js";
import type { HookCall } from "./protocol.js";
import { passesQuietly } from "./quiet-prompt.js";
import { typedCommand } from "./typed-command.js";

/** Errs towards yes, and leaves the real reading to the settings. NUL bytes mean UTF-16. */
function mayEnableAdvice(file: string): boolean {
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > 64 * 1024) return true;
  const text = readFileSync(file, "utf8").replace(/^[ \t]*#.*/gm, "");
  return text.includes("\0") || (text.includes("prompt_optimizer") && /enabled(?!: +false\b)/.test(text));
}

function advisorMayRun(project: ProjectRoot, env: Environment): boolean {
  if (Object.keys(env).some((name) => name.startsWith("WORKGATE_"))) return true;
  return settingsFiles(project, env).some(({ path }) => mayEnableAdvice(path));
}

/** It throws at anything unusual. */
function runMayMatter({ root }: ProjectRoot, { conversation, event, subagent }: HookCall): boolean {
  if (!conversation) return false;
  if (event.type === "recall" && event.isForkOf) return existsSync(join(root, STATE_FOLDER, "runs"));
  const home = conversationHome(root, conversation);
  if (event.type === "tool") return existsSync(conversationFile(home?.root ?? root, conversation, "note"));
  if (home && event.type === "prompt" && isJustFinished(home)) return true;
  if (!home || !isOpen(home.run)) return false;
  const hasMoved = !subagent && (home.run.worktree ?? home.root) !== root;
  return event.type !== "edit" || holdsEdits(home.run) || hasMoved;
}

/** Whether there is surely nothing to do, which is so for most calls. This much must cost next to nothing. */
export async function isIdle(call: HookCall, env: Environment): Promise<boolean> {
  const { event, subagent } = call;
  // A turn that a host or a hook made is no request, and no answer to a halt.
  if (event.type === "prompt" && isMachineMessage(event.prompt)) return true;
  // Only the main agent has the run to finish.
  if (subagent && (event.type === "stop" || event.type === "move")) return true;
  const command = event.type === "prompt" && !subagent ? typedCommand(event.prompt) : undefined;
  if (command?.name === "work") return false;
  try {
    const project = findProjectRoot(call.cwd);
    if (runMayMatter(project, call)) return false;
    const isForAdvisor = event.type === "recall" || (event.type === "prompt" && !event.automatic && !subagent);
    if (!isForAdvisor || !advisorMayRun(project, env)) return true;
    return !command && (await passesQuietly(call, project, env));
  } catch {
    return false;
  }
}
