import type { Block } from "../markdown.js";
import type { Topic } from "./headings.js";
import { hasBoxes, type Section, sectionsOf } from "./sections.js";

/** A template's boxes are about the reporter, not the work. */
export const REPORTER: RegExp =
  /^(?:I(?:['’]ve|['’]m| have| am| agree| confirm| read| understand| would| will| can reproduce| \w+ed)\b|My (?:code|changes?|pr)\b|This (?:issue|is not|pr)\b|(?:Have|Did|Are) you\b|(?:Check|Search|Read|Follow)(?:ed)? .{0,60}(?:issues?|docs|documentation|guidelines|duplicate))|code of conduct/i;
const NUMBERED = /^\[?(?:N?FR|SC|AC|REQ)[- ]?\d/;
const SCENARIO = /^given\b.*\bthen\b/i;
const OBLIGES = /\b(?:must|shall|should)\b|^(?:given|when|scenario)\b/i;
/** An empty field, a struck item, or a planner's note. */
const NONE = /^(?:_No response_|~~.*~~|(?:effort|estimate|size|priority|(?:story )?points|owner|assignee): .{0,60})$/i;

/** One line, without comments or bold marks. Code stays as it is. */
function plain(text: string): string {
  return text
    .replace(/(`[^`\n]{1,400}`)|\*\*([^*\s][^*]{0,400})\*\*|<!--[^<>]{0,400}-->/g, "$1$2")
    .replace(/[\s\0]+/g, " ")
    .trim();
}

/** Nested boxes are criteria of their own. Other nested items only spell out the one above them. */
function itemTexts({ children, checked }: Block): string[] {
  const own = plain(children.flatMap(({ kind, text }) => (kind === "list" || kind === "html" ? [] : text)).join(" "));
  const lists = children.filter(({ kind }) => kind === "list" || kind === "table");
  const nested = lists.flatMap(blockTexts);
  if (nested.length === 0 || !own) return own ? [own] : nested;
  const lead = /[:.]$/.test(own) ? own : `${own}:`;
  if (!lists.some(hasBoxes)) return [`${lead} ${nested.join("; ")}`];
  return checked === undefined || own.endsWith(":") ? nested.map((text) => `${lead} ${text}`) : [own, ...nested];
}

/** A line that starts in lower case is a wrapped one. */
function lineTexts(text: string): string[] {
  return text.split(/\n(?! *\p{Ll})/u).map(plain);
}

function blockTexts(block: Block): string[] {
  const { kind, text, children } = block;
  if (kind === "list") return children.flatMap(itemTexts);
  if (kind === "table") return children.slice(1).map((row) => plain(row.children.map((cell) => cell.text).join(" | ")));
  if (kind === "paragraph") return lineTexts(text);
  const isGherkin = kind === "code" && /^[ \t]*Then /im.test(text);
  return isGherkin ? lineTexts(text.slice(Math.max(text.search(/^[ \t]*(?:Scenario|Given|When)/im), 0))) : [];
}

/** Given, When and Then are one criterion, on however many lines or items they stand. */
function withScenariosJoined(texts: string[]): string[] {
  const joined: string[][] = [];
  for (const text of texts) {
    const open = joined.at(-1) ?? [];
    const isScenario = /^(?:scenario|given|when)\b/i.test(open[0] ?? "") && open.length < 40;
    const isSetUp = open.every((line) => /^(?:scenario|given|and)\b/i.test(line) && !/\bthen\b/i.test(line));
    const goesOn = /^(?:then|and|but|examples)\b|^\|/i.test(text) || (isSetUp && /^(?:given|when)\b/i.test(text));
    if (isScenario && goesOn) open.push(text);
    else joined.push([text]);
  }
  return joined.map((lines) => lines.join(" "));
}

/** Beside a list, a paragraph counts only if it obliges. Otherwise it leads into the list, or is a note. */
function sectionTexts({ blocks, heading }: Section): string[] {
  const hasList = blocks.some(({ kind }) => kind === "list" || kind === "table");
  const counts = (text: string): boolean =>
    !text.endsWith(":") && (!hasList || OBLIGES.test(text) || NUMBERED.test(text));
  const texts = blocks.flatMap((block) =>
    block.kind === "paragraph" ? withScenariosJoined(blockTexts(block)).filter(counts) : blockTexts(block),
  );
  // "### AC-2: An empty cart costs nothing" may be all that is said of it.
  const whole = texts.length === 0 && NUMBERED.test(plain(heading)) ? [plain(heading)] : withScenariosJoined(texts);
  return whole.filter((text) => /[\p{L}\d?]/u.test(text) && !NONE.test(text));
}

/** The items of a list, each with its wrapped lines. Text with no list has one item to a line. */
export function listItems(text: string): string[] {
  const sections = sectionsOf(text);
  const hasList = sections.some(({ blocks }) => blocks.some(({ kind }) => kind === "list" || kind === "table"));
  return hasList ? sections.flatMap(sectionTexts) : withScenariosJoined(text.split("\n").map(plain).filter(Boolean));
}

interface Found {
  criteria: string[];
  /** The headings of the task lists and requirements that were not taken for criteria. */
  passedOver: string[];
  /** What it says in prose under a heading such as "Expected behaviour". */
  expected: string[];
}

/**
 * What is headed or numbered as criteria; else the listed requirements; else a task list that is not all ticked.
 * `hasField` says that the tracker gave criteria in a field of their own, so only the first kind is looked for.
 */
export function criteriaIn(body: string, hasField: boolean): Found {
  const sections = sectionsOf(body).filter(({ topic }) => topic !== "aside");
  const listed = (section: Section, takes: (block: Block) => boolean): string[] =>
    sectionTexts({ ...section, heading: "", blocks: section.blocks.filter(takes) }).filter(
      (text) => !REPORTER.test(text),
    );
  const boxes = (section: Section): string[] =>
    listed(section, ({ children }) => children.some(({ checked }) => checked === false));
  const under = (topic: Topic, texts: (section: Section) => string[]) => (section: Section) =>
    section.topic === topic ? texts(section) : [];
  const ways = [
    (section: Section) =>
      sectionTexts(section).filter(
        (text) => section.topic === "criteria" || NUMBERED.test(text) || SCENARIO.test(text),
      ),
    under("requirements", (section) => listed(section, ({ kind }) => kind === "list")),
    under("tasks", boxes),
  ];
  let taken: string[][] = [];
  for (const way of ways.slice(0, hasField ? 1 : undefined))
    if (taken.every((texts) => texts.length === 0)) taken = sections.map(way);
  const criteria = [...new Set(taken.flat())];
  const isLeft = (section: Section, at: number): boolean =>
    taken[at]?.length === 0 && (boxes(section).length > 0 || /requirements\W*$/i.test(section.heading));
  const left =
    criteria.length > 0 || hasField ? sections.filter((each, at) => each.blocks.length > 0 && isLeft(each, at)) : [];
  const expected = sections
    .flatMap(({ topic, blocks: [first] }) =>
      topic === "requirements" && first?.kind === "paragraph" ? [first.text] : [],
    )
    .filter((text) => !/^[![<]|:$/.test(text) && !NONE.test(text));
  return { criteria, expected, passedOver: [...new Set(left.map(({ heading }) => plain(heading)))] };
}
