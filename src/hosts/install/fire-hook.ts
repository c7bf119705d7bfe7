import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { clip } from "../../../skills/wording.js";
import { statePath } from "../../runs/state-folder.js";
import type { Hooks, Site } from "../host.js";

const TIMEOUT_MS = 20_000;

export type PromptHook = Pick<Hooks, "promptEvent" | "promptCommand" | "windowsCommand">;

/** What the host would start. Hosts fill in their own variables before any shell does. */
function invocation(
  { promptCommand: { command, args }, windowsCommand }: PromptHook,
  root: string,
): [string, string[]] {
  if (args) return [command, args.map((arg) => arg.replace(/\$\{CLAUDE_PROJECT_DIR\}/, () => root))];
  const line = command.replace("$GEMINI_PROJECT_DIR", ".");
  return process.platform === "win32"
    ? ["powershell", ["-NoProfile", "-Command", windowsCommand ?? line]]
    : ["sh", ["-c", line]];
}

/** Sends `/work` through the registered command, about an empty scratch project. Returns why it failed, if it did. */
export function fireHook(hook: PromptHook, { root, env }: Site): string | undefined {
  const scratch = mkdtempSync(join(tmpdir(), "workgate-doctor-"));
  try {
    mkdirSync(join(scratch, ".git"));
    writeFileSync(join(scratch, ".git", "HEAD"), "");
    const where = { session_id: "doctor", conversation_id: "doctor", cwd: scratch, workspace_roots: [scratch] };
    const payload = { ...where, hook_event_name: hook.promptEvent, prompt: "/work fix it" };
    const { error, stderr } = spawnSync(...invocation(hook, root), {
      cwd: root,
      env: { ...env, XDG_STATE_HOME: scratch, WORKGATE_DEBUG: "1" },
      input: JSON.stringify(payload),
      encoding: "utf8",
      timeout: TIMEOUT_MS,
    });
    if (existsSync(statePath(scratch, "runs"))) return undefined;
    return clip(error?.message ?? (stderr.trim().split("\n").at(-1) || "it printed nothing"), 300);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
