import { isInPhase, type Line, SECTIONS, sectionOf, TAGS, type Tag } from "../contract.js";
import { grouped } from "../grouped.js";
import type { Edit } from "../job.js";
import { type Entry, entriesOf } from "../xml/entries.js";
import { parseXml, type XmlElement } from "../xml/read.js";
import { escapeText, inCdata, inContractOrder, leaf, phaseRows, type Rows, sectionRows } from "../xml/write.js";

interface Cut {
  start: number;
  end: number;
  text: string;
}

/** The entries of one removed element each ask for the same cut, which is made once. */
function applied(xml: string, cuts: Cut[]): string {
  let at = 0;
  let result = "";
  for (const { start, end, text } of cuts.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (start < at) continue;
    result += xml.slice(at, start) + text;
    at = end;
  }
  return result + xml.slice(at);
}

function afterLastWord(xml: string, position: number): number {
  let at = position;
  while (at > 0 && " \t\r\n".includes(xml.charAt(at - 1))) at--;
  return at;
}

/** The line break and indentation before a position, or nothing where it shares its line. */
function breakBefore(xml: string, position: number): string {
  const space = xml.slice(afterLastWord(xml, position), position);
  const at = space.lastIndexOf("\n");
  return at < 0 ? "" : space.slice(space[at - 1] === "\r" ? at - 1 : at);
}

/** Removing the last entry of an element removes the element, so that no tag is left empty. */
function withEdits(xml: string, root: XmlElement, edits: readonly Edit[]): string {
  const texts = new Map(edits.map(({ entry, text }) => [entry, text]));
  const entries = entriesOf(xml, root);
  const kept = new Set(entries.filter(({ id }) => texts.get(id) !== "").flatMap(({ path }) => path));
  const cuts = entries.flatMap(({ id, start, end, bullet, path, isInCdata }): Cut[] => {
    const text = texts.get(id);
    if (text === undefined) return [];
    if (text) return [{ start, end, text: (isInCdata ? inCdata : escapeText)(text) }];
    const gone = path.find((element) => !kept.has(element)) ?? { start: start - bullet.length, end };
    return [{ start: afterLastWord(xml, gone.start), end: gone.end, text: "" }];
  });
  return applied(xml, cuts);
}

function insertion(at: number, text: string): Cut {
  return { start: at, end: at, text };
}

/** A new child, in its place by `order`. */
function newChild(xml: string, parent: XmlElement, name: string, order: readonly string[], rows: Rows): Cut {
  const { children, innerEnd } = parent;
  const later = children.find((child) => order.indexOf(child.name) > order.indexOf(name));
  const lineBreak = breakBefore(xml, (later ?? children.at(-1))?.start ?? innerEnd) || "\n";
  return insertion(afterLastWord(xml, later?.start ?? innerEnd), rows.map((row) => lineBreak + row).join(""));
}

/** More lines for a tag, in the style of its last one: a child element, a bullet, a number or a bare line. */
function moreLines(xml: string, holder: XmlElement, lines: Line[], last: Entry | undefined): Cut {
  const items = lines.flatMap(({ text }) => (/^- .*(?:\n- .*)*$/.test(text) ? text.slice(2).split("\n- ") : text));
  const texts = items.map(last?.isInCdata ? inCdata : escapeText);
  const item = holder.text.trim() ? undefined : holder.children.at(-1);
  if (item)
    return insertion(
      item.end,
      texts.map((text) => `${breakBefore(xml, item.start)}<${item.name}>${text}</${item.name}>`).join(""),
    );
  const inner = xml.slice(holder.innerStart, holder.innerEnd);
  if (!last || !inner.includes("\n")) {
    const outer = breakBefore(xml, holder.start) || "\n";
    const rows = [inner.trim(), ...texts].filter(Boolean).map((text) => `${outer}  - ${text.replace(/^- /, "")}`);
    const opening = xml.slice(holder.start, holder.innerStart).replace(/\/>$/, ">");
    return { start: holder.start, end: holder.end, text: `${opening}${rows.join("")}${outer}</${holder.name}>` };
  }
  const lineBreak = breakBefore(xml, last.start - last.bullet.length) || "\n";
  const bullet = (at: number): string => last.bullet.replace(/\d+/, (number) => String(Number(number) + at + 1));
  return insertion(
    last.isInCdata ? last.end : afterLastWord(xml, holder.innerEnd),
    texts.map((text, at) => lineBreak + bullet(at) + text).join(""),
  );
}

function additions(xml: string, root: XmlElement, lines: Line[]): Cut[] {
  const lastEntries = new Map(entriesOf(xml, root).map((entry) => [entry.path.at(-1), entry]));
  const named = (parent: XmlElement, name: string): XmlElement[] =>
    parent.children.filter((child) => child.name === name);
  const into = (parent: XmlElement, tag: Tag, own: Line[]): Cut => {
    const holder = named(parent, tag).at(-1);
    return holder
      ? moreLines(xml, holder, own, lastEntries.get(holder))
      : newChild(xml, parent, tag, TAGS, leaf(tag, own));
  };
  const intoEach = (parent: XmlElement, own: Line[]): Cut[] =>
    [...grouped(own, ({ tag }) => tag)].map(([tag, same]) => into(parent, tag, same));

  return [...grouped(inContractOrder(lines), ({ tag }) => sectionOf(tag))].flatMap(([name, own]) => {
    const section = named(root, name).at(-1);
    if (!section) return [newChild(xml, root, name, SECTIONS, sectionRows(own))];
    if (!own.some(({ tag }) => isInPhase(tag))) return intoEach(name === "scope" ? section : root, own);
    const phases = named(section, "phase");
    return [...grouped(own, ({ phase }) => phase ?? 1)].flatMap(([number, same]) => {
      const phase = phases[number - 1];
      return phase ? intoEach(phase, same) : [newChild(xml, section, "phase", [], phaseRows(same))];
    });
  });
}

/** The XML with these entries replaced or removed and these lines added. Every other byte stays. */
export function splice(xml: string, edits: readonly Edit[], lines: Line[]): string {
  const before = parseXml(xml);
  const edited = "root" in before ? withEdits(xml, before.root, edits) : xml;
  const after = parseXml(edited);
  return "root" in after ? applied(edited, additions(edited, after.root, lines)) : edited;
}
