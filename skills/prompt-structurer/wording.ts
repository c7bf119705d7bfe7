import { oneLine } from "../wording.js";

const END_MARKS = " \t\n.!;:,。！；，";

export function withoutEndMark(text: string): string {
  let end = text.length;
  while (end > 0 && END_MARKS.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** Equal for two texts that say the same word for word. */
export function comparable(text: string): string {
  return withoutEndMark(oneLine(text)).toLowerCase();
}

/** A text on one line, with the items of its list set apart by semicolons. */
export function flattened(text: string): string {
  const marked = oneLine(text.replace(/\n[ \t]{0,16}[-*•] /g, "\0"));
  // The first item follows its lead-in: after "Don't" and a semicolon, it would read as an order.
  const firstMark = /^[-*•] /.test(marked) ? ";" : ":";
  let items = 0;
  return marked.replace(/([.:;,]?) ?\0/g, (_, mark) => `${(items++ === 0 ? mark || firstMark : mark) || ";"} `);
}

/** The user's words in quotation marks, cut at a word when they are long. */
export function quoted(text: string, limit = 140): string {
  const words = withoutEndMark(flattened(text.slice(0, 4 * limit)));
  if (words.length <= limit) return `“${words}”`;
  const space = words.lastIndexOf(" ", limit);
  return `“${words.slice(0, space > 0 ? space : limit).replace(/[\ud800-\udbff]$/, "")} …”`;
}

export function hasWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

export function wordCount(text: string): number {
  return oneLine(text).split(" ").length;
}

const LITERAL = /```[^`]*```|`[^`\n]{1,300}`|"[^"\n]{1,300}"|“[^“”\n]{1,300}”|„[^„“\n]{1,300}“|«[^«»\n]{1,300}»/g;

/** The text at the same length, with quotations and code blanked out: "never" in a label forbids nothing. */
export function masked(text: string): string {
  if (!/[`"“„«’*\n\t\u00a0]/.test(text)) return text;
  return text
    .replace(LITERAL, (literal) => "_".repeat(literal.length))
    .replaceAll("’", "'")
    .replace(/[*\n\t\u00a0]/g, " ");
}
