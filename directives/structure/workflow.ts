import { PASS_NAMES } from "../../skills/prompt-structurer/job.js";
import { echoJob, planJob } from "../../skills/prompt-structurer/plan.js";
import { review } from "../../skills/prompt-structurer/review.js";
import { findXml, isContract } from "../../skills/prompt-structurer/xml/read.js";
import type { StepContext, StepResult, Workflow } from "../step.js";
import { passStep } from "./pass-step.js";
import { report, requestOf, stateOf, stateSlot } from "./state.js";

const REPAIR_CYCLES = 3;
/** More than any real contract has, and a bound on what is printed for any other. */
const FAULTS_KEPT = 100;

/** Why the text goes back as it came, if it does. */
function echoReason(context: StepContext): string | undefined {
  if (context.run.settings.mode === "off") return "structuring is off for this prompt";
  const { prompt, change, suite } = requestOf(context);
  const found = change || suite ? undefined : findXml(prompt);
  if (!found || "error" in found || !isContract(found.root)) return undefined;
  context.warn("the text is already a contract, and is left as it is; use --change to revise it");
  return "the text is already a contract";
}

function begin(context: StepContext): void {
  const reason = echoReason(context);
  const job = reason ? echoJob(reason) : planJob(requestOf(context), context.run.settings.mode === "mini", []);
  context.memory.set(stateSlot, { job, decisions: [], repairs: 0, faults: [] });
}

/** A failed check goes back to the earliest pass concerned, and so through all after it. */
function check(context: StepContext): StepResult {
  const state = stateOf(context);
  const { job, repairs } = state;
  const assembly = job.yields["xml-prompt-assembler"];
  if (!assembly)
    return { outcome: "SUCCESS", ...report(context, state, { status: "PASS", xml: requestOf(context).prompt }) };
  const { xml, faults: found } = review(job, assembly);
  const [earliest] = found;
  if (!earliest) return { outcome: "SUCCESS", ...report(context, state, { status: "PASS", xml }) };
  const faults = found
    .slice(0, FAULTS_KEPT)
    .map(({ pass, message }) => (state.batch ? `${pass}: ${message}` : message));
  if (repairs === REPAIR_CYCLES)
    return { outcome: "PARTIAL", end: true, ...report(context, state, { status: "REPAIR_NEEDED", xml, faults }) };
  const sound = PASS_NAMES.slice(0, PASS_NAMES.indexOf(earliest.pass));
  const yields = Object.fromEntries(sound.map((pass) => [pass, job.yields[pass]]));
  context.memory.set(stateSlot, {
    ...state,
    job: { ...job, yields },
    repairs: repairs + 1,
    faults,
    batch: state.batch && "refused",
  });
  return { back: earliest.pass };
}

export const structureWorkflow: Workflow = {
  name: "structure",
  transient: true,
  begin,
  steps: [...PASS_NAMES.map((name) => passStep(name, PASS_NAMES[0])), { id: "contract-check", run: check }],
};
