import type { Span } from "../../../scoring/reading/reading.js";

/** A piece of the text's layout. `start` and `end` leave out a heading's or an item's marks. */
export type Block = { start: number; end: number } & (
  | { kind: "heading"; level: number }
  | { kind: "item"; indent: number; number: string | undefined }
  /** Code, a log, a table, a quotation or an example: never cut, and never read as an order. */
  | { kind: "verbatim" }
  | { kind: "paragraph" }
);

const FENCE = /^\s*(`{3,}|~{3,})[^`]*$/;
const LONE_TAG = /^\s*<(\/?)([A-Za-z][\w-]{0,40})(?: [^<>]*)?>$/;
const HEADING = /^ {0,8}(#{1,6})[ \t]+(?=\S)/;
const BOLD_LINE = /^\*\*[^*]{1,80}\*\*:?$/;
const ITEM = /^([ \t]*)(?:[-*+•–]|(\d{1,3}[.)]))[ \t]+(?=\S)/;
const RULER = /^\s*(?:-{3,}|={3,}|\*{3,}|_{3,})$/;
const LONGEST_HEADING = 100;
/** Deeper than any Markdown heading. */
export const LABEL_LEVEL = 7;

function linesOf(text: string): Span[] {
  let start = 0;
  return text.split("\n").map((whole) => {
    const line = { text: whole.trimEnd(), start, end: start + whole.trimEnd().length };
    start += whole.length + 1;
    return line;
  });
}

/** The tags that stand on lines of their own, and are closed so too. */
function pairedTags(lines: Span[]): Set<string> {
  const tags = lines.flatMap(({ text }) => LONE_TAG.exec(text)?.slice(1).join("") ?? []);
  const all = new Set(tags);
  return new Set(tags.filter((tag) => all.has(`/${tag}`)));
}

function blockOf({ text, start, end }: Span): Block {
  const heading = text.length <= LONGEST_HEADING ? HEADING.exec(text) : null;
  if (heading) return { kind: "heading", level: heading[1]?.length ?? 1, start: start + heading[0].length, end };
  if (BOLD_LINE.test(text) && !/[.!]\*\*$/.test(text))
    return { kind: "heading", level: LABEL_LEVEL, start: start + 2, end: start + text.lastIndexOf("**") };
  const item = ITEM.exec(text);
  if (item) return { kind: "item", indent: item[1]?.length ?? 0, number: item[2], start: start + item[0].length, end };
  return { kind: /^\s*[>|]/.test(text) ? "verbatim" : "paragraph", start, end };
}

function continues(open: Block, next: Block, line: string, afterBlank: boolean): boolean {
  const indent = line.length - line.trimStart().length;
  if (open.kind === "item") {
    if (next.kind === "item") return indent > open.indent + 1 || (indent > open.indent && line.startsWith("\t"));
    return indent > open.indent || (!afterBlank && next.kind === "paragraph" && /^\p{Ll}/u.test(line));
  }
  return !afterBlank && open.kind === next.kind && open.kind !== "heading";
}

/** Cuts a text into headings, paragraphs, list items with all that is nested in them, and verbatim blocks. */
export function blocksOf(text: string, pastes: readonly Span[], isLayout: (tag: string) => boolean): Block[] {
  const blocks: Block[] = [];
  const lines = linesOf(text);
  const paired = pairedTags(lines);
  const pasted = pastes.filter((paste) => paste.text.includes("\n"));
  let paste = 0;
  let closer: string | undefined;
  let afterBlank = false;
  for (const line of lines) {
    const { start, end } = line;
    const open = blocks.at(-1);
    if (closer !== undefined && open) {
      if (line.text) open.end = end;
      if (line.text.trimStart().startsWith(closer)) [closer, afterBlank] = [undefined, true];
      continue;
    }
    if (!line.text || RULER.test(line.text)) {
      afterBlank = true;
      continue;
    }
    while ((pasted[paste]?.end ?? Infinity) <= start) paste++;
    const [, slash, tag = ""] = LONE_TAG.exec(line.text) ?? [];
    const isHeading = paired.has(tag) && isLayout(tag);
    closer = paired.has(tag) && !slash && !isHeading ? `</${tag}>` : FENCE.exec(line.text)?.[1];
    const isVerbatim = closer !== undefined || (pasted[paste]?.start ?? Infinity) <= start;
    const plain: Block = isVerbatim ? { kind: "verbatim", start, end } : blockOf(line);
    const next: Block = isHeading ? { kind: "heading", level: 1, start, end } : plain;
    if (open && continues(open, next, line.text, afterBlank)) open.end = end;
    else blocks.push(next);
    afterBlank = false;
  }
  return blocks;
}
