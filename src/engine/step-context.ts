import { existsSync } from "node:fs";
import { Memory } from "../../directives/memory.js";
import type { StepContext, StepEvent } from "../../directives/step.js";
import { findProjectRoot, type ProjectRoot } from "../../resolvers/project-root.js";
import { hostNamed } from "../hosts/list.js";
import { messagesBefore } from "../hosts/transcript.js";
import { systemPrompt } from "../models/system-prompts.js";
import type { RunRecord } from "../runs/record.js";
import { ensureStateFolder, statePath } from "../runs/state-folder.js";
import type { Session } from "./session.js";

/** Once a run's worktree is removed, whatever was kept of its work has been merged into the one that stores it. */
function worktreeOf({ here, project }: Session, { worktree }: RunRecord): ProjectRoot {
  if (!worktree || !existsSync(worktree)) return project;
  return worktree === here.root ? here : findProjectRoot(worktree);
}

/** Read when asked for, so that the run keeps no copy of the conversation. */
function earlierMessages({ host: name, transcript }: RunRecord): string[] {
  const host = hostNamed(name);
  return host && transcript ? messagesBefore(transcript, host) : [];
}

/** Without an event, it is for reading a run outside any step. */
export function stepContext(
  session: Session,
  record: RunRecord,
  event: StepEvent = { type: "resume" },
  waitUntil: number = session.waitUntil(),
): StepContext {
  const { root } = session.project;
  const { id, input, settings, outcomes, halt } = record;
  return {
    event,
    run: { id, input, settings, outcomes, halt },
    memory: new Memory(id, record.memory),
    folder: { path: statePath(root, "work", id), create: () => ensureStateFolder(root, "work", id) },
    waitUntil,
    signal: session.options.signal,
    project: worktreeOf(session, record),
    env: session.env,
    // Which provider may be used is for the present settings to say, never for a stored run.
    get model(): StepContext["model"] {
      return session.model();
    },
    systemPrompt: (path, builtIn) => systemPrompt(root, path, builtIn),
    earlierMessages: () => earlierMessages(record),
    directiveSets: session.options.directiveSets ?? [],
    logger: session.logger,
    now: () => session.now(),
    door: session.door,
    command: (subcommand) => session.command(subcommand, id),
    warn: (message) => session.warn(message),
    progress: (message) => session.options.onProgress?.(message),
  };
}
