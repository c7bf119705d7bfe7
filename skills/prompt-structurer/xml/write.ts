import { oneLine } from "../../wording.js";
import { isInPhase, type Line, SECTIONS, sectionOf, TAGS, type Tag } from "../contract.js";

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

function escapeAttribute(text: string): string {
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

/** Rows of the output, to be indented. A line break inside one is the user's, and what follows it is left alone. */
export type Rows = string[];

/** A line's later rows hang under its first, so that its own list cannot pass for more lines. */
export function rowsOf(text: string, bullet = ""): Rows {
  const rows: Rows = [];
  let isFenced = false;
  // Any other text keeps its own layout, which may matter in an example or a log.
  if (!/\n[ \t]{0,16}(?:[-*+•]|\d{1,3}[.)]) /.test(text)) return [bullet + escapeText(text)];
  for (const row of escapeText(text).split("\n")) {
    const isFence = /^\s*(?:```|~~~)/.test(row);
    if (rows.length === 0) rows.push(bullet + row);
    else if (isFenced || isFence || !row.trim()) rows[rows.length - 1] += `\n${row}`;
    else rows.push(INDENT + row);
    if (isFence) isFenced = !isFenced;
  }
  return rows;
}

function element(name: string, rows: Rows, attributes = ""): Rows {
  return [`<${name}${attributes}>`, ...rows.map((row) => INDENT + row), `</${name}>`];
}

export function leaf(tag: Tag, lines: readonly Line[]): Rows {
  const [only, second] = lines;
  if (only && !second && !only.text.includes("\n")) return [`<${tag}>${escapeText(only.text)}</${tag}>`];
  const isList = second !== undefined && !["task", "goal", "context"].includes(tag);
  const rows = lines.flatMap(({ text }) => rowsOf(text, isList && !/^\d{1,3}[.)] /.test(text) ? "- " : ""));
  return element(tag, rows);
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
