import { isRecord } from "../document.js";

const WIKI = /^h[1-6]\. |^\{(?:code|noformat)[:}]|^\*[^*\s][^*\n]{0,80}\*:?\s?\n+[#*]+ |^# .*\n#+ .*\n# /m;

/** Jira's wiki markup as Markdown, as far as the layout goes. There `# ` is a numbered item. Other text is left as it is. */
export function fromWiki(text: string, isJira: boolean): string {
  if (/^```/m.test(text) || !(WIKI.test(text) || (isJira && /^# .*\n#+ |:\s?\n# /m.test(text)))) return text;
  return text
    .replace(/^ ?([#*-]{1,8}) /gm, (_, marks: string) => `${"  ".repeat(marks.length - 1)}- `)
    .replace(/^( *- )\((?:\/|x|off|on)\) /gm, "$1")
    .replace(/^h([1-6])\. /gm, (_, level: string) => `${"#".repeat(Number(level))} `)
    .replace(/^\+?\*([^*\n]{1,80})\*\+?(:?) ?$/gm, "**$1**$2")
    .replace(/\{panel:title=([^}|\n]{1,80})[^}\n]{0,200}\}/g, "\n## $1\n")
    .replace(/\{panel(?::[^}\n]{0,200})?\}/g, "\n\n***\n")
    .replace(/\{(?:code|noformat)(?::[^}\n]{0,80})?\}/g, "\n```\n")
    .replace(/^\|\|.*$/gm, (row) => `\n${row.replaceAll("||", "|")}\n${"|-".repeat(row.split("||").length - 2)}|`)
    .replace(/\{\{([^{}\n]{1,200})\}\}/g, "`$1`");
}

const FENCES = Object.entries({ code: "`", strike: "~~", strong: "**" });

/** Atlassian Document Format, which Jira's REST API gives from version 3 on, as Markdown. */
export function fromAdf(node: unknown): string {
  if (!isRecord(node)) return "";
  const attrs = isRecord(node.attrs) ? node.attrs : {};
  const parts = Array.isArray(node.content) ? node.content.map(fromAdf) : [];
  const item = (mark: string, text: string): string => `${mark}${text.replaceAll("\n", "\n  ")}`;
  switch (node.type) {
    case "text": {
      const marks = Array.isArray(node.marks) ? node.marks.map((mark) => isRecord(mark) && mark.type) : [];
      const fence = FENCES.find(([mark]) => marks.includes(mark))?.[1] ?? "";
      return `${fence}${String(node.text ?? "")}${fence}`;
    }
    case "hardBreak":
      return "\n";
    case "paragraph":
      return parts.join("");
    case "heading":
      return `${"#".repeat(Math.min(Math.max(Number(attrs.level) || 2, 1), 6))} ${parts.join("")}`;
    case "listItem":
      return item("- ", parts.join("\n"));
    case "taskItem":
      return item("- [ ] ", parts.join(""));
    case "codeBlock":
      return `\`\`\`\n${parts.join("")}\n\`\`\``;
    case "tableRow":
      return `| ${parts.map((cell) => cell.replace(/[\n|]+/g, " ")).join(" | ")} |`;
    case "table":
      return parts.toSpliced(1, 0, (parts[0] ?? "").replace(/[^|]+/g, "-")).join("\n");
    default:
      return parts.length > 0 ? parts.join("\n\n") : String(attrs.text ?? attrs.url ?? "");
  }
}
