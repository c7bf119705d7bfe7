import type { PassName } from "../../skills/prompt-structurer/job.js";
import { afterPass, type Reply } from "../../skills/prompt-structurer/passes.js";
import { planJob } from "../../skills/prompt-structurer/plan.js";
import type { Question } from "../../skills/prompt-structurer/question.js";
import { unclearChange } from "../../skills/prompt-structurer/revision/questions.js";
import { haltText } from "../halt-text.js";
import type { Step, StepContext, StepResult } from "../step.js";
import { withBatch } from "./agent.js";
import { decisionIn, haltOf, questionIn } from "./questions.js";
import { doPass } from "./refiners.js";
import { report, requestOf, type State, stateOf, stateSlot } from "./state.js";

function halt(context: StepContext, pass: PassName, state: State, question: Question): StepResult {
  const { status } = question;
  const { input } = report(context, { ...state, question }, { status, stopped: { pass, status } });
  const shown = haltOf(question);
  const heading = status === "FAIL" ? "FAIL: the prompt contradicts itself." : "BLOCKED: something is missing.";
  return { outcome: "BLOCKED", halt: shown, input, text: `${heading}\n\n${haltText(shown)}` };
}

/** Routing looks at the status alone. */
function route(context: StepContext, name: PassName, state: State, reply: Reply): StepResult {
  const { job } = state;
  if (reply.status === "ERROR") {
    const faults = [`${name}: ${reply.error ?? "it gave no cause"}`];
    return {
      outcome: "BLOCKED",
      end: true,
      ...report(context, state, { status: "ERROR", faults, stopped: { pass: name, status: "ERROR" } }),
    };
  }
  if (reply.status !== "PASS") return halt(context, name, state, questionIn(reply, job));
  context.memory.set(stateSlot, { ...state, job: afterPass(name, job, reply) });
  return { outcome: "SUCCESS" };
}

async function runPass(context: StepContext, name: PassName, state: State): Promise<StepResult> {
  const { job } = state;
  if (!job.passes.includes(name)) return { skip: true };
  const question = state.question ?? job.obstacle;
  if (question) return halt(context, name, state, question);
  const reply = await doPass(context, name, state);
  if ("instruction" in reply) return { ask: reply, input: report(context, state, { status: "PENDING" }).input };
  const isByRules = context.run.settings.refiner === "rules" || state.fallback !== undefined;
  if (isByRules && job.revision?.is_open) return halt(context, name, state, unclearChange(job.revision.change));
  return route(context, name, state, reply);
}

/** An answer changes the clauses that every pass rests on, so the run starts over with it. */
function answered(context: StepContext, before: State, question: Question, text: string): State | undefined {
  const decision = decisionIn(text, question);
  if (decision === "abandon") return undefined;
  // The answer to "what is the whole new prompt?" takes the place of the change too.
  const decisions = [...before.decisions, question.code === "new-task" ? { ...decision, change: "" } : decision];
  const job = planJob(requestOf(context), context.run.settings.mode === "mini", decisions);
  const state = {
    ...before,
    job,
    decisions,
    question: undefined,
    repairs: 0,
    faults: [],
    replies: undefined,
    batch: undefined,
  };
  context.memory.set(stateSlot, state);
  return state;
}

export function passStep(name: PassName, first: PassName): Step {
  return {
    id: name,
    run(context): StepResult | Promise<StepResult> {
      const { event } = context;
      const state = stateOf(context);
      const all = event.type === "submit" ? withBatch(state, event.submission) : undefined;
      if (all) {
        context.memory.set(stateSlot, all);
        const [start = first] = all.job.passes;
        return name === start ? runPass({ ...context, event: { type: "enter" } }, name, all) : { back: start };
      }
      if (event.type !== "answer" || !state.question) return runPass(context, name, state);
      const next = answered(context, state, state.question, event.text);
      if (!next) return { abandon: true };
      return name === first ? runPass(context, name, next) : { back: first };
    },
  };
}
