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
  return `${marks}${pad}${text.replace(/[\r\n]+/g, " ")}${pad}${marks}`;
}

/** One line of somebody else's text: it keeps its code spans, and can open no tag, link, emphasis or mention. */
export function inline(text: string): string {
  const parts = text.replace(/\s+/g, " ").trim().split("`");
  const keepsSpans = parts.length % 2 === 1 && !text.includes("``");
  const escaped = (plain: string): string => plain.replace(/[\\<[*~]|^#|&(?=#?\w{1,10};)|(?<![\p{L}\p{N}])_/gu, "\\$&");
  return parts
    .map((part, index) => (keepsSpans && index % 2 === 1 ? part : escaped(part)))
    .join(keepsSpans ? "`" : "\\`");
}

export function tableRow(cells: string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

/** Markdown of somebody else's, kept inside a quotation so that it cannot pass for a part of the report. */
export function blockQuote(text: string): string {
  const isFenced = (line: string): boolean => /^ {0,3}(?:```|~~~)/.test(line);
  let inCode = false;
  const lines = text.split(/\r\n?|\n/).map((line) => {
    if (isFenced(line)) inCode = !inCode;
    const safe = line
      .split("`")
      .map((part, index, all) => (index % 2 === 1 && index < all.length - 1 ? part : part.replaceAll("<", "\\<")));
    return `> ${inCode ? line : safe.join("`")}`.trimEnd();
  });
  return lines.join("\n");
}
