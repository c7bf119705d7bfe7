import type * as z from "zod";
import { firstIssue } from "../resolvers/document.js";
import { InputError } from "../resolvers/input-error.js";

/** A named, typed place in a run's record. */
export interface Slot<Value> {
  key: string;
  schema: z.ZodType<Value>;
}

/** What steps remember between processes. Writes are committed with the step's result, or not at all. */
export class Memory {
  readonly values: Record<string, unknown>;

  constructor(
    private readonly runId: string,
    stored: Readonly<Record<string, unknown>>,
  ) {
    this.values = { ...stored };
  }

  get<Value>({ key, schema }: Slot<Value>): Value | undefined {
    return Object.hasOwn(this.values, key) ? parseStored(this.runId, key, schema, this.values[key]) : undefined;
  }

  set<Value>({ key }: Slot<Value>, value: Value): void {
    this.values[key] = value;
  }

  delete<Value>({ key }: Slot<Value>): void {
    delete this.values[key];
  }
}

/** Reads a part of the record that the engine itself treats as opaque. */
export function parseStored<Value>(runId: string, part: string, schema: z.ZodType<Value>, value: unknown): Value {
  const parsed = schema.safeParse(value);
  if (!parsed.success)
    throw new InputError("damaged-run", `run ${runId} is damaged: ${part}: ${firstIssue(parsed.error)}`);
  return parsed.data;
}
