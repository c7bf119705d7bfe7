import { PERSONAL_SETTINGS_FILE, STATE_FOLDER, TEAM_SETTINGS_FILE } from "./project-root.js";

const OWN_NAMES = [STATE_FOLDER, TEAM_SETTINGS_FILE, PERSONAL_SETTINGS_FILE, ".agent-prompts"];
/** Where `init` puts hooks, skills and the MCP server. */
const HOST_SETUP =
  /(?:^|\/)(?:\.(?:claude|codex|agents|gemini|cursor)\/|\.mcp\.json$|\.github\/hooks\/workgate\.json$)/;

/** Whether a path holds workgate's state or settings, or a host's setup. Such a file is never guessed to be a target. */
export function isOwnFile(path: string): boolean {
  return HOST_SETUP.test(path) || path.split("/").some((part) => OWN_NAMES.includes(part));
}
