import type { Halt, Outcome, RunInput } from "../../directives/step.js";
import { oneLine } from "../../skills/wording.js";
import { currentStepId, type RunRecord, type RunStatus } from "../runs/record.js";
import type { StoredRun } from "../runs/select-run.js";
import { type Session, toolCall } from "./session.js";

/** A run as every door shows it. */
export interface RunView {
  run: string;
  workflow: string;
  status: RunStatus;
  step: string;
  outcomes: Record<string, Outcome>;
  input: RunInput;
  /** `null` unless the user must answer. */
  halt: (Halt & { id: string }) | null;
  /** What the agent must do now, with the exact command. */
  next: string | null;
  /** That command alone, as a command line even where `next` names a tool. */
  next_command: string | null;
  /** The rendered Markdown. */
  text: string;
}

export function runView(session: Session, record: RunRecord): RunView {
  const { id, workflow, status, outcomes, input, halt } = record;
  const step = currentStepId(record);
  const resume = session.command("resume", id);
  const unfinished = { instruction: `The ${step} step has yet to finish. Run \`${resume}\`.`, command: resume };
  const ask = status === "running" ? unfinished : record.ask;
  const tool = ["submit", "resume"].find((name) => ask?.command === toolCall(name, id));
  return {
    run: id,
    workflow,
    status,
    step,
    outcomes,
    input,
    halt,
    next: ask?.instruction ?? null,
    next_command: tool ? session.commandLine(tool, id) : (ask?.command ?? null),
    text: status === "running" ? unfinished.instruction : record.text,
  };
}

export type RunSummary =
  | (Pick<RunView, "run" | "workflow" | "status" | "step" | "outcomes"> & {
      created_at: string;
      title: string;
      /** It ended Verified. Only `report` says whether that still holds for the present tree. */
      verified: boolean;
    })
  | { run: string; status: "damaged"; error: string };

export function runSummary(stored: StoredRun, verified: boolean): RunSummary {
  if ("error" in stored) return { run: stored.id, status: "damaged", error: stored.error.message };
  const { id, workflow, status, outcomes, created_at, input } = stored.record;
  const words = String(input.data.title ?? input.data.prompt ?? input.data.raw ?? "").trim();
  const title = [...oneLine(words.slice(0, 400))].slice(0, 80).join("");
  return { run: id, workflow, status, step: currentStepId(stored.record), outcomes, created_at, title, verified };
}
