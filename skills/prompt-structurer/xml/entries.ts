import { type Clause, functionOfTag, TAGS } from "../contract.js";
import { decode, parseXml, type XmlElement } from "./read.js";

/** One rule, step or remark of an existing XML prompt: the least that a revision replaces or removes. */
export interface Entry {
  id: string;
  text: string;
  start: number;
  end: number;
  /** The "- " or "2. " before it. */
  bullet: string;
  /** It is one of several in a CDATA section. */
  isInCdata: boolean;
  /** From the root's child down to the element that holds it. */
  path: XmlElement[];
}

type Stretch = Pick<Entry, "start" | "end" | "bullet">;

const ONE_LINE_CDATA = /<!\[CDATA\[[^\n]{0,2000}?\]\]>/g;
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
    const runsOn = open?.bullet && !bullet && !/\n\s*\n/.test(raw.slice(open.end - offset, index));
    if (open && (isOne || (indent !== undefined && own !== indent) || runsOn)) open.end = end;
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
    const inner = /^<!\[CDATA\[(\r?\n.*)\]\]>$/s.exec(raw)?.[1];
    const isInCdata = inner !== undefined && !inner.includes("]]>");
    // A comment, or a CDATA section among other text, cannot be cut into lines.
    const stretches = isInCdata
      ? stretchesOf(inner, start + "<![CDATA[".length, isItem)
      : stretchesOf(raw, start, isItem || raw.replace(ONE_LINE_CDATA, "").includes("<"));
    const textOf = ({ start, end }: Stretch): string => (isInCdata ? String : decode)(xml.slice(start, end)).trim();
    const own = stretches
      .map((stretch) => ({ ...stretch, path, isInCdata, text: textOf(stretch) }))
      .filter(({ text }) => text);
    return child ? [...own, ...entriesIn(xml, child, [...path, child])] : own;
  });
}

export function entriesOf(xml: string, root: XmlElement): Entry[] {
  return entriesIn(xml, root, []).map((entry, at) => ({ ...entry, id: `e${at + 1}` }));
}

/** None, if the text is not well-formed. */
export function parseEntries(xml: string): Entry[] {
  const parsed = parseXml(xml);
  return "root" in parsed ? entriesOf(xml, parsed.root) : [];
}

export function sectionName({ path }: Entry): string {
  return path[0]?.name ?? "";
}

export function isIn({ path }: Entry, ...tags: string[]): boolean {
  return path.some(({ name }) => tags.includes(name));
}

export function entryAsClause({ id, text, path }: Entry): Clause {
  const own = path.map(({ name }) => functionOfTag(name)).findLast(Boolean) ?? "context";
  const [section, child] = path;
  const phase = section?.name === "phases" && child ? section.children.indexOf(child) + 1 : undefined;
  return { id, text, function: own, paragraph: 0, phase };
}
