import { join } from "node:path";
import { jsonEdit } from "../files/json-edit.js";
import { hookEntries, serverEdit, skillFiles, TIMEOUTS } from "./entries.js";
import { type Hooks, type Host, scopeFolder, userFolder } from "./host.js";
import { launchLine } from "./launcher.js";

const FOLDER = [".copilot", "COPILOT_HOME"] as const;
const PROMPT_EVENT = "userPromptSubmitted";

export const copilot: Host = {
  name: "copilot",
  title: "Copilot CLI",
  signs: ({ env }) => [userFolder(env, ...FOLDER)],
  hooks({ scope, root, env, launcher }): Hooks {
    // Copilot refuses a tool whose hook fails, and a teammate without workgate must not lose their tools to that.
    const line = (event: string): string =>
      `${launchLine(launcher, ".")} hook copilot --event ${event} --from ${scope}; exit 0`;
    const handler = (event: string, more: object = {}): [string, object] => [
      event,
      { type: "command", bash: line(event), powershell: line(event), timeoutSec: TIMEOUTS.other, ...more },
    ];
    const handlers = [
      handler(PROMPT_EVENT, { timeoutSec: TIMEOUTS.prompt }),
      handler("preToolUse", { matcher: "edit|create|apply_patch|str_replace_editor" }),
      handler("postToolUse", { matcher: "ask_user" }),
      handler("agentStop"),
      handler("sessionStart"),
    ];
    const folder = scope === "project" ? join(root, ".github") : userFolder(env, ...FOLDER);
    const edit = jsonEdit(join(folder, "hooks", "workgate.json"), "hooks", hookEntries(Object.fromEntries(handlers)), {
      version: 1,
    });
    return { edit, promptEvent: PROMPT_EVENT, promptCommand: { command: line(PROMPT_EVENT) } };
  },
  commands: (site) => skillFiles(join(scopeFolder(site, ".agents"), "skills"), site),
  server: (site) =>
    site.scope === "project"
      ? serverEdit(join(site.root, ".mcp.json"), site)
      : serverEdit(join(userFolder(site.env, ...FOLDER), "mcp-config.json"), site, { tools: ["*"] }),
  notes: () => ["Start a new session in a folder that you trust, then type /work <what to do>."],
};
