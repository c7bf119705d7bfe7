import { closeSync, openSync, readSync, statSync } from "node:fs";
import { isMachineMessage } from "../../skills/prompt-optimizer/machine-messages.js";
import { fieldsIn, type Payload } from "./hook/protocol.js";
import type { Host } from "./host.js";

/** A host's transcript as it stood at one moment. Hosts only append, so its length says what had been said by then. */
interface TranscriptMark {
  path: string;
  bytes: number;
}

const HEAD_BYTES = 256 * 1024;
/** Tool output makes up most of a transcript, so it takes this much to hold the last few turns. */
const TAIL_BYTES = 8 * 1024 * 1024;

export function markTranscript(path: string | undefined): TranscriptMark | undefined {
  try {
    const stats = path ? statSync(path) : undefined;
    return path && stats?.isFile() ? { path, bytes: stats.size } : undefined;
  } catch {
    return undefined;
  }
}

/** Nothing, when the file is gone or cannot be read. */
function readPart(path: string | undefined, from: number, to: number): Buffer {
  const mark = markTranscript(path);
  const part = Buffer.alloc(Math.max(Math.min(to, mark?.bytes ?? 0) - from, 0));
  try {
    if (!mark) return part;
    const descriptor = openSync(mark.path, "r");
    readSync(descriptor, part, 0, part.length, from);
    closeSync(descriptor);
    return part;
  } catch {
    return Buffer.alloc(0);
  }
}

/** Whether the agent has spoken in a conversation, as in one that was resumed. */
export function hasEarlierTurns(transcript: string | undefined): boolean {
  const head = readPart(transcript, 0, HEAD_BYTES);
  return head.includes('"type":"assistant"') || head.includes('"role":"assistant"');
}

/** The last rows before the mark. The first and the last line may be cut, and are then left out. */
export function rowsBefore({ path, bytes }: TranscriptMark): Payload[] {
  const lines = String(readPart(path, Math.max(bytes - TAIL_BYTES, 0), bytes)).split("\n");
  return lines.flatMap((line) => {
    try {
      return [fieldsIn(JSON.parse(line))];
    } catch {
      return [];
    }
  });
}

/** What the user and the agent had said by then: no tool output, and nothing that a host or workgate put in. */
export function messagesBefore(mark: TranscriptMark, host: Host): string[] {
  return rowsBefore(mark)
    .flatMap((row) => host.saidIn?.(row) ?? [])
    .filter((text) => text.trim() && !isMachineMessage(text));
}
