import { readSync } from "node:fs";
import type { Payload } from "./protocol.js";

const DEADLINE_MS = 3000;
/** JSON can spell one byte of a prompt with six. */
const MOST_BYTES = 16 * 1024 * 1024;
const FIRST_READ_BYTES = 64 * 1024;

function parse(chunks: Buffer[]): Payload | undefined {
  try {
    // Byte order marks count as white space here, and Windows shells send up to two.
    return JSON.parse(Buffer.concat(chunks).toString("utf8").trim());
  } catch {
    return undefined;
  }
}

/** What the host has written by now, which is nearly always all. This is sooner than the stream delivers it. */
function readWaiting(): Buffer[] {
  try {
    // Opening the stream makes a pipe non-blocking, except on Windows: the read then fails where it would wait.
    if (process.stdin.isTTY || process.platform === "win32") return [];
    const chunk = Buffer.allocUnsafe(FIRST_READ_BYTES);
    return [chunk.subarray(0, readSync(0, chunk))];
  } catch {
    return [];
  }
}

/** The host's JSON object as soon as it is whole, since a host may leave stdin open. Anything else is `undefined`. */
export async function readPayload(): Promise<Payload | undefined> {
  const chunks = readWaiting();
  return parse(chunks) ?? (await readRest(chunks));
}

function readRest(chunks: Buffer[]): Promise<Payload | undefined> {
  return new Promise((resolve) => {
    let bytes = 0;
    const giveUp = (): void => resolve(undefined);
    // On a busy machine the deadline can pass with the input already waiting, so that is read first.
    setTimeout(() => setImmediate(giveUp), DEADLINE_MS);
    process.stdin.on("error", giveUp).on("end", () => resolve(parse(chunks)));
    process.stdin.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > MOST_BYTES) return giveUp();
      chunks.push(chunk);
      const payload = chunk.toString("latin1").trimEnd().endsWith("}") ? parse(chunks) : undefined;
      if (payload) resolve(payload);
    });
  });
}
