import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { findProjectRoot, type ProjectRoot, STATE_FOLDER } from "../../../resolvers/project-root.js";
import { isMachineMessage } from "../../../skills/prompt-optimizer/machine-messages.js";
import { type Environment, settingsFiles } from "../../settings/locations.js";
import type { HookCall } from "./protocol.js";
import { passesQuietly } from "./quiet-prompt.js";
import { typedCommand } from "./typed-command.js";

/** Errs towards yes, and leaves the real reading to the settings. NUL bytes mean UTF-16. */
function mayEnableGate(file: string): boolean {
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > 64 * 1024) return true;
  const text = readFileSync(file, "utf8").replace(/^[ \t]*#.*/gm, "");
  return text.includes("\0") || (text.includes("prompt_optimizer") && /enabled(?!: +false\b)/.test(text));
}

function gateMayRun(project: ProjectRoot, env: Environment): boolean {
  if (Object.keys(env).some((name) => name.startsWith("WORKGATE_"))) return true;
  return settingsFiles(project, env).some(({ path }) => mayEnableGate(path));
}

/** A glance at the conversation's run, with none of the store's checks. It throws at anything unusual. */
function runMayMatter({ root }: ProjectRoot, { conversation, event }: HookCall): boolean {
  const pointer = join(root, STATE_FOLDER, "conversations", `${conversation}.run`);
  if (!conversation || !existsSync(pointer)) return false;
  const folder = join(root, STATE_FOLDER, "runs", readFileSync(pointer, "utf8").trim());
  if (!existsSync(folder)) return false;
  const latest = readdirSync(folder).reduce(
    (most, name) => Math.max(most, Number(/^(\d+)\.json$/.exec(name)?.[1] ?? 0)),
    0,
  );
  const { status, outcomes } = JSON.parse(readFileSync(join(folder, `${latest}.json`), "utf8"));
  if (status === "done" || status === "abandoned") return false;
  return event.type !== "edit" || status === "halted" || outcomes.refine !== "SUCCESS";
}

/** Whether there is surely nothing to do, which is so for most calls. This much must cost next to nothing. */
export async function isIdle(call: HookCall, env: Environment): Promise<boolean> {
  const { event } = call;
  // A turn that a host or a hook made is no request, and no answer to a halt.
  if (event.type === "prompt" && isMachineMessage(event.prompt)) return true;
  const command = event.type === "prompt" ? typedCommand(event.prompt) : undefined;
  if (command?.name === "work") return false;
  try {
    const project = findProjectRoot(call.cwd);
    if (runMayMatter(project, call)) return false;
    if ((event.type !== "prompt" && event.type !== "recall") || !gateMayRun(project, env)) return true;
    return !command && (await passesQuietly(call, project, env));
  } catch {
    return false;
  }
}
