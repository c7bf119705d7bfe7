import { join } from "node:path";
import { isRecord } from "../../../resolvers/document.js";
import structurer from "../../../skills/prompt-structurer/SKILL.md";
import raw from "../../../skills/raw/SKILL.md";
import work from "../../../skills/work/SKILL.md";
import { HOOK_TIMEOUT_SECONDS } from "../../gate/deadline.js";
import { type FileEdit, OWN_FILE_MARK, ownFile } from "../files/file-edit.js";
import { type JsonEntry, jsonEdit } from "../files/json-edit.js";
import type { HookCommand, Site } from "./host.js";
import { launchLine, serverCommand } from "./launcher.js";

export const SKILLS: Record<string, string> = { work, raw, "prompt-structurer": structurer };

/** Seconds. Only the prompt hook may wait for a model. */
export const TIMEOUTS = { prompt: HOOK_TIMEOUT_SECONDS, other: 10 };

/** A skill's text, calling workgate as it can be called at this site. */
export function skillText(text: string, { launcher }: Site): string {
  return text.replace(/(?<=`|^)workgate(?= (?:work|answer|submit|structure)\b)/gm, () => launchLine(launcher));
}

export function skillFiles(folder: string, site: Site): FileEdit[] {
  return Object.entries(SKILLS).map(([name, text]) =>
    ownFile(
      join(folder, name, "SKILL.md"),
      `the ${name} skill`,
      `${skillText(text, site)}\n<!-- ${OWN_FILE_MARK} -->\n`,
    ),
  );
}

/** The command in one of a host's hook handlers. */
export function commandIn(handler: unknown): HookCommand | undefined {
  if (!isRecord(handler)) return undefined;
  const command = handler.command ?? handler.bash;
  if (typeof command !== "string") return undefined;
  return Array.isArray(handler.args) ? { command, args: handler.args.map(String) } : { command };
}

export function isOurHandler(handler: unknown): boolean {
  const { command = "", args = [] } = commandIn(handler) ?? {};
  return /(?:^|[\s/\\"'])workgate["']? hook (?:claude|codex|gemini|copilot)\b/.test([command, ...args].join(" "));
}

/** One item for each event, under `hooks`. */
export function hookEntries(items: Record<string, unknown>): JsonEntry[] {
  return Object.entries(items).map(([event, item]) => ({ at: ["hooks", event], item, isOurs: isOurHandler }));
}

export function serverEdit(path: string, { launcher }: Site, more: object = {}): FileEdit {
  const object = { ...serverCommand(launcher), ...more };
  return jsonEdit(path, "the MCP server", [{ at: ["mcpServers", "workgate"], object }]);
}
