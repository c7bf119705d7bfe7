import MarkdownIt, { type StateBlock } from "markdown-it";

/** `text.slice(start, end)` is the block as it was written: whole lines, with their marks and no last line end. */
export interface Block {
  kind:
    | "front-matter"
    | "heading"
    | "paragraph"
    | "list"
    | "item"
    | "quote"
    | "code"
    | "html"
    | "table"
    | "row"
    | "rule";
  start: number;
  end: number;
  /** The words of a heading, paragraph or cell, with inline marks as written; the inside of any other leaf. */
  text: string;
  /** A list's items, an item's blocks, a table's rows (the header first), a row's cells as paragraphs. */
  children: Block[];
  /** Of a heading: 1 to 6. */
  level?: number;
  /** Of a list. */
  ordered?: boolean;
  /** Of an item with a task box, which its first paragraph's `text` leaves out. */
  checked?: boolean;
}

const KINDS: Record<string, Block["kind"]> = {
  heading_open: "heading",
  paragraph_open: "paragraph",
  bullet_list_open: "list",
  ordered_list_open: "list",
  list_item_open: "item",
  quote: "quote",
  fence: "code",
  code_block: "code",
  html_block: "html",
  table_open: "table",
  tr_open: "row",
  th_open: "paragraph",
  td_open: "paragraph",
  hr: "rule",
};
const FRONT_MATTER = /^---[ \t]*\r?\n(?=[^\n]*:|#[^\n]*\n[\w-]+:)(.*?)\r?\n(?:---|\.\.\.)[ \t]*(?=\r?\n|$)/s;
const MOST_LEVELS = 40;
const MOST_TOKENS = 500_000;
const TASK_BOX = /^\[([ xX])\](?:\s+|$)/;

// Only the layout is read. Link definitions stay paragraphs, so that no line is left out of every block.
const parser = new MarkdownIt({ html: true }).disable(["inline", "reference"]);
const paragraph = parser.block.ruler.getRules("").at(-1);

/** The parser's own rule looks ahead for lazy lines, which takes quadratic time. This one leaves a quote as a leaf. */
function quote(state: StateBlock, first: number, end: number, silent: boolean): boolean {
  const isQuoted = (line: number): boolean =>
    line < end &&
    (state.sCount[line] ?? 0) >= state.blkIndent &&
    state.src[(state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0)] === ">";
  if (silent || !isQuoted(first)) return isQuoted(first);
  for (state.line = first; isQuoted(state.line); ) state.line++;
  const token = state.push("quote", "", 0);
  token.map = [first, state.line];
  token.content = state.getLines(first, state.line, state.blkIndent, false).replace(/^[ \t]*> ?/gm, "");
  return true;
}

parser.block.ruler.at("blockquote", quote, { alt: ["paragraph", "reference", "blockquote", "list"] });
// Past its own limit on nesting the parser drops the rest of the text, and a wide table multiplies its cells.
parser.block.ruler.before("table", "plain", (state, first, end, silent) =>
  state.level > MOST_LEVELS || state.tokens.length > MOST_TOKENS ? !!paragraph?.(state, first, end, silent) : false,
);

/** Where each line starts, and where its text ends. */
function linesOf(text: string): { starts: number[]; ends: number[] } {
  const [starts, ends]: [number[], number[]] = [[0], []];
  for (const { index, 0: mark } of text.matchAll(/\r\n?|\n/g)) {
    ends.push(index);
    starts.push(index + mark.length);
  }
  ends.push(text.length);
  return { starts, ends };
}

function takeTaskBox(item: Block): void {
  const [first] = item.children;
  const box = first?.kind === "paragraph" ? TASK_BOX.exec(first.text) : null;
  if (!first || !box) return;
  item.checked = box[1] !== " ";
  first.text = first.text.slice(box[0].length);
}

/** The blocks of a Markdown text, with GitHub's tables, task lists and front matter. Loading the parser costs time. */
export function readMarkdown(text: string): Block[] {
  const { starts, ends } = linesOf(text);
  const root: Block = { kind: "quote", start: 0, end: text.length, text: "", children: [] };
  const [matter = "", inside = ""] = FRONT_MATTER.exec(text) ?? [];
  if (matter) root.children.push({ kind: "front-matter", start: 0, end: matter.length, text: inside, children: [] });
  const open = [root];
  for (const token of parser.parse(matter.replace(/[^\r\n]/g, "") + text.slice(matter.length), {})) {
    const parent = open.at(-1) ?? root;
    const kind = KINDS[token.type];
    if (token.nesting < 0) {
      if (open.pop()?.kind === "item") takeTaskBox(parent);
    } else if (token.type === "inline") {
      parent.text = token.content;
    } else if (!kind) {
      if (token.nesting > 0) open.push(parent);
    } else {
      const block: Block = { kind, start: parent.start, end: parent.end, text: token.content, children: [] };
      if (token.map) {
        block.start = starts[token.map[0]] ?? text.length;
        block.end = block.start + text.slice(block.start, ends[token.map[1] - 1]).trimEnd().length;
      }
      if (kind === "heading") block.level = Number(token.tag.slice(1));
      if (kind === "list") block.ordered = token.tag === "ol";
      parent.children.push(block);
      if (token.nesting > 0) open.push(block);
    }
  }
  return root.children;
}
