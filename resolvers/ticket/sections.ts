import { type Block, readMarkdown } from "../markdown.js";
import { isLabel, type Topic, topicOf } from "./headings.js";

/** The blocks under one heading or label. */
export interface Section {
  heading: string;
  /** Its own, or that of the heading that it stands under. */
  topic: Topic | undefined;
  blocks: Block[];
}

/** Deeper than any Markdown heading. */
const LABEL = 7;
const INLINE_LABEL = /^([*_]{0,2}[^:\n*_]{2,40}(?::[*_]{0,2}|[*_]{1,2}:)) +(\S.*)$/;

/** What people type for a list or a heading, and what a web page gives, in the marks that the parser knows. */
function marked(text: string): string {
  const plain = /<(?:li|summary|h[1-6])[ >]/.test(text)
    ? text
        .replace(/(?<!`)<(?:summary|h[1-6])(?: [^<>]{0,200})?>/g, "\n\n### ")
        .replace(/(?<!`)<li(?: [^<>]{0,200})?>\s{0,40}(?:<p>)?/g, "\n- ")
        .replace(/(?<!`)<\/?(?:summary|details|h[1-6]|[uo]l|p|div)(?: [^<>]{0,200})?>/g, "\n\n")
        .replace(/(?<!`)<\/?(?:li|b|strong)>/g, "")
    : text;
  const lines = plain.split("\n").map((whole) => {
    const line = whole.trimEnd().replace(/^( {0,12})(?:[•◦▪–] |(?=\\?\[[ xX]?\\?\] )|[☐☑✅] (?!\W*accept))/i, "$1- ");
    if (isLabel(line)) return `\n${line}\n`;
    const [, label = "", rest] = INLINE_LABEL.exec(line) ?? [];
    const opens = isLabel(label) && !/^\W*(?:scenario|ac\W*\d)/i.test(label) && topicOf(label);
    return opens
      ? `\n${label}\n\n${rest}`
      : line.replace(/^( *[-*] )\\?\[([ xX]?)\\?\] /, (_, mark, tick) => `${mark}[${tick || " "}] `);
  });
  return lines.join("\n");
}

export function hasBoxes({ kind, children }: Block): boolean {
  return kind === "list" && children.some(({ checked }) => checked !== undefined);
}

/** An item such as "- **Acceptance criteria:**" heads the list that is nested in it, and a quote hides nothing. */
function unwrapped(block: Block): Block[] {
  if (block.kind === "quote") return readMarkdown(block.text).filter(({ kind }) => kind === "list");
  const heads = ({ children: [first, next] }: Block): boolean =>
    next?.kind === "list" && isLabel(first?.text ?? "") && topicOf(first?.text ?? "") === "criteria";
  if (block.kind !== "list" || !block.children.some(heads)) return [block];
  const end: Block = { ...block, kind: "rule", children: [] };
  return block.children.flatMap((item) => (heads(item) ? [...item.children, end] : [{ ...block, children: [item] }]));
}

/** Cuts a ticket's body at its headings. A sub-heading stays within the topic above it, unless it names another. */
export function sectionsOf(body: string): Section[] {
  const blocks = readMarkdown(marked(body)).flatMap(unwrapped);
  const sections: Section[] = [{ heading: "", topic: "tasks", blocks: [] }];
  let above: { level: number; topic: Topic | undefined; isGrouped?: boolean }[] = [];
  for (const [at, block] of blocks.entries()) {
    const last = sections.at(-1) as Section;
    const level = block.level ?? (block.kind === "paragraph" && isLabel(block.text) ? LABEL : undefined);
    if (level === undefined) {
      // What follows a rule is a footer, until the next heading.
      if (block.kind === "rule" && last.blocks.length > 0) sections.push({ heading: "", topic: undefined, blocks: [] });
      else last.blocks.push(block);
      continue;
    }
    const own = topicOf(block.text);
    const open = above.at(-1);
    // Labels have no levels: one groups the criteria if it follows their label at once, or if their boxes go on.
    if (level === LABEL && open?.level === LABEL && open.topic === "criteria" && !own) {
      open.isGrouped ||= last.blocks.length === 0;
      const goesOn = last.blocks.some(hasBoxes) && hasBoxes(blocks[at + 1] ?? block);
      if (open.isGrouped || goesOn) {
        sections.push({ heading: block.text, topic: "criteria", blocks: [] });
        continue;
      }
    }
    above = above.filter((each) => each.level < level);
    const outer = above.at(-1)?.topic;
    const topic = own === "aside" || own === "criteria" || outer !== "criteria" ? (own ?? outer) : outer;
    above.push({ level, topic });
    sections.push({ heading: block.text, topic, blocks: [] });
  }
  return sections;
}
