import { pipeline, Readable } from "node:stream";
import { type Info, type Options, parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { fieldNamed, TEXT_FIELDS } from "../row.js";
import { RECORD_LIMIT, type SourceRecord } from "./records.js";

interface CsvLayout {
  delimiter: string;
  /** How many lines stand above the header. */
  linesAbove: number;
  columns: string[];
}

const DELIMITERS = [",", ";", "\t", "|"];
const MOST_LINES_ABOVE = 20;
const LONGEST_HEADER = 8192;
/** Blank, or what is left of Markdown: the rule under a header, or a closing fence. */
const EMPTY_CELL = /^(?::?-{3,}:?|```)?$/;

/**
 * The header: the line near the top that names the most known columns, one of them for the text.
 * Unless the input is known to be a table, it must look like one, since prose has commas too.
 */
export function findCsvLayout(head: string, knownTable: boolean): CsvLayout | undefined {
  const lines = head.split("\n", MOST_LINES_ABOVE + 1);
  let best: { layout: CsvLayout; known: number } | undefined;
  for (const [linesAbove, line] of lines.entries()) {
    if (line.length > LONGEST_HEADER) break;
    for (const delimiter of DELIMITERS) {
      const columns = cellsOf(line, delimiter);
      const fields = columns.filter(Boolean).map(fieldNamed);
      if (!fields.some((field) => field && TEXT_FIELDS.includes(field))) continue;
      const known = fields.filter(Boolean).length;
      const first = lines.slice(0, linesAbove).every((above) => !above.trim());
      const plausible = knownTable || (fields.length === 1 ? first : looksLikeHeader(columns, known, first));
      if (plausible && known > (best?.known ?? 0)) best = { layout: { delimiter, linesAbove, columns }, known };
    }
  }
  return best?.layout;
}

function looksLikeHeader(columns: string[], known: number, first: boolean): boolean {
  const names = columns.filter(Boolean);
  const oneWordEach = names.every((name) => fieldNamed(name) || !name.includes(" "));
  return (oneWordEach && (first || known >= 2)) || (known >= 3 && known * 2 > names.length);
}

function tolerant(delimiter: string): Options {
  const relaxed = { relax_quotes: true, relax_column_count: true, skip_records_with_error: true };
  // Trimming would swallow the empty cells between tabs.
  return { ...relaxed, delimiter, record_delimiter: "\n", ltrim: delimiter !== "\t" };
}

function cellsOf(line: string, delimiter: string): string[] {
  const [cells = []] = parseAll(line, tolerant(delimiter));
  return cells.map((cell) => cell.trim());
}

export async function* csvRecords(blocks: AsyncIterable<string>, layout: CsvLayout): AsyncGenerator<SourceRecord> {
  const parser = parse({ ...tolerant(layout.delimiter), info: true, raw: true, max_record_size: RECORD_LIMIT });
  // A failure to read reaches the loop below through the parser.
  pipeline(Readable.from(afterLines(blocks, layout.linesAbove + 1)), parser, () => {});
  let unclosed = false;
  parser.on("skip", () => {
    unclosed = true;
  });
  let line = layout.linesAbove + 2;
  for await (const { record, info, raw } of parser as AsyncIterable<{ record: string[]; info: Info; raw: string }>) {
    const found = toRecord(record, layout, line);
    if (found) yield { ...found, ...strayQuote(raw, layout) };
    line = layout.linesAbove + 2 + info.lines;
  }
  if (unclosed)
    yield { line, error: "a quote opens here and is never closed, so the rest of the table cannot be read" };
}

/** A cell may span lines. It is a stray quote's work when the quotes do not pair up, or each line is a row by itself. */
function strayQuote(raw: string, { delimiter, columns }: CsvLayout): { warning: string } | undefined {
  const lines = raw.trim().split("\n");
  if (lines.length < 2) return undefined;
  const areRows = columns.length > 1 && lines.every((line) => line.split(delimiter).length === columns.length);
  const isSound = parseAll(raw, { ...tolerant(delimiter), relax_quotes: false }).length === 1;
  if (isSound && !areRows) return undefined;
  return {
    warning: `a quote joins ${lines.length} lines into one row; if they are separate rows, double the quote or remove it`,
  };
}

function toRecord(cells: string[], { columns, delimiter }: CsvLayout, line: number): SourceRecord | undefined {
  const repeatsHeader = columns.every((name, position) => cells[position]?.trim() === name);
  if (repeatsHeader || cells.every((cell) => EMPTY_CELL.test(cell.trim()))) return undefined;
  const last = columns.length - 1;
  if (cells.slice(columns.length).some((cell) => cell.trim())) {
    const field = fieldNamed(columns[last] ?? "");
    if (!field || !TEXT_FIELDS.includes(field)) {
      return {
        line,
        error: `the row has ${cells.length} cells and the header ${columns.length}: put its text in quotes`,
      };
    }
    cells[last] = cells.slice(last).join(`${delimiter} `);
  }
  return { line, value: Object.fromEntries(columns.map((name, position) => [name, cells[position]?.trim()])) };
}

async function* afterLines(blocks: AsyncIterable<string>, count: number): AsyncGenerator<string> {
  let left = count;
  for await (const block of blocks) {
    let from = 0;
    for (let end = block.indexOf("\n"); left > 0 && end >= 0; end = block.indexOf("\n", from)) {
      from = end + 1;
      left--;
    }
    if (left === 0 && from < block.length) yield block.slice(from);
  }
}
