import { commandLine } from "../../resolvers/commands/command-line.js";
import type { Step, StepContext, StepResult } from "../step.js";
import { DESIGN_REQUEST, DESIGN_TEMPLATE } from "../ui/design-brief.js";
import { workData } from "../work-input.js";
import { noteProgress, progressOf } from "./progress.js";
import { startOf } from "./start.js";
import { askForRepair, askToSubmit, briefing, checkCommand, paragraphs, takeSummary } from "./submissions.js";
import { type Task, taskOf } from "./task.js";

function evidenceRequest(context: StepContext, { needs_evidence }: Task): string | undefined {
  const count = workData(context.run).reconstructed_ac.length;
  if (count === 0) return undefined;
  if (!needs_evidence)
    return `Checks are optional here: \`${checkCommand(context, "1")}\` shows that a criterion holds.`;
  return [
    "Bind each criterion to a command that exits 0 only if it holds, such as a test. One command may serve several:",
    `\`${checkCommand(context, count > 1 ? "1,2" : "1")}\``,
    "It runs with no shell, here and on a copy of the starting source that has your new tests: failing there proves the work.",
    "Rules about which files may change need no check. Any other criterion left without one halts the run for the user.",
  ].join("\n");
}

function suiteNotice(context: StepContext): string {
  const { test_command } = startOf(context);
  return test_command ? ` When you submit, workgate runs \`${commandLine(test_command.argv)}\` itself.` : "";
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
  const { feedback } = progressOf(context);
  const opening = paragraphs(feedback, briefing(context), assumptionList(context));
  if (task.yields === "findings") {
    const request = "Find out what was asked. No diff or test is needed.";
    return askToSubmit(context, paragraphs(opening, request), [
      "summary: |",
      "  <your findings, and what each rests on>",
    ]);
  }
  const wantsDesign = task.directive_set === "ui" && !task.plan_type;
  const request = `${task.yields === "change" ? "Make the change." : "Do what was asked."}${suiteNotice(context)}`;
  return askToSubmit(
    context,
    paragraphs(opening, request, wantsDesign && DESIGN_REQUEST, evidenceRequest(context, task)),
    ["summary: |", "  <what you did, and why>", ...(wantsDesign ? DESIGN_TEMPLATE : [])],
  );
}

const NO_CHANGE =
  "Nothing has changed: git shows the same tree as at the start of the run. Make the change. " +
  "If none is right, say why in the summary, and the user will be asked.";

export const implementStep: Step = {
  id: "implement",
  async run(context): Promise<StepResult> {
    const { event } = context;
    const task = taskOf(context);
    if (event.type !== "submit") return ask(context, task);
    takeSummary(context, event.submission);
    const { Workbench } = await import("./evidence/workbench.js");
    const isMissing = task.yields === "change" && new Workbench(context).isUntouched();
    if (isMissing && !progressOf(context).told_no_change) {
      noteProgress(context, { told_no_change: true });
      const early = startOf(context).edited_at_gate.join(", ");
      return askForRepair(
        context,
        paragraphs(NO_CHANGE, early && `Edits made while the gate was halted count as the user's: ${early}.`),
      );
    }
    noteProgress(context, { feedback: "" });
    return isMissing ? { outcome: "PARTIAL", proceed: true } : { outcome: "SUCCESS" };
  },
};
