import { oneLine } from "../../../skills/wording.js";
import { paragraphs } from "../submissions.js";

/** A forge would notify `@team`, and link or close `#12`. In a code span it does neither. */
const REFERENCE =
  /(?<![\w`])@[\w-]+(?:\/[\w.-]*\w)?|(?:(?<![\w.-])[\w.-]{1,100}\/[\w.-]{1,100})?#\d+\b|\bGH-\d+\b|https?:\/\/[^\s`<>]{1,300}\/(?:issues|pull|merge_requests)\/\d+/gi;

/** Escapes what lies outside code spans, and puts references into them. */
function defused(line: string, escaped: (plain: string) => string): string {
  const parts = line.split("`");
  const keepsSpans = parts.length % 2 === 1 && !line.includes("``");
  const plain = (text: string): string => {
    const references = text.match(REFERENCE) ?? [];
    // Two spans that touch would read as one run of backticks.
    const span = (reference?: string): string => (reference ? `\u200b\`${reference}\`\u200b` : "");
    const joined = text.split(REFERENCE).map((between, index) => escaped(between) + span(references[index]));
    return joined.join("");
  };
  return parts
    .map((part, index) => (keepsSpans && index % 2 === 1 ? part : plain(part)))
    .join(keepsSpans ? "`" : "\\`")
    .replace(/(?<!`\u200b?)\u200b(?=`)|(?<=`)\u200b(?!\u200b?`)/g, "");
}

export function bullets(lines: string[]): string {
  return lines.map((line) => `- ${line}`).join("\n");
}

export function section(title: string, ...parts: (string | false | null | undefined)[]): string | undefined {
  return parts.some(Boolean) ? paragraphs(`### ${title}`, ...parts) : undefined;
}

function longestRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

export function codeBlock(text: string): string {
  const fence = "`".repeat(Math.max(3, longestRun(text) + 1));
  return `${fence}text\n${text}\n${fence}`;
}

export function codeSpan(text: string): string {
  const marks = "`".repeat(longestRun(text) + 1);
  const pad = marks.length > 1 ? " " : "";
  return `${marks}${pad}${text.replace(/[\r\n]+/g, " ⏎ ")}${pad}${marks}`;
}

/** One line of somebody else's text: it keeps its code spans, and can open no tag, link, emphasis or mention. */
export function inline(text: string): string {
  return defused(oneLine(text), (plain) => plain.replace(/[\\<[*~]|^#|&(?=#?\w{1,10};)|(?<![\p{L}\p{N}])_/gu, "\\$&"));
}

export function tableRow(cells: string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

/** Markdown of somebody else's, kept inside a quotation so that it cannot pass for a part of the report. */
export function blockQuote(text: string): string {
  let fence = "";
  const lines = text.split(/\r\n?|\n/).map((line) => {
    // Only a fence at the margin is sure to open code, whatever stands round it.
    const [, mark = "", rest = ""] = /^(`{3,}|~{3,})([^`]*)$/.exec(fence ? line.replace(/^ {1,3}/, "") : line) ?? [];
    const isCode = Boolean(fence || mark);
    if (!fence) fence = mark;
    else if (mark.startsWith(fence) && !rest.trim()) fence = "";
    return `> ${isCode ? line : defused(line, (plain) => plain.replace(/[\\<]|&(?=#?\w{1,10};)/g, "\\$&"))}`.trimEnd();
  });
  return lines.join("\n");
}
