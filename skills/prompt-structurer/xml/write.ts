import { isInPhase, type Line, SECTIONS, sectionOf, TAGS, type Tag } from "../contract.js";
import { oneLine } from "../wording.js";

export const DEFAULT_ROOT = "prompt";
const INDENT = "  ";
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
// biome-ignore lint/suspicious/noControlCharactersInRegex: XML has no way to hold these
const UNWRITABLE = /[\u0000-\u0008\u000B\u000C\u000E-\u001F\uFFFE\uFFFF\uD800-\uDFFF]/gu;
/** Legal in XML, but a parser or a terminal would act on them. */
const ACTIVE = /[&<>\r\u007F-\u009F\u2028-\u202E\u2066-\u2069]/g;

const hex = (character: string): string => character.charCodeAt(0).toString(16).padStart(4, "0");

/** The text as a parser gives it back: what XML cannot hold is spelt out. */
export function writable(text: string): string {
  return text.replace(UNWRITABLE, (character) => `\\u${hex(character)}`);
}

export function escapeText(text: string): string {
  return writable(text).replace(ACTIVE, (character) => ENTITIES[character] ?? `&#x${hex(character)};`);
}

export function escapeAttribute(text: string): string {
  return escapeText(text).replaceAll('"', "&quot;");
}

export function inContractOrder(lines: readonly Line[]): Line[] {
  const section = ({ tag }: Line): number => SECTIONS.indexOf(sectionOf(tag));
  const phase = (line: Line): number => (isInPhase(line.tag) ? (line.phase ?? 1) : 0);
  return lines.toSorted(
    (a, b) => section(a) - section(b) || phase(a) - phase(b) || TAGS.indexOf(a.tag) - TAGS.indexOf(b.tag),
  );
}

export function grouped<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return groups;
}

/** A row of the output. The line breaks inside one are the user's, and what follows them is never indented. */
export type Rows = string[];

function element(name: string, rows: Rows, attributes = ""): Rows {
  return [`<${name}${attributes}>`, ...rows.map((row) => INDENT + row), `</${name}>`];
}

export function leaf(tag: Tag, lines: readonly Line[]): Rows {
  const texts = lines.map(({ text }) => escapeText(text));
  if (texts.length === 1 && !texts[0]?.includes("\n")) return [`<${tag}>${texts[0]}</${tag}>`];
  const isList = texts.length > 1 && !["task", "goal", "context"].includes(tag);
  return element(
    tag,
    texts.map((text) => (isList && !/^\d{1,3}[.)] /.test(text) ? `- ${text}` : text)),
  );
}

function leaves(lines: readonly Line[]): Rows {
  return [...grouped(lines, ({ tag }) => tag)].flatMap(([tag, own]) => leaf(tag, own));
}

export function phaseRows(lines: readonly Line[]): Rows {
  const name = lines.flatMap(({ tag, text }) => (tag === "phase" ? [oneLine(text)] : [])).join(" ");
  const body = leaves(lines.filter(({ tag }) => tag !== "phase"));
  return element("phase", body, name && ` name="${escapeAttribute(name)}"`);
}

export function sectionRows(section: string, lines: readonly Line[]): Rows {
  if (section === "scope") return element(section, leaves(lines));
  if (section !== "phases") return leaves(lines);
  return element(section, [...grouped(lines, ({ phase }) => phase ?? 1).values()].flatMap(phaseRows));
}

export function writeContract(root: string, lines: readonly Line[]): string {
  const sections = grouped(inContractOrder(lines), ({ tag }) => sectionOf(tag));
  return element(
    root,
    [...sections].flatMap(([section, own]) => sectionRows(section, own)),
  ).join("\n");
}
