import { closeSync, openSync, readSync, statSync } from "node:fs";

const TRANSCRIPT_HEAD_BYTES = 256 * 1024;

/** Whether the agent has spoken in a conversation, as in one that was resumed. */
export function hasEarlierTurns(transcript: string | undefined): boolean {
  try {
    if (!transcript || !statSync(transcript).isFile()) return false;
    const head = Buffer.alloc(TRANSCRIPT_HEAD_BYTES);
    const descriptor = openSync(transcript, "r");
    readSync(descriptor, head);
    closeSync(descriptor);
    return head.includes('"type":"assistant"') || head.includes('"role":"assistant"');
  } catch {
    return false;
  }
}
