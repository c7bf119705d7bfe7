import { join } from "node:path";
import { type JsonEntry, jsonEdit } from "../files/json-edit.js";
import { hookEntries, serverEdit, skillFiles, TIMEOUTS } from "./entries.js";
import { type HookCommand, type Hooks, type Host, type Site, scopeFolder, userFolder } from "./host.js";
import { agentCommand, launchLine, launchWords } from "./launcher.js";

export const CLAUDE_FOLDER = [".claude", "CLAUDE_CONFIG_DIR"] as const;

/** Copilot runs these hooks too, without their `args`, and a hook that fails there blocks. It prefers these two keys. */
const NOT_FOR_COPILOT = { bash: "exit 0", powershell: "exit 0" };

/** The group of hooks for each event, for `init` and for the plugin. */
export function claudeHooks(command: HookCommand): Record<string, object> {
  const hooks = (timeout = TIMEOUTS.other): object[] => [{ type: "command", ...command, timeout }];
  return {
    UserPromptSubmit: { hooks: hooks(TIMEOUTS.prompt) },
    PreToolUse: { matcher: "Edit|Write|MultiEdit|NotebookEdit", hooks: hooks() },
    PostToolUse: { matcher: "AskUserQuestion", hooks: hooks() },
    Stop: { hooks: hooks() },
    SessionStart: { matcher: "resume|compact", hooks: hooks() },
  };
}

/** Never `check`: the command that it runs must stay in front of the user. */
function approvals({ launcher, root, env, allowSubmit }: Site): JsonEntry[] {
  return ["submit", "answer", "resume", "status", "report"].map((name) => ({
    at: ["permissions", "allow"],
    item: allowSubmit ? `Bash(${agentCommand(launcher, root, env)} ${name} --run *)` : undefined,
    isOurs: (rule) => typeof rule === "string" && new RegExp(`workgate["']? ${name} --run \\*\\)$`).test(rule),
  }));
}

export const claude: Host = {
  name: "claude",
  title: "Claude Code",
  signs: ({ root, env }) => [join(root, ".claude"), join(root, "CLAUDE.md"), userFolder(env, ...CLAUDE_FOLDER)],
  hooks(site): Hooks {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: Claude Code fills it in
    const [command, ...words] = launchWords(site.launcher, "${CLAUDE_PROJECT_DIR}");
    const promptCommand = { command, args: [...words, "hook", "claude", "--from", site.scope] };
    const entries = [...hookEntries(claudeHooks({ ...promptCommand, ...NOT_FOR_COPILOT })), ...approvals(site)];
    const summary = site.allowSubmit ? "hooks, and approval of submit, which runs the project's tests" : "hooks";
    const edit = jsonEdit(join(scopeFolder(site, ...CLAUDE_FOLDER), "settings.json"), summary, entries);
    return { edit, promptEvent: "UserPromptSubmit", promptCommand };
  },
  commands: (site) => skillFiles(join(scopeFolder(site, ...CLAUDE_FOLDER), "skills"), site),
  // The user's servers are listed in a file that Claude Code rewrites all the time, so only it may write there.
  server: (site) => (site.scope === "project" ? serverEdit(join(site.root, ".mcp.json"), site) : undefined),
  notes: ({ scope, launcher }) => [
    "Start a new session, then type /work <what to do>.",
    ...(scope === "user"
      ? [`For the MCP tools too: claude mcp add -s user workgate -- ${launchLine(launcher)} mcp`]
      : []),
  ],
};
