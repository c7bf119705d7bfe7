import { ScratchError } from "../../../resolvers/tree/scratch-copy.js";
import type { CriterionFinding, Evidence } from "./findings.js";
import { hasPassed } from "./test-runs.js";
import type { TimedCommand, Version, Workspace } from "./workspace.js";

const ROUNDS = 5;
/** Past this, a run is long enough that three of each tell. */
const LONG_SECONDS = 10;
/** A smaller gain is lost in the cost of starting a process. */
const LEAST_GAIN = 0.1;

const shown = (seconds: number): string => `${Number(seconds.toPrecision(3))} s`;
const median = (sorted: number[]): number => sorted[Math.floor(sorted.length / 2)] ?? 0;

/** Beyond the noise: but for one outlier, every run is quicker than the quickest before. */
export function isFaster(before: number[], after: number[]): boolean {
  const [old = [], now = []] = [before, after].map((times) => times.toSorted((a, b) => a - b));
  const slowest = now.at(now.length < ROUNDS ? -1 : -2) ?? Number.POSITIVE_INFINITY;
  return slowest < (old[0] ?? 0) && median(now) < median(old) * (1 - LEAST_GAIN);
}

/** Each tree has a copy of its own, and one run that does not count, so that no build is timed. */
async function timeInTurns(
  workspace: Workspace,
  trees: Version[],
  command: TimedCommand,
): Promise<number[][] | string> {
  const times: number[][] = trees.map(() => []);
  for (let attempt = 0, rounds = ROUNDS; attempt <= rounds; attempt += 1) {
    for (const [index, version] of trees.entries()) {
      const run = await workspace.runOn({ ...version, copy: index === 0 ? "timed before" : "timed after" }, command, {
        attempt: -1 - attempt,
      });
      if (!hasPassed(run) && !(index === 0 && run.timed_out)) {
        return `it does not pass in a copy of the ${index === 0 ? "starting" : "present"} source, so it cannot be timed`;
      }
      if (run.seconds > LONG_SECONDS) rounds = 3;
      if (attempt > 0) times[index]?.push(run.seconds);
    }
  }
  return times;
}

export async function measure(
  workspace: Workspace,
  versions: { before: Version; present: Version },
  command: TimedCommand,
  evidence: Omit<Evidence, "note">,
): Promise<CriterionFinding> {
  const times = await timeInTurns(workspace, [versions.before, versions.present], command).catch((error) => {
    if (error instanceof ScratchError) return error.message;
    throw error;
  });
  if (typeof times === "string") return { status: "could-not-run", evidence: { ...evidence, note: times } };
  const [old = [], now = []] = times;
  const [before = 0, after = 0] = times.map((runs) => median(runs.toSorted((a, b) => a - b)));
  const figures = `${shown(before)} before, ${shown(after)} after (medians of ${now.length} runs each, in turns)`;
  const timed = { ...evidence, seconds: { before, after } };
  return isFaster(old, now)
    ? { status: "proven", evidence: { ...timed, note: figures } }
    : {
        status: "failed",
        shortcoming: "not-faster",
        evidence: { ...timed, note: `no gain beyond the noise: ${figures}` },
      };
}
