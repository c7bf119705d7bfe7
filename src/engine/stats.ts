import { isDeepStrictEqual } from "node:util";
import type { Endings } from "../../directives/work.js";
import { InputError } from "../../resolvers/input-error.js";
import type { RunRecord } from "../runs/record.js";
import { isAtGate, isOpen } from "../runs/run-state.js";
import { storedRuns } from "../runs/select-run.js";
import { type RunSummary, runSummary } from "./run-view.js";
import type { Session } from "./session.js";
import { stepContext } from "./step-context.js";
import { loadWork } from "./workflows.js";

/** What the stored `work` runs of one worktree came to. */
export interface Stats {
  runs: number;
  /** Passed the gate with no question to the user. */
  silent: number;
  /** The gate's halts, by what the user made of them. */
  halts: { total: number; changed_request: number; confirmed: number; abandoned: number; unanswered: number };
  /** The agent's "done" was sent back `total` times in `runs` runs. `reasons` counts the times by problem id. */
  sent_back: { total: number; runs: number; reasons: Record<string, number> };
  verified: number;
  /** Finished, but not Verified. */
  unverified: number;
  abandoned: number;
  open: number;
  /** In none of the other counts. */
  unreadable: number;
}

type HaltEnd = Exclude<keyof Stats["halts"], "total">;

/** What the user can put into a request at the gate: words of their own, or an edit of an assumption. */
function usersPart({ input }: RunRecord): unknown {
  return [input.data.answers ?? [], input.data.assumptions ?? [], input.data.amendments ?? []];
}

/** Every revision is kept, so a halt's end is the difference between it and the next that no longer shows it. */
function gateHalts(revisions: RunRecord[]): HaltEnd[] {
  return revisions.flatMap((record, index): HaltEnd[] => {
    const next = revisions[index + 1];
    if (!record.halt || !isAtGate(record)) return [];
    if (!next) return ["unanswered"];
    if (next.status === "abandoned") return ["abandoned"];
    if (!isDeepStrictEqual(usersPart(record), usersPart(next))) return ["changed_request"];
    return next.halt?.id === record.halt.id ? [] : ["confirmed"];
  });
}

function isVerified(session: Session, record: RunRecord, { endedVerified }: Endings): boolean {
  const isFinishedWork = record.workflow === "work" && record.status === "done";
  return isFinishedWork && endedVerified(stepContext(session, record));
}

/** Reads all that can fail before it counts anything. */
function count(stats: Stats, session: Session, record: RunRecord, endings: Endings): void {
  const halts = gateHalts(session.store.history(record.id));
  const returns = endings.returnsOf(stepContext(session, record));
  const verified = isVerified(session, record, endings);
  stats.runs++;
  if (halts.length === 0 && record.outcomes[record.steps[0]?.id ?? ""] === "SUCCESS") stats.silent++;
  stats.halts.total += halts.length;
  for (const end of halts) stats.halts[end]++;
  stats.sent_back.total += returns.length;
  if (returns.length > 0) stats.sent_back.runs++;
  for (const id of returns.flatMap((ids) => [...new Set(ids)])) {
    stats.sent_back.reasons[id] = (stats.sent_back.reasons[id] ?? 0) + 1;
  }
  if (isOpen(record)) stats.open++;
  else if (record.status === "abandoned") stats.abandoned++;
  else stats[verified ? "verified" : "unverified"]++;
}

export async function projectStats(session: Session): Promise<Stats> {
  const endings = await (await loadWork()).endings();
  const stats: Stats = {
    runs: 0,
    silent: 0,
    halts: { total: 0, changed_request: 0, confirmed: 0, abandoned: 0, unanswered: 0 },
    sent_back: { total: 0, runs: 0, reasons: {} },
    verified: 0,
    unverified: 0,
    abandoned: 0,
    open: 0,
    unreadable: 0,
  };
  for (const stored of storedRuns(session.store)) {
    try {
      if ("error" in stored) throw stored.error;
      if (stored.record.workflow === "work") count(stats, session, stored.record, endings);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      stats.unreadable++;
    }
  }
  return stats;
}

export async function runSummaries(session: Session): Promise<RunSummary[]> {
  const endings = await (await loadWork()).endings();
  return storedRuns(session.store).map((stored) => {
    try {
      return runSummary(stored, "record" in stored && isVerified(session, stored.record, endings));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return runSummary({ id: stored.id, error }, false);
    }
  });
}
