import * as z from "zod";
import { firstIssue, isRecord, readDocument } from "./document.js";
import { InputError } from "./input-error.js";
import { requireText } from "./prompt.js";

export interface ResolvedTicket {
  kind: "ticket";
  data: {
    /** The ticket as it was given. */
    raw: string;
    /** Its title, description and criteria, as one text. */
    prompt: string;
    bypass: false;
    id: string | null;
    title: string;
    acceptance_criteria: string[];
  };
}

const WHAT = "the ticket";
const SHAPE = "{id, title, acceptance_criteria: [text]}, a Markdown issue, or the output of `gh issue view --json`";
const MOST_CRITERIA = 100;

const scalar = z.union([z.string(), z.number()]).transform(String);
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
  number: scalar.nullish(),
  title: scalar.nullish(),
  summary: scalar.nullish(),
  body: z.string().nullish(),
  description: z.string().nullish(),
  acceptancecriteria: z.union([z.array(criterion.nullable()), z.string()]).nullish(),
});

const ITEM = /^(\s{0,40})(?:[-*+•]|\d{1,3}[.)])\s+(\[[ xX]\]\s*)?/;
const CRITERIA_TITLE =
  /^(?:acceptance(?: criteri(?:a|on)| tests?)?|acs?|criteria|definition of done|done when|success criteria|expected (?:behaviou?r|results?)|akzeptanzkriterien|criterios de aceptación|critères d'acceptation|critérios de aceitação|критерии при[её]мки|验收标准|受け入れ(?:条件|基準))$/i;
/** A template's boxes are about the reporter, not the work. */
const REPORTER = /^I(?:'ve|'m)? |code of conduct/i;

/** A heading in any of the ways that people write one, without its marks. */
function headingOf(line: string): string | undefined {
  const text = line.trim();
  if (text.length > 80 || ITEM.test(line)) return undefined;
  const bare = text.replace(/^h\d\. |[#*_:：]/g, "").trim();
  return /^(?:#{1,6} |h\d\. )|^\*\*[^*]+\*\*:?$/.test(text) || CRITERIA_TITLE.test(bare) ? bare : undefined;
}

/** The lines of a text that are neither code nor comments. */
function proseLines(text: string): string[] {
  const [first = "", ...commented] = text.split("<!--");
  const visible =
    first + commented.map((part) => (part.includes("-->") ? part.slice(part.indexOf("-->") + 3) : part)).join("");
  let inCode = false;
  return visible.split(/\r\n?|\n/).filter((line) => {
    const isFence = /^\s{0,8}(?:```|~~~)/.test(line);
    if (isFence) inCode = !inCode;
    return !inCode && !isFence;
  });
}

/** The items of a list, each with its wrapped lines. Text with no list has one item to a line. */
export function listItems(text: string): string[] {
  const lines = proseLines(text);
  if (!lines.some((line) => ITEM.test(line))) return lines.map((line) => line.trim()).filter(Boolean);
  const items: string[] = [];
  let continues = false;
  for (const line of lines) {
    if (ITEM.test(line)) items.push(line.replace(ITEM, "").trim());
    else if (continues && line.trim()) items[items.length - 1] += ` ${line.trim()}`;
    continues = ITEM.test(line) || (continues && line.trim() !== "");
  }
  return items.filter(Boolean);
}

/** The section that is headed as criteria, else the task list. */
function criteriaInMarkdown(body: string): string[] {
  const lines = proseLines(body);
  const titled = lines.flatMap((line, index) => (CRITERIA_TITLE.test(headingOf(line) ?? "") ? [index] : []));
  const from = titled.find((index) => !/expected/i.test(lines[index] ?? "")) ?? titled[0];
  if (from === undefined) {
    return listItems(lines.filter((line) => ITEM.exec(line)?.[2]).join("\n")).filter((item) => !REPORTER.test(item));
  }
  const rest = lines.slice(from + 1);
  const end = rest.findIndex((line) => headingOf(line) !== undefined);
  return listItems(rest.slice(0, end < 0 ? undefined : end).join("\n")).filter(
    (item) => !/^(?:_No response_|[-=]{3,})$/.test(item),
  );
}

interface Fields {
  id: string | null;
  title: string;
  body: string;
  criteria: string[];
}

function fromObject(value: unknown, markdown = ""): Fields {
  const spelt =
    isRecord(value) && Object.entries(value).map(([key, field]) => [key.toLowerCase().replace(/[\s_-]/g, ""), field]);
  const parsed = ticketSchema.safeParse(spelt ? Object.fromEntries(spelt) : value);
  if (!parsed.success) {
    const issue = firstIssue(parsed.error).replace("acceptancecriteria", "acceptance_criteria");
    throw new InputError("wrong-shape", `${WHAT} must be ${SHAPE}; ${issue}`);
  }
  const { id, key, number, title, summary, body, description, acceptancecriteria: given } = parsed.data;
  const text = body ?? description ?? markdown;
  const listed = typeof given === "string" ? listItems(given) : (given ?? []).map((item) => item ?? "");
  return {
    id: key ?? (number ? `#${number}` : id) ?? null,
    title: title ?? summary ?? fromMarkdown(markdown).title,
    body: text,
    criteria: listed.some((item) => item.trim()) ? listed : criteriaInMarkdown(text),
  };
}

function fromMarkdown(text: string): Fields {
  const first = proseLines(text).find((line) => line.trim()) ?? "";
  const title = CRITERIA_TITLE.test(headingOf(first) ?? "") ? "" : first.replace(/^\s*#{1,6} /, "").trim();
  const id = /^\[?([A-Z][A-Z\d]{1,9}-\d{1,9}|#\d{1,9})\b/.exec(title)?.[1] ?? null;
  return { id, title, body: text.replace(first, "").trim(), criteria: criteriaInMarkdown(text) };
}

const FIELD = /^["']?(?:id|title|summary)["']? ?:/i;

/** As it comes from a chat or a web page: no-break spaces, a fence round the whole, or a comment above JSON. */
function tidied(raw: string): string {
  const text = raw.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ").trim();
  const lines = text.split("\n");
  const isFence = (line: string): boolean => line.startsWith("```");
  const isFenced = isFence(text) && lines.findIndex((line, index) => index > 0 && isFence(line)) === lines.length - 1;
  const inner = isFenced ? lines.slice(1, -1) : lines;
  const first = inner.findIndex((line) => line.trim() !== "" && !line.startsWith("//"));
  return inner.slice(inner[first]?.startsWith("{") ? first : 0).join("\n");
}

/** An issue may have a line such as "Summary: …" among its headings, and YAML may open with a comment. */
function isData(text: string): boolean {
  const lines = proseLines(text);
  const has = (form: RegExp): boolean => lines.some((line) => form.test(line));
  if (/^(?:\{|\[\s*[{\]])/.test(text) || has(/^["']?acceptance_?criteria["']? ?:/i)) return true;
  const isHeaded = has(/^#{2,6} |^\*\*\w/) || (text.startsWith("# ") && !has(/^title ?:/i));
  return has(FIELD) && !isHeaded;
}

function fromText(raw: string): Fields {
  const text = tidied(raw);
  const closes = text.startsWith("---\n") ? text.indexOf("\n---\n") : -1;
  if (closes > 0) return fromObject(readDocument(text.slice(4, closes), WHAT).value ?? {}, text.slice(closes + 5));
  if (!isData(text)) return fromMarkdown(text);
  const { value } = readDocument(text, WHAT);
  return fromObject(Array.isArray(value) && value.length === 1 ? value[0] : value);
}

/** Reads a ticket from an object, or from JSON, YAML or Markdown. Criteria may be missing: the gate asks for them. */
export function resolveTicket(input: unknown): ResolvedTicket {
  const raw = requireText(isRecord(input) ? JSON.stringify(input, null, 2) : input, WHAT);
  const { id, body, ...fields } = fromText(raw);
  const oneLine = (text: string): string => text.replace(/[\s\0]+/g, " ").trim();
  const title = oneLine(fields.title);
  const criteria = fields.criteria.map(oneLine).filter(Boolean);
  if (!title) throw new InputError("wrong-shape", `${WHAT} has no title; it must be ${SHAPE}`);
  if (criteria.length > MOST_CRITERIA) {
    throw new InputError(
      "too-large",
      `${WHAT} has ${criteria.length} criteria, over the limit of ${MOST_CRITERIA}; split it`,
    );
  }
  const described = oneLine(body);
  const prompt = [title, body.trim(), ...criteria.filter((text) => !described.includes(text))]
    .filter(Boolean)
    .join("\n\n");
  return { kind: "ticket", data: { raw, prompt, bypass: false, id, title, acceptance_criteria: criteria } };
}
