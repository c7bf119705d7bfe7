import { closeSync, openSync, readSync } from "node:fs";
import { InputError, systemErrorCode } from "./input-error.js";

const MIB = 1024 * 1024;
/** Text has at least this many characters for each that cannot be read. */
const CHARACTERS_PER_STRAY = 20;

/** For a prompt or a submission. */
export const INPUT_LIMIT: number = 2 * MIB;
/** For a settings or stack file. */
export const FILE_LIMIT: number = MIB;

export function tooLarge(what: string, limit: number): InputError {
  return new InputError("too-large", `${what} is over the limit of ${limit / MIB} MiB`);
}

export function notText(what: string): InputError {
  return new InputError("not-text", `${what} is not text: it holds binary data`);
}

/** UTF-16 shows in its byte order mark or, without one, in the zero half of the first two letters. */
export function utf16Encoding(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  const [a, b, c, d] = bytes;
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return "utf-16le";
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return "utf-16be";
  return undefined;
}

function decodeStrictly(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** UTF-8, also when a paste has cut a character in two. Text in a legacy code page has next to no valid sequences. */
function decodeUtf8(bytes: Uint8Array): string | undefined {
  const intact = decodeStrictly(bytes, "utf-8");
  if (intact !== undefined) return intact;
  const text = new TextDecoder().decode(bytes);
  const broken = text.split("\uFFFD").length - 1;
  const valid = text.replace(/[ -~\s\uFFFD]+/g, "").replace(/\p{Cc}/gu, "").length;
  return valid >= broken && isStray(broken, text) ? text : undefined;
}

function isStray(count: number, text: string): boolean {
  return count * CHARACTERS_PER_STRAY <= text.length;
}

/** A pasted log may hold a NUL or two, which are marked as unreadable. Many of them mean binary data: `undefined`. */
export function withoutNuls(text: string): string | undefined {
  const parts = text.split("\0");
  return isStray(parts.length - 1, text) ? parts.join("\uFFFD") : undefined;
}

/** Every byte is valid in a legacy code page, so only bytes that look like Western prose may pass as one. */
function decodeLegacy(bytes: Uint8Array): string | undefined {
  let accented = 0;
  for (const byte of bytes) {
    if (byte < 9 || (byte > 13 && byte < 32)) return undefined;
    if (byte > 127) accented += 1;
  }
  return accented * 4 <= bytes.length ? decodeStrictly(bytes, "windows-1252") : undefined;
}

/** Text as people save it: UTF-8 or UTF-16, with any byte order marks dropped, or Windows-1252. */
export function decodeText(bytes: Uint8Array, what: string): string {
  const utf16 = utf16Encoding(bytes);
  const decoded = utf16 ? decodeStrictly(bytes, utf16) : (decodeUtf8(bytes) ?? decodeLegacy(bytes));
  if (decoded === undefined) throw new InputError("not-text", `${what} is not text in UTF-8 or UTF-16`);
  const text = withoutNuls(decoded);
  if (text === undefined) throw notText(what);
  return text.replace(/^\uFEFF+/, "");
}

const READ_FAILURES: Record<string, string> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

export function unreadable(path: string, error: unknown): unknown {
  const code = systemErrorCode(error);
  return code ? new InputError("unreadable", `cannot read ${path}: ${READ_FAILURES[code] ?? code}`) : error;
}

/** Stops at the limit rather than trusting the size, which a pipe or a device does not have. */
function readUpTo(path: string, limit: number): Buffer {
  const descriptor = openSync(path, "r");
  try {
    const chunks: Buffer[] = [];
    for (let total = 0; total <= limit; ) {
      const chunk = Buffer.allocUnsafe(65_536);
      const length = readSync(descriptor, chunk);
      if (length === 0) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, length));
      total += length;
    }
    throw tooLarge(path, limit);
  } finally {
    closeSync(descriptor);
  }
}

export function readTextFile(path: string, limit: number): string {
  try {
    return decodeText(readUpTo(path, limit), path);
  } catch (error) {
    throw unreadable(path, error);
  }
}

export async function readTextStream(stream: AsyncIterable<Uint8Array>, what: string, limit: number): Promise<string> {
  const chunks: Uint8Array[] = [];
  let total = 0;
  for await (const chunk of stream) {
    total += chunk.length;
    if (total > limit) throw tooLarge(what, limit);
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks), what);
}

/** `undefined` for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
