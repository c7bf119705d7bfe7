import { type Block, readMarkdown } from "../../../resolvers/markdown.js";
import type { Clause as ReadClause, Reading } from "../../../scoring/reading/reading.js";
import type { Clause } from "../contract.js";
import type { Cues } from "./cues.js";

/** A clause before it has its id. */
export type Piece = Omit<Clause, "id">;

export interface Layout {
  text: string;
  reading: Reading;
  cues: Cues;
  terms: readonly string[];
}

const BOLD_LINE = /^\*\*([^*\n]{0,80}[^*\n.!])\*\*:?[ \t]*(?=\n|$)/;
/** Deeper than any Markdown heading. */
const BOLD_LEVEL = 7;

/** In a text with no other headings, a line in bold is one. */
function withBoldHeading(block: Block, text: string): Block[] {
  const [line, name] = (block.kind === "paragraph" && BOLD_LINE.exec(text.slice(block.start, block.end))) || [];
  if (!line || !name) return [block];
  const end = block.start + line.length;
  const heading: Block = { ...block, kind: "heading", level: BOLD_LEVEL, text: name, end };
  return end < block.end ? [heading, { ...block, start: end + 1 }] : [heading];
}

/** The text's blocks. What the author has put between a pair of tags, such as an example, is one. */
export function blocksOf(text: string): Block[] {
  const closers = new Set(text.match(/<\/[\w-]{1,40}>/g));
  const blocks: Block[] = [];
  let awaited: string | undefined;
  for (const block of readMarkdown(text)) {
    const source = text.slice(block.start, block.end);
    const open = blocks.at(-1);
    if (awaited && open) open.end = block.end;
    else {
      const closer = `</${/^ *<([\w-]{1,40})[ >]/.exec(source)?.[1]}>`;
      awaited = closers.has(closer) ? closer : undefined;
      blocks.push(awaited ? { ...block, kind: "html" } : block);
    }
    if (awaited && source.includes(awaited)) awaited = undefined;
  }
  const hasHeadings = blocks.some(({ kind }) => kind === "heading");
  return hasHeadings ? blocks : blocks.flatMap((block) => withBoldHeading(block, text));
}

/** Those of a sorted list of spans that reach into a stretch of the text. */
export function overlapping<Item extends Pick<ReadClause, "start" | "end">>(
  spans: readonly Item[],
  { start, end }: Pick<Block, "start" | "end">,
): Item[] {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.end ?? 0) <= start) low = middle + 1;
    else high = middle;
  }
  while ((spans[high]?.start ?? Infinity) < end) high++;
  return spans.slice(low, high);
}
