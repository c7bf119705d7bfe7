import { readSync } from "node:fs";
import type { Payload } from "./protocol.js";

const DEADLINE_MS = 3000;
/** JSON can spell one byte of a prompt with six. */
const MOST_BYTES = 16 * 1024 * 1024;
const FIRST_READ_BYTES = 64 * 1024;

interface PipeBinding {
  Pipe: new (type: number) => { open(descriptor: number): number };
  constants: { SOCKET: number };
}

function parse(chunks: Buffer[]): Payload | undefined {
  try {
    // Byte order marks count as white space here, and Windows shells send up to two.
    return JSON.parse(Buffer.concat(chunks).toString("utf8").trim());
  } catch {
    return undefined;
  }
}

/** Makes reading stdin fail rather than wait. The binding is deprecated; without it, all is left to `readRest`. */
function stopsBlocking(): boolean {
  const { binding } = process as unknown as { binding(name: string): PipeBinding };
  const { Pipe, constants } = binding("pipe_wrap");
  return process.platform !== "win32" && new Pipe(constants.SOCKET).open(0) === 0;
}

/** What the host has written by now, which is nearly always all. It never waits. */
function readWaiting(): Buffer[] {
  try {
    const chunk = Buffer.allocUnsafe(FIRST_READ_BYTES);
    return stopsBlocking() ? [chunk.subarray(0, readSync(0, chunk))] : [];
  } catch {
    return [];
  }
}

/** The host's JSON object as soon as it is whole, since a host may leave stdin open. Anything else is `undefined`. */
export async function readPayload(): Promise<Payload | undefined> {
  const chunks = readWaiting();
  return parse(chunks) ?? (await readRest(chunks));
}

/** `process.stdin` loads Node's streams and sockets, which takes longer than all else that an idle hook does. */
function readRest(chunks: Buffer[]): Promise<Payload | undefined> {
  return new Promise((resolve) => {
    let bytes = 0;
    const giveUp = (): void => resolve(undefined);
    setTimeout(giveUp, DEADLINE_MS);
    process.stdin.on("error", giveUp).on("end", giveUp);
    process.stdin.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > MOST_BYTES) return giveUp();
      chunks.push(chunk);
      const payload = chunk.toString("latin1").trimEnd().endsWith("}") ? parse(chunks) : undefined;
      if (payload) resolve(payload);
    });
  });
}
