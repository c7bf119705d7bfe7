import * as z from "zod";
import { checked } from "../arguments.js";
import { isOpen } from "./run-state.js";
import type { RunStore } from "./run-store.js";
import { storedRuns } from "./select-run.js";

export interface PruneOptions {
  /** The time since a run ended: `"12h"`, `"30d"`, `"8w"`, or a number of days. Defaults to 30 days. */
  olderThan?: string | number;
  dryRun?: boolean;
}

export interface PruneResult {
  dry_run: boolean;
  /** The runs that were removed, or would be. */
  removed: string[];
  kept: { open: number; recent: number; unreadable: number };
}

const AGE = /^(\d+(?:\.\d+)?)([hdw]?)$/;
const HOURS: Record<string, number> = { h: 1, d: 24, "": 24, w: 7 * 24 };
const EXPECTED_AGE = "expected an age such as 12h, 30d or 8w";

function milliseconds(age: string): number {
  const [, count, unit = ""] = AGE.exec(age) ?? [];
  return Number(count) * (HOURS[unit] ?? 0) * 60 * 60 * 1000;
}

/** Removes runs that have ended. One that cannot be read may be open, so it stays. */
export function prune(store: RunStore, now: Date, options: PruneOptions): PruneResult {
  const schema = z.strictObject({ olderThan: z.unknown().optional(), dryRun: z.boolean().optional() });
  const { olderThan = "30d", dryRun = false } = checked(schema, options, "the options");
  const age = checked(z.string().regex(AGE, EXPECTED_AGE), String(olderThan), "the age");
  const cutoff = now.getTime() - milliseconds(age);

  const result: PruneResult = { dry_run: dryRun, removed: [], kept: { open: 0, recent: 0, unreadable: 0 } };
  for (const stored of storedRuns(store)) {
    if ("error" in stored) result.kept.unreadable++;
    else if (isOpen(stored.record)) result.kept.open++;
    else if (Date.parse(stored.record.updated_at) <= cutoff && (dryRun || store.remove(stored.record)))
      result.removed.push(stored.id);
    else result.kept.recent++;
  }
  return result;
}
