import { stripVTControlCharacters } from "node:util";
import * as z from "zod";
import { firstIssue, isRecord, readDocument } from "../document.js";
import { InputError } from "../input-error.js";
import { readMarkdown } from "../markdown.js";
import { listItems } from "./criteria.js";
import { topicOf } from "./headings.js";
import { fromAdf, fromWiki } from "./jira.js";

/** A ticket as its tracker gave it, with the body in Markdown. */
export interface Fields {
  id: string | null;
  title: string;
  body: string;
  /** Those that have a field of their own. */
  criteria: string[];
}

export const WHAT = "the ticket";
export const SHAPE =
  "{id, title, acceptance_criteria: [text]}, a Markdown issue, or an issue from GitHub, Jira or Linear";

const scalar = z.union([z.string(), z.number()]).transform(String);
const prose = z.union([z.string(), z.looseObject({ type: z.literal("doc") }).transform(fromAdf)]);
/** In YAML, a criterion with a colon in it is a map with one key. */
const criterion = z.union([
  scalar,
  z.object({ text: z.string() }).transform(({ text }) => text),
  z.record(z.string(), scalar).transform((parts) =>
    Object.entries(parts)
      .map((part) => part.join(": "))
      .join(", "),
  ),
]);
const ticketSchema = z.object({
  id: scalar.nullish(),
  key: scalar.nullish(),
  identifier: scalar.nullish(),
  number: scalar.nullish(),
  title: scalar.nullish(),
  summary: scalar.nullish(),
  body: prose.nullish(),
  description: prose.nullish(),
  acceptancecriteria: z.union([z.array(criterion.nullable()), prose]).nullish(),
});

/** Jira nests an issue's fields, and names its custom ones only on request. Linear nests the issue. */
function flattened(value: unknown): unknown {
  if (!isRecord(value)) return value;
  const { data, issue, fields, names } = value;
  const inner = value.title === undefined ? [data, issue].find(isRecord) : undefined;
  if (inner) return flattened(inner);
  const named = Object.entries({ ...value, ...(isRecord(fields) && fields) }).map(([key, field]) => {
    const name = key.startsWith("customfield_") && isRecord(names) ? String(names[key] ?? key) : key;
    const spelt = name.toLowerCase().replace(/[\s_-]/g, "");
    return [/^(?:customfield\()?acceptancecriteria\)?$/.test(spelt) ? "acceptancecriteria" : spelt, field];
  });
  return Object.fromEntries(named.filter(([, field]) => field !== null));
}

/** A custom field with no name may hold the criteria, so its text is kept with the description. */
function customTexts(fields: unknown): string[] {
  return Object.entries(isRecord(fields) ? fields : {}).flatMap(([name, field]) => {
    const text = name.startsWith("customfield") ? prose.safeParse(field).data : undefined;
    return text && (isRecord(field) || text.includes("\n")) ? [`## ${name}\n\n${fromWiki(text, true)}`] : [];
  });
}

export function fromObject(value: unknown, markdown = ""): Fields {
  const fields = flattened(value);
  const parsed = ticketSchema.safeParse(fields);
  if (!parsed.success) {
    const issue = firstIssue(parsed.error).replace("acceptancecriteria", "acceptance_criteria");
    throw new InputError("wrong-shape", `${WHAT} must be ${SHAPE}; ${issue}`);
  }
  const { id, key, identifier, number, title, summary, body, description, acceptancecriteria: given } = parsed.data;
  const asMarkdown = (text: string): string => fromWiki(text.replace(/\r\n?/g, "\n"), !title && !!summary);
  const headed = (title ?? summary) ? undefined : fromMarkdown(markdown);
  const texts = [asMarkdown(body ?? description ?? ""), headed?.body ?? markdown, ...customTexts(fields)];
  const listed = typeof given === "string" ? listItems(asMarkdown(given)) : (given ?? []);
  return {
    id: key ?? identifier ?? (number ? `#${number}` : id) ?? null,
    title: title ?? summary ?? headed?.title ?? "",
    body: texts.filter((text) => text.trim()).join("\n\n"),
    criteria: listed.flatMap((item) => (item?.trim() ? [item] : [])),
  };
}

function fromMarkdown(given: string): Fields {
  const text = fromWiki(given, false);
  const first = readMarkdown(text).find(({ kind }) => kind !== "html" && kind !== "rule" && kind !== "code");
  const [line = ""] = first ? text.slice(first.start, first.end).split("\n", 1) : [];
  const words = first?.kind === "heading" ? first.text : line;
  // "## Acceptance criteria" opens a body that has no title, where "# Acceptance tests fail" is one.
  const isTitle = first && !(words.split(" ").length <= 3 && first.level !== 1 && topicOf(words) === "criteria");
  if (!isTitle) return { id: null, title: "", body: text, criteria: [] };
  const id = /^\[?([A-Z][A-Z\d]{1,9}-\d{1,9}|#\d{1,9})\b/.exec(words)?.[1] ?? null;
  const end = first.kind === "heading" ? first.end : first.start + line.length;
  return { id, title: words, body: text.slice(0, first.start) + text.slice(end), criteria: [] };
}

/** What `gh issue view` prints into a pipe or on a terminal, and what Linear copies as a prompt. */
function fromPrintout(text: string): Fields | undefined {
  const piped = /^title:\s(.*)\n((?:[\w-]+:.*\n){1,40})-- *(?:\n|$)/.exec(text);
  if (piped) {
    const number = /^number:\s+(\d+)/m.exec(piped[2] ?? "")?.[1];
    return fromObject({ number, title: piped[1], body: text.slice(piped[0].length) });
  }
  const shown = /^(.{1,400}?) (?:[\w.-]+\/[\w.-]+)?#(\d+) *\n(?:Open|Closed) • .*\n(?:\w+: .*\n)*/.exec(text);
  if (shown) {
    const body = text.slice(shown[0].length).replace(/^ {2}|^View this issue on GitHub: .*/gm, "");
    return fromObject({ number: shown[2], title: shown[1], body });
  }
  const copied =
    /^(?:.*\n+)?<issue identifier="([\w-]+)">\s*<title>(.*)<\/title>\s*(?:<description>(.*)<\/description>)?/s;
  const tagged = text.slice(0, 200).includes("<issue identifier=")
    ? copied.exec(text.split("<sub-issues>")[0] ?? "")
    : null;
  return tagged ? fromObject({ key: tagged[1], title: tagged[2], body: tagged[3] }) : undefined;
}

/** As it comes from a chat, a terminal or a web page: colours, no-break spaces, a fence round the whole, or a comment above JSON. */
function tidied(raw: string): string {
  const text = stripVTControlCharacters(raw).replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ").trim();
  const lines = text.split("\n");
  const isFence = (line: string): boolean => line.startsWith("```");
  const isFenced = isFence(text) && lines.findIndex((line, index) => index > 0 && isFence(line)) === lines.length - 1;
  const inner = isFenced ? lines.slice(1, -1) : lines;
  const first = inner.findIndex((line) => line.trim() !== "" && !line.startsWith("//"));
  return inner.slice(inner[first]?.startsWith("{") ? first : 0).join("\n");
}

/** An issue may have a line such as "Summary: …" among its headings, and YAML may open with a comment. */
function isData(text: string): boolean {
  const [prose = ""] = text.split(/^```/m, 1);
  if (/^(?:\{\s*["'}\w]|\{$|\[\s*[{\]])/.test(text) || /^["']?acceptance_?criteria["']? ?:/im.test(prose)) return true;
  const isHeaded = /^#{2,6} |^\*\*\w|^h\d\. /m.test(prose) || (text.startsWith("# ") && !/^title ?:/im.test(prose));
  return /^["']?(?:id|title|summary)["']? ?:/im.test(prose) && !isHeaded;
}

export function fromText(raw: string): Fields {
  const text = tidied(raw);
  const [matter] = text.startsWith("---") ? readMarkdown(text) : [];
  if (matter?.kind === "front-matter")
    return fromObject(readDocument(matter.text, WHAT).value ?? {}, text.slice(matter.end));
  const printed = fromPrintout(text);
  if (printed || !isData(text)) return printed ?? fromMarkdown(text);
  const { value } = readDocument(text, WHAT);
  return fromObject(Array.isArray(value) && value.length === 1 ? value[0] : value);
}
