import type { Environment } from "../settings/locations.js";

/** An id that is empty or could leave its folder is no id, and owns nothing. */
export function conversationId(value: unknown): string | undefined {
  return typeof value === "string" && /^[A-Za-z0-9][\w.-]{0,127}$/.test(value) ? value : undefined;
}

/** Hosts tell the commands that their agent runs which conversation they are in. */
const VARIABLES = ["WORKGATE_CONVERSATION", "CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID", "COPILOT_AGENT_SESSION_ID"];

export function conversationFromEnvironment(env: Environment): string | undefined {
  return VARIABLES.map((name) => conversationId(env[name])).find(Boolean);
}

/** Gemini CLI marks its agent's commands, though it names no conversation. */
export function isAgentShell(env: Environment): boolean {
  return env.GEMINI_CLI === "1" || conversationFromEnvironment(env) !== undefined;
}
