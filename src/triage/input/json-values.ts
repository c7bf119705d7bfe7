import { jsonRecord, oversized, RECORD_LIMIT, type SourceRecord } from "./records.js";

const BETWEEN_VALUES = new Set(" \t\n,[]");

/**
 * The elements of JSON arrays, or objects that follow each other, one at a time.
 * It only finds where each ends, so that a huge array is never in memory whole; `JSON.parse` does the rest.
 */
export async function* jsonValues(blocks: AsyncIterable<string>): AsyncGenerator<SourceRecord> {
  let line = 1;
  let open: OpenValue | undefined;
  for await (const block of blocks) {
    let from = 0;
    for (let at = 0; at < block.length; at++) {
      const character = block.charAt(at);
      if (!open && !BETWEEN_VALUES.has(character)) {
        open = new OpenValue(line, character);
        from = at;
      }
      if (open?.endsBefore(character)) {
        open.append(block.slice(from, at));
        yield* open.toRecords();
        open = character === "{" ? new OpenValue(line, character) : undefined;
        open?.endsBefore(character);
        from = at;
      }
      if (character === "\n") line++;
    }
    open?.append(block.slice(from));
  }
  if (open) yield* open.toRecords();
}

class OpenValue {
  private text = "";
  private depth = 0;
  private inString = false;
  private escaped = false;
  private closed = false;

  constructor(
    private readonly line: number,
    private readonly first: string,
  ) {}

  /** Takes the next character, and tells whether the value was complete without it. */
  endsBefore(character: string): boolean {
    if ("/#`".includes(this.first)) return character === "\n";
    if (this.inString) {
      // No JSON string spans lines, so a missing quote spoils one row and no more.
      this.inString = character !== "\n" && (this.escaped || character !== '"');
      this.escaped = !this.escaped && character === "\\";
      return false;
    }
    if (this.depth === 0 && (",]\n".includes(character) || (this.closed && character === "{"))) return true;
    if (character === '"') this.inString = true;
    else if (character === "{" || character === "[") this.depth++;
    else if ((character === "}" || character === "]") && this.depth > 0) this.closed = --this.depth === 0;
    return false;
  }

  append(text: string): void {
    if (this.text.length <= RECORD_LIMIT) this.text += text;
  }

  toRecords(): SourceRecord[] {
    const record = this.text.length > RECORD_LIMIT ? oversized(this.line) : jsonRecord(this.text, this.line);
    return record ? [record] : [];
  }
}
