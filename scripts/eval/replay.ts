import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { InputError } from "../../resolvers/input-error.js";
import { createEngine, type Engine } from "../../src/engine/engine.js";
import type { RunView } from "../../src/engine/run-view.js";
import type { Case } from "./reading-sets.js";
import { readRows } from "./rows.js";

export const READINGS_FILE = "readings.jsonl";
const readingRow = z.object({ id: z.string(), written_by: z.literal("model"), submission: z.unknown() });
export type RecordedReading = z.infer<typeof readingRow>;

export function recordedReadings(folder: string): Map<string, RecordedReading> {
  const path = join(folder, READINGS_FILE);
  return new Map((existsSync(path) ? readRows(path, readingRow) : []).map((row) => [row.id, row]));
}

/** An engine with no repository in view, and none of this user's settings. */
export async function withEngine<Result>(use: (engine: Engine) => Promise<Result>): Promise<Result> {
  const cwd = mkdtempSync(join(tmpdir(), "workgate-eval-"));
  try {
    return await use(createEngine({ cwd, env: { HOME: cwd }, conversation: null, onWarning: () => {} }));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

export function start(engine: Engine, { text }: Case): Promise<RunView> {
  return engine.work(text, { mode: "max", refiner: "agent" });
}

export function waitsForReading({ step, status }: RunView): boolean {
  return step === "refine" && status === "awaiting_agent";
}

export interface Replayed extends Case {
  /** `unread`: the gate asks for a reading, and none is recorded. */
  result: "passed" | "halted" | "returned" | "unread";
  /** A plain question that the rules call clear goes to no agent. */
  submitted: boolean;
  readType?: unknown;
  /** The halt's code, or why it was returned. */
  why?: string;
}

async function replayOne(engine: Engine, row: Case, reading: RecordedReading | undefined): Promise<Replayed> {
  let view = await start(engine, row);
  const submitted = waitsForReading(view);
  if (submitted && !reading) return { ...row, result: "unread", submitted: false };
  try {
    if (submitted) view = await engine.submit(reading?.submission, { run: view.run });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...row, result: "returned", submitted, why: error.message };
  }
  if (waitsForReading(view)) return { ...row, result: "returned", submitted, why: view.text };
  const result = view.outcomes.refine === "SUCCESS" ? "passed" : "halted";
  return { ...row, result, submitted, readType: view.input.data.request_type, why: view.halt?.code };
}

/** Starts a real run for each case, and hands in its recorded reading. */
export function replay(rows: Case[], readings: Map<string, RecordedReading>): Promise<Replayed[]> {
  return withEngine(async (engine) => {
    const replayed: Replayed[] = [];
    for (const row of rows) replayed.push(await replayOne(engine, row, readings.get(row.id)));
    return replayed;
  });
}
