import { extname } from "node:path";
import { InputError } from "../../../resolvers/input-error.js";
import type { TriageFormat } from "../choices.js";
import { csvRecords, findCsvLayout } from "./csv.js";
import { decodeBlocks } from "./decode.js";
import { jsonValues } from "./json-values.js";
import { isRemark, jsonRecord, lineRecords, type SourceRecord } from "./records.js";

const HEAD_LINES = 22;
const HEAD_CHARACTERS = 65_536;
const JSON_DOCUMENT = /^(?:\[\s*(?:\{\s*["}]|\]\s*$|"(?:[^"\\\n]|\\.){0,4096}"\s*(?:,|\]\s*$))|\{ *\n)/;
const JSON_LINE = /^\{\s*["']/;

/** The entries of a file or stream. `name` serves in errors, and its extension as a hint of the format. */
export async function* readRecords(
  bytes: AsyncIterable<Uint8Array>,
  name: string,
  format?: TriageFormat,
): AsyncGenerator<SourceRecord> {
  const source = decodeBlocks(bytes, name);
  try {
    const head = await readHead(source);
    if (!head.trim()) throw new InputError("empty", `${name} is empty`);
    yield* recordsIn(format ?? detectFormat(head, extname(name).toLowerCase()), head, source, name);
  } finally {
    await source.return(undefined);
  }
}

function recordsIn(
  format: TriageFormat | undefined,
  head: string,
  rest: AsyncIterable<string>,
  name: string,
): AsyncGenerator<SourceRecord> {
  const blocks = (async function* (): AsyncGenerator<string> {
    yield head;
    yield* rest;
  })();
  if (format === "jsonl") return lineRecords(blocks, jsonRecord);
  if (format === "json") return jsonValues(blocks);
  const layout = format === "lines" ? undefined : findCsvLayout(head, format === "csv");
  if (layout) return csvRecords(blocks, layout);
  if (format !== "csv") return lineRecords(blocks, (value, line) => ({ line, value }));
  throw new InputError(
    "no-header",
    `${name} has no header with a column named text, prompt or title: add one, or give --format lines`,
  );
}

async function readHead(source: AsyncGenerator<string>): Promise<string> {
  let head = "";
  while (!head.trim() || (head.length < HEAD_CHARACTERS && head.split("\n", HEAD_LINES).length < HEAD_LINES)) {
    const next = await source.next();
    if (next.done) break;
    head += next.value;
    if (head.length > HEAD_CHARACTERS) return head;
  }
  return head;
}

/** Content decides before the extension does. `undefined` is plain lines, unless a header turns up. */
function detectFormat(head: string, extension: string): TriageFormat | undefined {
  const lines = head
    .split("\n")
    .filter((line) => line.trim() && !isRemark(line))
    .slice(0, HEAD_LINES);
  if (JSON_DOCUMENT.test(lines.join("\n").trimStart())) return "json";
  const objects = lines.filter((line) => JSON_LINE.test(line.trimStart())).length;
  if (extension === ".csv" || extension === ".tsv") return objects > 0 && objects === lines.length ? "jsonl" : "csv";
  if ((objects > 0 && objects * 2 >= lines.length) || extension === ".jsonl" || extension === ".ndjson") return "jsonl";
  if (/^\{.*\}\s*$/.test(lines[0] ?? "") && /"(?:text|prompt|title)"\s*:/i.test(lines[0] ?? "")) return "jsonl";
  return extension === ".json" ? "json" : undefined;
}
