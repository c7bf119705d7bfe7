import * as z from "zod";
import { isRecord } from "../../resolvers/document.js";
import { messageOf } from "../../resolvers/input-error.js";
import { requireText } from "../../resolvers/prompt.js";
import { REQUEST_TYPES, type RequestType } from "../../scoring/classification/request-type.js";
import { UNDECODABLE } from "./input/decode.js";
import type { SourceRecord } from "./input/records.js";

export const WANTS = ["go", "confirm", "ask"] as const;
export type Want = (typeof WANTS)[number];

export type RowId = string | number;

export interface Row {
  id: RowId;
  text: string;
  /** The fields of a row that has a title and no `text`. */
  ticket?: Record<string, unknown>;
  followUp: boolean;
  want?: Want;
  type?: RequestType;
  danger?: boolean;
}

export interface RowError {
  id: RowId;
  error: string;
}

/** Each field, with the other names that exports give it. */
const FIELD_NAMES = {
  id: ["id", "key", "identifier", "issue key", "issue id", "prompt id", "#"],
  number: ["number", "no"],
  text: ["text", "prompt", "prompt text"],
  title: ["title", "summary", "subject"],
  body: ["body", "description"],
  message: ["message", "request", "query", "content"],
  criteria: ["acceptance criteria", "acceptancecriteria", "custom field (acceptance criteria)"],
  position: ["position"],
  want: ["want"],
  type: ["type", "request type"],
  danger: ["danger"],
} as const;

type Field = keyof typeof FIELD_NAMES;

export const TEXT_FIELDS: readonly Field[] = ["text", "title", "body", "message"];

const FIELDS = new Map(
  Object.entries(FIELD_NAMES).flatMap(([field, names]) => names.map((name): [string, Field] => [name, field as Field])),
);

export function fieldNamed(name: string): Field | undefined {
  return (
    FIELDS.get(name) ??
    FIELDS.get(
      name
        .trim()
        .toLowerCase()
        .replace(/[\s_-]+/g, " "),
    )
  );
}

const spelt = (value: unknown): string =>
  String(value)
    .normalize("NFKC")
    .trim()
    .replace(/\.$/, "")
    .toLowerCase()
    .replace(/[\s_]+/g, "-");
const id = z.union([z.string(), z.number()]).optional().catch(undefined);
const words = z.string("must be a string").optional();

const rowSchema = z.object({
  id,
  number: id,
  text: words,
  title: words.catch(undefined),
  body: words.catch(undefined),
  message: words.catch(undefined),
  position: z.preprocess(spelt, z.enum(["first", "follow-up", "followup"], "must be first or follow-up")).optional(),
  want: z.preprocess(spelt, z.enum(WANTS, "must be go, confirm or ask")).optional(),
  // Trackers have a `type` of their own, which is no label of ours.
  type: z.preprocess(spelt, z.enum(REQUEST_TYPES)).optional().catch(undefined),
  danger: z.preprocess(spelt, z.stringbool()).optional().catch(undefined),
});

/** A row with no id of its own is known by `ordinal`, its place among the rows. */
export function toRow(record: SourceRecord, ordinal: number): Row | RowError {
  const refuse = (id: RowId, why: string): RowError => ({
    id,
    error: record.line ? `line ${record.line}: ${why}` : why,
  });
  if ("error" in record) return refuse(ordinal, record.error);
  const fields = fieldsOf(record.value);
  if (!fields) return refuse(ordinal, "the row must be an object or a string");
  const parsed = rowSchema.safeParse(fields);
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    return refuse(id.parse(fields.id) ?? ordinal, `${issue?.path.join(".")} ${issue?.message}`);
  }
  const { text, title, body, message, position = "first", want, type, danger, ...ids } = parsed.data;
  // An issue is known by its number; its `id` is GitHub's opaque one.
  const rowId = (text === undefined ? (ids.number ?? ids.id) : (ids.id ?? ids.number)) ?? ordinal;
  const prompt = text ?? [title, body ?? message].filter(Boolean).join("\n\n");
  if (!prompt) return refuse(rowId, "the row has no text");
  if (prompt.includes(UNDECODABLE)) return refuse(rowId, "the prompt is not text in UTF-8 or UTF-16");
  const description = body ?? message ?? (isRecord(fields.body) ? fields.body : undefined);
  const issue = isRecord(record.value) && isRecord(record.value.fields) ? record.value : undefined;
  const ticket =
    text === undefined && title ? (issue ?? { title, description, acceptance_criteria: fields.criteria }) : undefined;
  try {
    return { id: rowId, text: requireText(prompt), ticket, followUp: position !== "first", want, type, danger };
  } catch (error) {
    return refuse(rowId, messageOf(error));
  }
}

function fieldsOf(value: unknown): Partial<Record<Field, unknown>> | undefined {
  if (typeof value === "string") return { text: value };
  if (!isRecord(value)) return undefined;
  const fields: Partial<Record<Field, unknown>> = {};
  for (const [name, content] of Object.entries(isRecord(value.fields) ? { ...value.fields, key: value.key } : value)) {
    const field = fieldNamed(name);
    if (!field || content === null || content === undefined || content === "") continue;
    if (name === field || !(field in fields)) fields[field] = content;
  }
  return fields;
}
