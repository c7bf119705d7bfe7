import { isUtf8 } from "node:buffer";
import { decodeText, notText, utf16Encoding } from "../../../resolvers/text.js";

/** Stands in for bytes that are not text, so that only their row is refused. Unicode reserves it for such use. */
export const UNDECODABLE = "\uFFFF";

const LINE_FEED = 0x0a;
const SNIFF_BYTES = 4;

/** Bytes to text, a block at a time, in any encoding that `decodeText` knows. Every line ends in a line feed. */
export async function* decodeBlocks(bytes: AsyncIterable<Uint8Array>, what: string): AsyncGenerator<string> {
  let decode: ((chunk: Buffer, last: boolean) => string) | undefined;
  let opening = Buffer.alloc(0);
  let afterReturn = false;
  const toText = (chunk: Buffer, last: boolean): string => {
    const first = !decode;
    decode ??= decoderFor(chunk);
    const text = decode(chunk, last);
    if (first && text.slice(0, text.indexOf("\n") + 1 || undefined).includes("\0")) throw notText(what);
    const rest = afterReturn && text.startsWith("\n") ? text.slice(1) : text;
    if (text) afterReturn = text.endsWith("\r");
    return rest.replace(/\r\n?/g, "\n").replaceAll("\uFEFF", "");
  };
  for await (const chunk of bytes) {
    opening = Buffer.concat([opening, chunk]);
    if (!decode && opening.length < SNIFF_BYTES) continue;
    yield toText(opening, false);
    opening = Buffer.alloc(0);
  }
  yield toText(opening, true);
}

function decoderFor(opening: Buffer): (chunk: Buffer, last: boolean) => string {
  const utf16 = utf16Encoding(opening);
  if (utf16) {
    const decoder = new TextDecoder(utf16);
    return (chunk, last) => decoder.decode(chunk, { stream: !last });
  }
  let held: Buffer = Buffer.alloc(0);
  return (chunk, last) => {
    const block = Buffer.concat([held, chunk]);
    const end = last ? block.length : wholeEnd(block);
    held = block.subarray(end);
    const whole = block.subarray(0, end);
    return isUtf8(whole) ? whole.toString("utf8") : decodeByLine(whole);
  };
}

/** The end of the last whole line or, within one long line, of the last whole character. */
function wholeEnd(block: Buffer): number {
  const lineEnd = block.lastIndexOf(LINE_FEED) + 1;
  if (lineEnd > 0) return lineEnd;
  for (let back = 1; back <= SNIFF_BYTES; back++) {
    if ((block[block.length - back] ?? 0) >= 0xc0) return block.length - back;
  }
  return block.length;
}

/** One stray byte must not turn a whole block of UTF-8 into another code page. */
function decodeByLine(block: Buffer): string {
  let text = "";
  for (let start = 0; start < block.length; ) {
    const line = block.subarray(start, block.indexOf(LINE_FEED, start) + 1 || block.length);
    text += decodeLine(line);
    start += line.length;
  }
  return text;
}

function decodeLine(line: Buffer): string {
  try {
    return decodeText(line, "the line");
  } catch {
    return line.toString("utf8").replaceAll("\uFFFD", UNDECODABLE);
  }
}
