import { Memory } from "../../directives/memory.js";
import type { StepContext, StepEvent } from "../../directives/step.js";
import { systemPrompt } from "../models/system-prompts.js";
import type { RunRecord } from "../runs/record.js";
import { ensureStateFolder, statePath } from "../runs/state-folder.js";
import type { Session } from "./session.js";

export function stepContext(
  session: Session,
  record: RunRecord,
  event: StepEvent,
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
    project: session.project,
    env: session.env,
    // Which provider may be used is for the present settings to say, never for a stored run.
    get model(): StepContext["model"] {
      return session.model();
    },
    systemPrompt: (path, builtIn) => systemPrompt(root, path, builtIn),
    earlierMessages: () => [],
    logger: session.logger,
    now: () => session.now(),
    door: session.door,
    command: (subcommand) => session.command(subcommand, id),
    warn: (message) => session.warn(message),
    progress: (message) => session.options.onProgress?.(message),
  };
}
