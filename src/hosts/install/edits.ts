import { join } from "node:path";
import { isRecord } from "../../../resolvers/document.js";
import structurer from "../../../skills/prompt-structurer/SKILL.md";
import raw from "../../../skills/raw/SKILL.md";
import work from "../../../skills/work/SKILL.md";
import { type FileEdit, OWN_FILE_MARK, ownFile } from "../files/file-edit.js";
import { jsonEdit } from "../files/json-edit.js";
import { tomlServerEdit } from "../files/toml-edit.js";
import type { HookCommand, Hooks, Host, Site } from "../host.js";
import { HOST_NAMES } from "../list.js";
import { serverCommand } from "./launcher.js";

export const SKILLS: Record<string, string> = { work, raw, "prompt-structurer": structurer };

/** The command in one of a host's hook handlers. */
export function commandIn(handler: unknown): HookCommand | undefined {
  if (!isRecord(handler)) return undefined;
  const command = handler.command ?? handler.bash;
  if (typeof command !== "string") return undefined;
  return Array.isArray(handler.args) ? { command, args: handler.args.map(String) } : { command };
}

export function isOurHandler(handler: unknown): boolean {
  const { command = "", args = [] } = commandIn(handler) ?? {};
  const host = /(?:^|[\s/\\"'])workgate["']? hook (\w+)/.exec([command, ...args].join(" "))?.[1];
  return HOST_NAMES.some((name) => name === host);
}

export function hooksEdit({ path, events, more = [], skeleton, summary = "hooks" }: Hooks): FileEdit {
  const entries = Object.entries(events).map(([event, item]) => ({ at: ["hooks", event], item, isOurs: isOurHandler }));
  return jsonEdit(path, summary, [...entries, ...more], skeleton);
}

/** The skills, calling workgate as it can be called at this site. */
export function skillEdits(host: Host, site: Site): FileEdit[] {
  const { skills } = host.setup(site);
  return Object.entries(SKILLS).map(([name, source]) => {
    const calls = /(?<=`|^)workgate(?= (?:work|answer|submit|structure|status)\b)/gm;
    const text = source.replace(calls, () => site.launcher.line());
    if (typeof skills === "string") {
      return ownFile(join(skills, name, "SKILL.md"), `the ${name} skill`, `${text}\n<!-- ${OWN_FILE_MARK} -->\n`);
    }
    const body = text.slice(text.indexOf("\n---\n") + "\n---\n".length).trim();
    const { path, content } = skills({ name, body, mark: OWN_FILE_MARK });
    return ownFile(path, `/${name}`, content);
  });
}

export function serverEdits(host: Host, site: Site): FileEdit[] {
  const { server } = host.setup(site);
  if (!server) return [];
  const [summary, command] = ["the MCP server", serverCommand(site.launcher)];
  if (server.path.endsWith(".toml")) return [tomlServerEdit(server.path, summary, command)];
  return [jsonEdit(server.path, summary, [{ at: ["mcpServers", "workgate"], object: { ...command, ...server.more } }])];
}

export function editsFor(host: Host, site: Site, mcp = true): FileEdit[] {
  return [hooksEdit(host.setup(site).hooks), ...skillEdits(host, site), ...(mcp ? serverEdits(host, site) : [])];
}
