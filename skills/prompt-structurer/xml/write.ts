import { comparable, oneLine } from "../../wording.js";
import { isInPhase, type Line, SECTIONS, sectionOf, TAGS, type Tag } from "../contract.js";
import { grouped } from "../grouped.js";

export const DEFAULT_ROOT = "prompt";
const INDENT = "  ";
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", '"': "&quot;" };
// biome-ignore lint/suspicious/noControlCharactersInRegex: XML has no way to hold these
const UNWRITABLE = /[\u0000-\u0008\u000B\u000C\u000E-\u001F\uFFFE\uFFFF\uD800-\uDFFF]/gu;
/** Legal in XML, but a parser or a terminal would act on them. */
const ACTIVE = /[\r\u007F-\u009F\u2028-\u202E\u2066-\u2069]/g;
const NEEDS_CDATA = /[<&]|\]\]>/;
const LAID_OUT = /\n\s{0,16}(?:[-*+•|>#\n]|\d{1,3}[.)]|```|~~~)|:\n/;
const MARKED = /^(?:[-*+•]|\d{1,3}[.)]) /;

const hex = (character: string): string => character.charCodeAt(0).toString(16).padStart(4, "0");
const reference = (character: string): string => ENTITIES[character] ?? `&#x${hex(character)};`;

/** The text as a parser gives it back: what XML cannot hold is spelt out. */
export function writable(text: string): string {
  return text.replace(UNWRITABLE, (character) => `\\u${hex(character)}`);
}

/** For the inside of a CDATA section, which is left for a moment where it cannot hold the text. */
export function inCdata(text: string): string {
  return writable(text)
    .replaceAll("]]>", "]]]]><![CDATA[>")
    .replace(ACTIVE, (character) => `]]>${reference(character)}<![CDATA[`);
}

/** An agent reads the XML as it stands, and would type `&amp;&amp;` into a shell. */
export function escapeText(text: string): string {
  return NEEDS_CDATA.test(text) ? `<![CDATA[${inCdata(text)}]]>` : writable(text).replace(ACTIVE, reference);
}

function nameAttribute(name = ""): string {
  return (
    name &&
    ` name="${writable(oneLine(name).replace(/:$/, "")).replace(/[&<"]/g, reference).replace(ACTIVE, reference)}"`
  );
}

/** The tags have their order. A `section` keeps its place between the lines that the author put around it. */
export function inContractOrder(lines: readonly Line[]): Line[] {
  const ranks = lines.map(({ tag }) => SECTIONS.indexOf(sectionOf(tag)));
  const own = SECTIONS.indexOf("section");
  const limits = [...ranks, own];
  for (let at = lines.length - 1; at >= 0; at--) limits[at] = Math.min(ranks[at] ?? own, limits[at + 1] ?? own);
  let reached = 0;
  const placed = lines.map((line, at) => {
    const rank = ranks[at] ?? own;
    const phase = isInPhase(line.tag) ? (line.phase ?? 1) : 0;
    if (rank === own) return { line, rank: Math.max(reached + 0.25, (limits[at] ?? own) - 0.5), phase };
    reached = Math.max(reached, rank);
    return { line, rank, phase };
  });
  return placed
    .sort((a, b) => a.rank - b.rank || a.phase - b.phase || TAGS.indexOf(a.line.tag) - TAGS.indexOf(b.line.tag))
    .map(({ line }) => line);
}

/** Rows of the output, to be indented. A line break inside one is the user's, and what follows it is left alone. */
export type Rows = string[];

function element(name: string, rows: Rows, attributes = ""): Rows {
  return [`<${name}${attributes}>`, ...rows.map((row) => INDENT + row), `</${name}>`];
}

/** The author's heading, unless the tag says the same. */
function headingOf({ tag, name = "" }: Line): string {
  return comparable(name).replace(/^your /, "") === tag.replaceAll("_", " ") ? "" : name;
}

/** A block is written from the margin, as it was typed, since its indentation may carry meaning. */
export function leaf(tag: Tag, lines: readonly Line[]): Rows {
  const opening = `<${tag}${nameAttribute(lines[0] && headingOf(lines[0]))}>`;
  const texts = lines.map((line, at) => (at > 0 && line.name ? `${line.name}:\n${line.text}` : line.text));
  const hasBlock = texts.some((text) => LAID_OUT.test(text));
  // A bullet after a list that is led in by "Never:" would read as one more of its items.
  const isList = !hasBlock && texts.length > 1 && !["task", "goal", "context", "section"].includes(tag);
  const rows = texts.map((text) => (isList && !MARKED.test(text) ? `- ${text}` : text));
  const whole = rows.join(isList ? "\n" : "\n\n");
  if (!whole.includes("\n")) return [`${opening}${escapeText(whole)}</${tag}>`];
  if (NEEDS_CDATA.test(whole)) return [`${opening}${escapeText(`\n${whole}\n`)}</${tag}>`];
  return isList
    ? [opening, ...rows.map((row) => INDENT + escapeText(row)), `</${tag}>`]
    : [`${opening}\n${escapeText(whole)}`, `</${tag}>`];
}

/** A heading's element ends with the heading's own text, as it would narrow whatever came after it. */
function leaves(lines: readonly Line[]): Rows {
  return [...grouped(lines, ({ tag }) => tag)].flatMap(([tag, own]) => {
    let closed = 0;
    const elements = grouped(own, (line) => (headingOf(line) ? closed++ : closed));
    return [...elements.values()].flatMap((some) => leaf(tag, some));
  });
}

export function phaseRows(lines: readonly Line[]): Rows {
  const name = lines.flatMap(({ tag, text }) => (tag === "phase" ? text : [])).join(" ");
  return element("phase", leaves(lines.filter(({ tag }) => tag !== "phase")), nameAttribute(name));
}

export function sectionRows(lines: readonly Line[]): Rows {
  const section = sectionOf(lines[0]?.tag ?? "section");
  if (section === "scope") return element(section, leaves(lines));
  if (section !== "phases") return leaves(lines);
  return element(section, [...grouped(lines, ({ phase }) => phase ?? 1).values()].flatMap(phaseRows));
}

export function writeContract(root: string, lines: readonly Line[]): string {
  let count = 0;
  const sections = grouped(inContractOrder(lines), ({ tag, name }) => {
    if (tag !== "section" || name) count++;
    return tag === "section" ? count : sectionOf(tag);
  });
  return element(root, [...sections.values()].flatMap(sectionRows)).join("\n");
}
