import { parse, TomlError } from "smol-toml";
import { isRecord } from "../../../resolvers/document.js";
import { type FileEdit, leftAlone, lineEnding, withParagraph } from "./file-edit.js";

const HEADER = "[mcp_servers.workgate]";
const OWN_HEADER = /^\s*\[\s*mcp_servers\s*\.\s*"?workgate"?\s*[\].]/;

/** Our server, and a fingerprint of all else, which no edit may change. */
function read(text: string, path: string, fault: string): { ours: unknown; others: string } {
  try {
    const { mcp_servers, ...rest } = parse(text, { integersAsBigInt: "asNeeded" });
    const { workgate, ...servers }: Record<string, unknown> = isRecord(mcp_servers) ? mcp_servers : {};
    const spell = (_: string, value: unknown): unknown => (typeof value === "bigint" ? String(value) : value);
    return { ours: workgate, others: JSON.stringify([rest, servers], spell) };
  } catch (error) {
    throw error instanceof TomlError ? leftAlone(path, `${fault} (line ${error.line})`) : error;
  }
}

/** Comments after our table's last key belong to whatever follows. */
function withoutOurTables(text: string): string {
  const kept: string[] = [];
  let pending: string[] = [];
  let inside = false;
  for (const line of text.split(/(?<=\n)/)) {
    const isOwnHeader = OWN_HEADER.test(line);
    if (isOwnHeader && !inside && kept.at(-1)?.trim() === "") kept.pop();
    if (line.trimStart().startsWith("[")) inside = isOwnHeader;
    if (!inside) kept.push(...pending, line);
    pending = inside && /^\s*(?:#|$)/.test(line) ? [...pending, line] : [];
  }
  return [...kept, ...pending].join("");
}

function withNewValues(text: string, lines: string[]): string {
  const start = text.indexOf(HEADER) + HEADER.length;
  const [table = "", ...rest] = text.slice(start).split(/^(?=\[)/m);
  const others = table.replace(/\r?\n(?:command|args) *=.*/g, "");
  return [text.slice(0, start), ...lines].join(lineEnding(text)) + others + rest.join("");
}

/** The MCP server's table in Codex's `config.toml`. */
export function tomlServerEdit(path: string, summary: string, server: { command: string; args: string[] }): FileEdit {
  const lines = Object.entries(server).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  const isCurrent = (ours: unknown): boolean =>
    isRecord(ours) && JSON.stringify({ command: ours.command, args: ours.args }) === JSON.stringify(server);
  const UNSAFE = "lists its MCP servers in a form that workgate cannot edit safely";
  return {
    path,
    summary,
    add(text = ""): string {
      const before = read(text, path, "is not valid TOML");
      if (isCurrent(before.ours)) return text;
      const edited =
        text.includes(HEADER) && before.ours ? withNewValues(text, lines) : withParagraph(text, [HEADER, ...lines]);
      const after = read(edited, path, UNSAFE);
      if (!isCurrent(after.ours) || after.others !== before.others) throw leftAlone(path, UNSAFE);
      return edited;
    },
    remove(text): string | undefined {
      if (!text.includes("workgate")) return text;
      const before = read(text, path, "is not valid TOML");
      if (!before.ours) return text;
      const edited = withoutOurTables(text);
      const after = read(edited, path, UNSAFE);
      if (after.ours || after.others !== before.others) throw leftAlone(path, UNSAFE);
      return edited.trim() ? edited : undefined;
    },
  };
}
