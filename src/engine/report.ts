import type { WorkReport } from "../../directives/work.js";
import { currentStepId, type RunRecord, type RunStatus } from "../runs/record.js";
import type { Session } from "./session.js";
import { stepContext } from "./step-context.js";
import { workOf } from "./workflows.js";

export interface Report extends WorkReport {
  run: string;
  status: RunStatus;
  step: string;
}

export async function report(session: Session, record: RunRecord, prose: boolean): Promise<Report> {
  const work = await workOf(record, "report");
  const { id, status } = record;
  const stage = status === "done" || status === "abandoned" ? status : "open";
  const shown = await work.report(stepContext(session, record), stage, prose);
  return { run: id, status, step: currentStepId(record), ...shown };
}
