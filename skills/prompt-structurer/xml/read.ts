import { SaxesParser } from "saxes";
import { messageOf } from "../../../resolvers/input-error.js";
import { SECTIONS } from "../contract.js";

/** An element with its place in the text, so that it can be edited and all around it left as it is. */
export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  start: number;
  /** Its content lies between these. */
  innerStart: number;
  innerEnd: number;
  end: number;
  children: XmlElement[];
  /** Its own text, decoded, without that of its children. */
  text: string;
}

export type Parsed = { root: XmlElement } | { error: string };

const DEEPEST = 64;

export function parseXml(xml: string): Parsed {
  const parser = new SaxesParser();
  const open: XmlElement[] = [];
  let root: XmlElement | undefined;
  const addText = (text: string): void => {
    const element = open.at(-1);
    if (element) element.text += text;
  };
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("opentag", ({ name, attributes }) => {
    if (open.length > DEEPEST) parser.fail(`tags nest more than ${DEEPEST} deep.`);
    const at = parser.position;
    const element = {
      name,
      attributes,
      start: xml.lastIndexOf("<", at - 1),
      innerStart: at,
      innerEnd: at,
      end: at,
      children: [],
      text: "",
    };
    open.at(-1)?.children.push(element);
    open.push(element);
    root ??= element;
  });
  parser.on("closetag", ({ isSelfClosing }) => {
    const element = open.pop();
    if (element && !isSelfClosing)
      Object.assign(element, { innerEnd: xml.lastIndexOf("<", parser.position - 1), end: parser.position });
  });
  try {
    parser.write(xml).close();
  } catch (error) {
    return { error: messageOf(error).replace(/^(\d+):\d+: /, "line $1: ") };
  }
  return root ? { root } : { error: "it has no element." };
}

export function descendants(element: XmlElement): XmlElement[] {
  return [element, ...element.children.flatMap(descendants)];
}

export function decode(raw: string): string {
  const parsed = /[<&]/.test(raw) ? parseXml(`<x>${raw}</x>`) : undefined;
  return parsed && "root" in parsed ? parsed.root.text : raw;
}

export type FoundXml = { xml: string; root: XmlElement } | { error: string } | undefined;

/**
 * The XML prompt that a text starts with, less a code fence around it and our own notes after it.
 * Sections with no root get one. `undefined` means that the text is no XML at all.
 */
export function findXml(text: string): FoundXml {
  const body = text.trim().replace(/^```\w{0,8}\r?\n/, "");
  if (!/^<[?!a-z_]/i.test(body)) return undefined;
  const notes = body.search(/>\r?\n\r?\n## Notes\r?\n/);
  const xml = notes >= 0 ? body.slice(0, notes + 1) : body.replace(/\r?\n```$/, "");
  const whole = parseXml(xml);
  if ("root" in whole && !SECTIONS.includes(whole.root.name)) return { xml, ...whole };
  const rooted = `<prompt>\n${xml}\n</prompt>`;
  const wrapped = parseXml(rooted);
  if ("root" in wrapped) return { xml: rooted, ...wrapped };
  return "root" in whole ? { xml, ...whole } : whole;
}

/** Made of our tags, and so not prose that happens to be wrapped in some. */
export function isContract({ children, text }: XmlElement): boolean {
  return !text.trim() && children.length > 0 && children.every(({ name }) => SECTIONS.includes(name));
}
