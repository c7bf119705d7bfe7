import { TAGS } from "../contract.js";
import { decode, type XmlElement } from "./read.js";

/** One rule, step or remark of an existing XML prompt: the least that a revision replaces or removes. */
export interface Entry {
  id: string;
  text: string;
  start: number;
  end: number;
  /** The "- " or "2. " before it. */
  bullet: string;
  /** From the root's child down to the element that holds it. */
  path: XmlElement[];
}

type Stretch = Pick<Entry, "start" | "end" | "bullet">;

const BULLET = /^(?:[-*•]|\d{1,3}[.)]) +/;

/** Each bullet with the lines that continue it, or each line where there are no bullets. */
function stretchesOf(raw: string, offset: number, isOne: boolean): Stretch[] {
  const stretches: Stretch[] = [];
  let indent: number | undefined;
  for (const { 0: line, index } of raw.matchAll(/[^\r\n]+/g)) {
    const words = line.trim();
    if (!words) continue;
    const own = line.length - line.trimStart().length;
    const bullet = BULLET.exec(words)?.[0] ?? "";
    const open = stretches.at(-1);
    const end = offset + index + own + words.length;
    // Text that starts on the tag's own line has no indentation to go by.
    if (index > 0) indent ??= own;
    if (open && (isOne || (indent !== undefined && own !== indent) || (open.bullet && !bullet))) open.end = end;
    else stretches.push({ start: end - words.length + bullet.length, end, bullet });
  }
  return stretches;
}

function entriesIn(xml: string, element: XmlElement, path: XmlElement[]): Omit<Entry, "id">[] {
  const { children, innerStart, innerEnd, name } = element;
  const isItem = path.length > 1 && !TAGS.some((tag) => tag === name);
  return [innerStart, ...children.map(({ end }) => end)].flatMap((start, at) => {
    const child = children[at];
    const raw = xml.slice(start, child?.start ?? innerEnd);
    // A comment or a CDATA section cannot be cut into lines.
    const own = stretchesOf(raw, start, isItem || raw.includes("<"))
      .map((stretch) => ({ ...stretch, path, text: decode(xml.slice(stretch.start, stretch.end)).trim() }))
      .filter(({ text }) => text);
    return child ? [...own, ...entriesIn(xml, child, [...path, child])] : own;
  });
}

export function entriesOf(xml: string, root: XmlElement): Entry[] {
  return entriesIn(xml, root, []).map((entry, at) => ({ ...entry, id: `e${at + 1}` }));
}

export function sectionName({ path }: Entry): string {
  return path[0]?.name ?? "";
}

export function isIn({ path }: Entry, ...tags: string[]): boolean {
  return path.some(({ name }) => tags.includes(name));
}
