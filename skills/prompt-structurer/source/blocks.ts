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
const DATA_TAG =
  /^\s*<((?:example|sample|document|data|input|template|email|code|log|transcript)\w{0,20})(?: [^<>]*)?>\s*$/i;
const HEADING = /^(#{1,6})[ \t]+(?=\S)/;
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

/** What closes the verbatim block that this line opens. */
function closerOf(line: string): string | undefined {
  const tag = DATA_TAG.exec(line)?.[1];
  return tag ? `</${tag}>` : FENCE.exec(line)?.[1];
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
export function blocksOf(text: string, pastes: readonly Span[]): Block[] {
  const blocks: Block[] = [];
  const pasted = pastes.filter((paste) => paste.text.includes("\n"));
  let paste = 0;
  let closer: string | undefined;
  let afterBlank = false;
  for (const line of linesOf(text)) {
    const open = blocks.at(-1);
    if (closer !== undefined && open) {
      if (line.text) open.end = line.end;
      if (line.text.trimStart().startsWith(closer)) closer = undefined;
      continue;
    }
    if (!line.text || RULER.test(line.text)) {
      afterBlank = true;
      continue;
    }
    while ((pasted[paste]?.end ?? Infinity) <= line.start) paste++;
    closer = closerOf(line.text);
    const isVerbatim = closer !== undefined || (pasted[paste]?.start ?? Infinity) <= line.start;
    const next: Block = isVerbatim ? { kind: "verbatim", start: line.start, end: line.end } : blockOf(line);
    if (open && continues(open, next, line.text, afterBlank)) open.end = line.end;
    else blocks.push(next);
    afterBlank = false;
  }
  return blocks;
}
