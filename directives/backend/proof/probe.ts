import { type Mutation, mutationsOf } from "../../../resolvers/probe/mutations.js";
import { isCode, isExample } from "../../../resolvers/runners/test-files.js";
import { ScratchError } from "../../../resolvers/tree/scratch-copy.js";
import { presentText, startingText } from "./changed-files.js";
import { type Comparison, type Exhibit, outcomeIn, runExhibit } from "./compare.js";
import type { Probe } from "./findings.js";
import type { Versions } from "./versions.js";
import type { Workspace } from "./workspace.js";

/** One command to run on each mutation, and the pieces of evidence that its results speak for. */
export interface ProbeTarget {
  exhibit: Exhibit;
  parts: Exhibit[];
}

/** Evidence that proves nothing until it catches a mutation which its `rivals` do not. */
export interface Challenge {
  exhibit: Exhibit;
  rivals: Exhibit[];
}

interface Probed {
  probe: Probe | null;
  met: Set<Challenge>;
  /** There were mutations, and every one was tried. */
  isExhaustive: boolean;
}

interface ProbeRequest {
  targets: ProbeTarget[];
  /** These get a few mutations even when the time is up. */
  challenges: Challenge[];
  seconds: number;
  /** Undoing a hunk of a refactor changes nothing, and is meant to. */
  undoes: boolean;
}

const MOST_FILES = 100;
const MOST_TRIES_FOR_PROOF = 12;
/** Past the first few tries, a slow build or suite is not worth more than this. */
const [FEWEST_TRIES_FOR_PROOF, MOST_SECONDS_FOR_PROOF] = [6, 120];
/** What a run costs beyond its own time. */
const OVERHEAD_SECONDS = 0.1;

function mutationsIn({ start, source }: Versions): Mutation[] {
  const code = source.filter(({ path, after }) => after !== null && isCode(path));
  const main = code.filter(({ path }) => !isExample(path));
  const files = (main.length > 0 ? main : code).slice(0, MOST_FILES);
  return mutationsOf(
    files.map(({ path, before }) => ({
      path,
      before: before === null ? null : startingText(start, path),
      after: presentText(start, path),
    })),
  );
}

interface Attempt {
  seconds: number;
  /** `false` when it did not build, and so says nothing. */
  ran: boolean;
  catchers: Exhibit[];
}

async function tryMutation(
  workspace: Workspace,
  versions: Versions,
  mutation: Mutation,
  targets: ProbeTarget[],
): Promise<Attempt> {
  const attempt: Attempt = { seconds: 0, ran: false, catchers: [] };
  const outcomes = new Set<Comparison["before"]>();
  for (const { exhibit, parts } of targets) {
    const control = await runExhibit(workspace, versions.present(), exhibit);
    // A mutation can make a loop endless.
    const command = { ...exhibit.command, seconds: Math.min(exhibit.command.seconds, 3 + 4 * control.seconds) };
    const run = await runExhibit(workspace, versions.mutated(mutation), { ...exhibit, command });
    attempt.seconds += run.preparing + run.seconds + OVERHEAD_SECONDS;
    for (const part of parts.filter((part) => outcomeIn(control, part).before === "passed")) {
      const { before } = outcomeIn(run, part);
      outcomes.add(before);
      if (before === "failed") attempt.catchers.push(part);
    }
  }
  // Where one test no longer loads, the others' passing does not make it a survivor.
  attempt.ran = outcomes.has("failed") || (outcomes.has("passed") && outcomes.size === 1);
  return attempt;
}

/**
 * Would the tests notice? Time is counted from the runs' own records, so that a proof which is asked for again stops
 * at the same mutation.
 */
export async function probe(
  workspace: Workspace,
  versions: Versions,
  { targets, challenges, seconds, undoes }: ProbeRequest,
): Promise<Probed> {
  const met = new Set<Challenge>();
  if (targets.length === 0 || (seconds === 0 && challenges.length === 0))
    return { probe: null, met, isExhaustive: false };
  const mutations = mutationsIn(versions).filter(({ kind }) => undoes || kind === "mutation");
  const found: Probe = { tried: 0, caught: 0, untried: mutations.length, survivors: [] };
  let spent = 0;
  for (const [index, mutation] of mutations.entries()) {
    const waiting = challenges.filter((challenge) => !met.has(challenge));
    const hasTime = spent < seconds;
    const hasTries =
      index < FEWEST_TRIES_FOR_PROOF ||
      (index < MOST_TRIES_FOR_PROOF * challenges.length && spent < MOST_SECONDS_FOR_PROOF);
    if (!hasTime && (waiting.length === 0 || !hasTries)) break;
    const attempt = await tryMutation(workspace, versions, mutation, targets).catch((error) => {
      if (!(error instanceof ScratchError)) throw error;
    });
    if (!attempt) break;
    spent += attempt.seconds;
    found.untried -= 1;
    if (!attempt.ran) continue;
    found.tried += 1;
    const catches = (exhibit: Exhibit): boolean => attempt.catchers.includes(exhibit);
    for (const challenge of waiting)
      if (catches(challenge.exhibit) && !challenge.rivals.some(catches)) met.add(challenge);
    const { path, line, change } = mutation;
    if (attempt.catchers.length > 0) found.caught += 1;
    else found.survivors.push({ path, line, change });
  }
  found.survivors.sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line);
  return {
    probe: seconds > 0 && found.tried > 0 ? found : null,
    met,
    isExhaustive: found.tried > 0 && found.untried === 0,
  };
}
