import { listed } from "../../skills/wording.js";
import { setNamed } from "../directive-sets.js";
import type { Step, StepContext, StepResult } from "../step.js";
import { wholeRequest, workData } from "../work-input.js";
import { carriedSlot } from "./amend/pending.js";
import { advance, countsOf } from "./delivery-loop.js";
import { startOf } from "./start.js";
import {
  askForRepair,
  askToSubmit,
  briefing,
  checkCommand,
  evidenceTemplate,
  paragraphs,
  takeSummary,
} from "./submissions.js";
import { type Task, taskOf } from "./task.js";

/** Says only what this run's kinds of criteria call for. */
function evidenceRequest(
  context: StepContext,
  { needs_evidence, request_type }: Task,
): { text: string; template: string[] } {
  const criteria = workData(context.run).reconstructed_ac.map((criterion, index) => ({
    ...criterion,
    number: index + 1,
  }));
  const isOnlyRules = criteria.every(({ rule }) => rule && rule.type !== "version");
  const carried = context.memory.get(carriedSlot) ?? [];
  const open = criteria.filter(
    ({ kind, rule, number }) =>
      kind !== "look" && !carried.includes(number) && (!rule || (isOnlyRules && rule.type === "reach")),
  );
  const having = (kind: string): number[] => open.filter((one) => one.kind === kind).map(({ number }) => number);
  const [kept, timed] = [having("keep"), having("measure")];
  const shown = isOnlyRules ? [] : having("diff");
  const tested = open.map(({ number }) => number).filter((number) => !timed.includes(number));
  const hasTests = request_type !== "documentation" && startOf(context).gates?.some(({ kind }) => kind === "tests");
  const check = `\`${checkCommand(context, String(tested[0] ?? 1))}\``;
  const numbers = (list: number[]): string => listed(list.map(String));
  const keeps = "pass on the starting source and now";
  const fails = "fail on the starting source and pass now";
  const isUnsorted = open.length > 1 && open.some(({ kind }) => !kind);
  const stays = isUnsorted ? "what must stay as it is" : numbers(kept);
  const others = [stays && `for ${stays}: pass both times`, shown.length > 0 && `for ${numbers(shown)}: pass now`];
  const but = others.filter(Boolean).join("; ");
  const alike = kept.length === tested.length ? keeps : shown.length === tested.length && "pass now";
  const rule = `must ${alike || `${fails}${but && ` (${but})`}`}`;
  const lines = [
    tested.length > 0 &&
      (hasTests
        ? `${tested.length > 1 ? `Name a test of its own for each of ${numbers(tested)}` : `Name a test, or a test file, for ${tested[0]}`}: it ${rule}. Where no test fits, bind a command, such as a grep for text: ${check}.`
        : `Bind a command to ${numbers(tested)}: ${check}. It has no shell, and ${rule}.`),
    tested.length > 0 && !needs_evidence && "With no evidence the run still ends, but not verified.",
    timed.length > 0 &&
      `For ${numbers(timed)}, bind a command that runs the slow case a fixed number of times, to be timed on both trees: \`${checkCommand(context, `${timed[0]} --faster`)}\`.`,
  ];
  return { text: lines.filter(Boolean).join(" "), template: hasTests ? evidenceTemplate(tested) : [] };
}

function assumptionList({ run }: StepContext): string | false {
  const { assumptions, confirmed_by, answers } = workData(run);
  const agreed = [...answers.map((answer) => `the user added: ${answer}`), ...assumptions];
  return (
    confirmed_by !== null &&
    agreed.length > 0 &&
    ["Agreed at the gate:", ...agreed.map((line) => `- ${line}`)].join("\n")
  );
}

function ask(context: StepContext, task: Task): StepResult {
  const opening = paragraphs(countsOf(context).feedback, briefing(context), assumptionList(context));
  if (task.yields === "findings") {
    const request = "Find out what was asked. No diff or test is needed.";
    return askToSubmit(context, paragraphs(opening, request), [
      "summary: |",
      "  <your findings, and what each rests on>",
    ]);
  }
  const { brief: own } = setNamed(context, task.directive_set) ?? {};
  // A plan that came with the reading had no place for it.
  const wasAsked = task.plan_type && !workData(context.run).plan;
  const brief = own && !wasAsked && context.memory.get(own.slot) === undefined ? own : undefined;
  const runsGates = Boolean(startOf(context).gates?.length);
  const request = `${task.yields === "change" ? "Make the change." : "Do what was asked."}${runsGates ? " On submit, workgate runs the project's tests and other gates." : ""}`;
  const evidence = evidenceRequest(context, task);
  return askToSubmit(context, paragraphs(opening, `${request} ${evidence.text}`.trim(), brief?.instruction), [
    "summary: |",
    "  <what you did, and why>",
    ...evidence.template,
    ...(brief?.template ?? []),
  ]);
}

const NO_CHANGE =
  "Nothing has changed: git shows the same tree as at the start of the run. Make the change. " +
  "If none is right, say why in the summary, and the user will be asked.";

async function isUntouched(context: StepContext, { yields }: Task): Promise<boolean> {
  const [{ workspaceOf }, { lacksChange }] = [await import("./run-workspace.js"), await import("./proof/standing.js")];
  return lacksChange(workspaceOf(context), { yields, request: wholeRequest(workData(context.run)) });
}

export const implementStep: Step = {
  id: "implement",
  async run(context): Promise<StepResult> {
    const { event } = context;
    const task = taskOf(context);
    if (event.type !== "submit") return ask(context, task);
    setNamed(context, task.directive_set);
    takeSummary(context, event.submission);
    const lacksChange = await isUntouched(context, task);
    if (advance(context, "implementing", { type: "submitted", lacksChange }) === "implementing") {
      const early = startOf(context).edited_at_gate.join(", ");
      return askForRepair(
        context,
        paragraphs(NO_CHANGE, early && `Edits made while the gate was halted count as the user's: ${early}.`),
      );
    }
    return lacksChange ? { outcome: "PARTIAL", proceed: true } : { outcome: "SUCCESS" };
  },
};
