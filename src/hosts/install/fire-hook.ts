import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { clip } from "../../../skills/wording.js";
import type { HookCommand, Hooks, Site } from "../setup/host.js";

const TIMEOUT_MS = 20_000;

/** What the host would start. Hosts fill in their own variables before any shell does. */
function invocation({ command, args }: HookCommand, root: string): [string, string[]] {
  if (args) return [command, args.map((arg) => arg.replace(/\$\{CLAUDE_PROJECT_DIR\}/, () => root))];
  const line = command.replace("$GEMINI_PROJECT_DIR", ".");
  return process.platform === "win32" ? ["powershell", ["-NoProfile", "-Command", line]] : ["sh", ["-c", line]];
}

/** Sends `/work` through the registered command, about an empty scratch project. Returns why it failed, if it did. */
export function fireHook({ promptCommand, promptEvent }: Omit<Hooks, "edit">, { root, env }: Site): string | undefined {
  const scratch = mkdtempSync(join(tmpdir(), "workgate-doctor-"));
  try {
    mkdirSync(join(scratch, ".git"));
    const payload = { session_id: "doctor", cwd: scratch, hook_event_name: promptEvent, prompt: "/work fix it" };
    const { error, stdout, stderr } = spawnSync(...invocation(promptCommand, root), {
      cwd: root,
      env: { ...env, XDG_STATE_HOME: scratch, WORKGATE_DEBUG: "1" },
      input: JSON.stringify(payload),
      encoding: "utf8",
      timeout: TIMEOUT_MS,
    });
    if (stdout?.includes("[workgate]")) return undefined;
    return clip(error?.message ?? (stderr.trim().split("\n").at(-1) || "it printed nothing"), 300);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
