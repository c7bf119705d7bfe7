import { INPUT_LIMIT, tooLarge } from "../../../resolvers/text.js";

/** One entry of the input, before its fields are understood. `line` is where it starts. */
export type SourceRecord = { line?: number; value: unknown; warning?: string } | { line?: number; error: string };

/** Room for a prompt at its limit with every character escaped. Nothing longer is held in memory. */
export const RECORD_LIMIT: number = 6 * INPUT_LIMIT + 4096;

export function oversized(line: number): SourceRecord {
  return { line, error: tooLarge("the prompt", INPUT_LIMIT).message };
}

/** A comment, or the fence that stays on JSON copied out of Markdown. */
export function isRemark(line: string): boolean {
  return /^\s*(?:\/\/|#|```)/.test(line);
}

export function jsonRecord(text: string, line: number): SourceRecord | undefined {
  if (isRemark(text)) return undefined;
  try {
    return { line, value: JSON.parse(text.endsWith(",") ? text.slice(0, -1) : text) };
  } catch {
    return { line, error: "the row is not valid JSON" };
  }
}

/** Each line that is not blank. */
export async function* lineRecords(
  blocks: AsyncIterable<string>,
  toRecord: (text: string, line: number) => SourceRecord | undefined,
): AsyncGenerator<SourceRecord> {
  let open = "";
  let line = 1;
  const finish = (): SourceRecord | undefined => {
    const text = open.trim();
    return open.length > RECORD_LIMIT ? oversized(line) : text ? toRecord(text, line) : undefined;
  };
  for await (const block of blocks) {
    const pieces = block.split("\n");
    for (const [position, piece] of pieces.entries()) {
      if (open.length <= RECORD_LIMIT) open += piece;
      if (position === pieces.length - 1) break;
      const record = finish();
      if (record) yield record;
      open = "";
      line++;
    }
  }
  const last = finish();
  if (last) yield last;
}
