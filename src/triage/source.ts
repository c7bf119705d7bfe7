import { createReadStream, existsSync, statSync } from "node:fs";
import { InputError } from "../../resolvers/input-error.js";
import { unreadable } from "../../resolvers/text.js";
import type { HistoryHost, TriageFormat } from "./choices.js";
import { historyFile, historyRecords } from "./history.js";
import { readRecords } from "./input/formats.js";
import type { SourceRecord } from "./input/records.js";
import type { RowId, Want } from "./row.js";

export interface TriagePrompt {
  id?: RowId;
  text: string;
  position?: "first" | "follow-up";
  /** Labels, for the summary's accuracy figures. */
  want?: Want;
  type?: string | null;
  danger?: boolean;
}

export type TriageSource =
  | Iterable<string | TriagePrompt>
  | AsyncIterable<string | TriagePrompt>
  | { file: string; format?: TriageFormat }
  | { stream: AsyncIterable<Uint8Array>; format?: TriageFormat }
  | { history: HistoryHost; env?: NodeJS.ProcessEnv };

/** Called as a file is read, with the share of it that is behind, from 0 to 1. */
export type OnProgress = (share: number) => void;

export function recordsOf(source: TriageSource, onProgress?: OnProgress): AsyncGenerator<SourceRecord> {
  if (typeof source !== "object" || source === null) {
    throw new InputError("usage", "the source must be a list of prompts, {file}, {stream} or {history}");
  }
  if ("file" in source) return readRecords(fileBytes(source.file, onProgress), source.file, source.format);
  if ("stream" in source) return readRecords(source.stream, "the input", source.format);
  if (!("history" in source)) return listRecords(source);
  const file = historyFile(source.history, source.env ?? process.env);
  if (!existsSync(file)) throw new InputError("no-history", `${source.history} has no prompt history at ${file}`);
  return historyRecords(source.history, file, readRecords(fileBytes(file, onProgress), file, "jsonl"));
}

async function* listRecords(values: Iterable<unknown> | AsyncIterable<unknown>): AsyncGenerator<SourceRecord> {
  for await (const value of values) yield { value };
}

async function* fileBytes(path: string, onProgress?: OnProgress): AsyncGenerator<Uint8Array> {
  try {
    const { size } = statSync(path);
    let done = 0;
    for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
      if (size > 0) onProgress?.(Math.min(1, done / size));
      yield chunk;
      done += chunk.length;
    }
    onProgress?.(1);
  } catch (error) {
    throw unreadable(path, error);
  }
}
