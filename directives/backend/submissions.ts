import * as z from "zod";
import { firstIssue } from "../../resolvers/document.js";
import { InputError } from "../../resolvers/input-error.js";
import { STATE_FOLDER } from "../../resolvers/project-root.js";
import { excerpt, head } from "../../skills/wording.js";
import type { Slot } from "../memory.js";
import type { Ask, StepContext } from "../step.js";
import { designSchema, designSlot } from "../ui/design-brief.js";
import { workData } from "../work-input.js";

export const summarySlot: Slot<string> = { key: "summary", schema: z.string() };

/** The record is written whole at every step, so it keeps no more than a report would show. */
const LONGEST_SUMMARY = 50_000;
export const ownWords: z.ZodString = z
  .string()
  .trim()
  .min(1)
  .refine(
    (text) => !/^<(?:what you|your findings|the whole change)[^<>]*>$/.test(text),
    "this is still the template's placeholder",
  );
const summarySchema = z.object({ summary: ownWords, design: designSchema.optional() });

export function parseSubmission<Value>(schema: z.ZodType<Value>, submission: unknown, shape: string): Value {
  const parsed = schema.safeParse(submission);
  if (parsed.success) return parsed.data;
  throw new InputError("wrong-shape", `the submission must be ${shape}; ${firstIssue(parsed.error)}`);
}

/** Takes the agent's account of its work. It is shown as the agent's, and decides nothing. */
export function takeSummary({ memory }: StepContext, submission: unknown): void {
  const { summary, design } = parseSubmission(summarySchema, submission, "{summary: text}");
  memory.set(summarySlot, summary.length > LONGEST_SUMMARY ? `${head(summary, LONGEST_SUMMARY)} [cut]` : summary);
  if (design) memory.set(designSlot, design);
}

export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** Enough of the request for an agent that has lost its context. */
export function briefing({ run }: StepContext): string {
  const { goal, prompt, reconstructed_ac } = workData(run);
  const criteria = reconstructed_ac.map(({ text }, index) => `${index + 1}. ${text}`);
  return [
    `Goal: ${excerpt(goal || prompt, 300)}`,
    ...(criteria.length > 0 ? ["Acceptance criteria:", ...criteria] : []),
  ].join("\n");
}

export function checkCommand(context: StepContext, criteria: string): string {
  return `${context.command(`check ${criteria}`)} -- <command>`;
}

/** Ends an instruction with the YAML to hand in. A file under the state folder does not show as a change. */
export function askToSubmit(context: StepContext, instruction: string, template: string[]): { ask: Ask } {
  const command = context.command("submit");
  const how = `Then pipe this YAML to \`${command}\` (or save it as ${STATE_FOLDER}/submission.yml and give that with --file):`;
  return { ask: { instruction: paragraphs(instruction, how, ["```yaml", ...template, "```"].join("\n")), command } };
}

export function askForRepair(context: StepContext, instruction: string): { ask: Ask } {
  return askToSubmit(context, instruction, ["summary: |", "  <the whole change, as it now stands>"]);
}

export function askToResume(context: StepContext, what: string, more?: string): { ask: Ask } {
  const command = context.command("resume");
  const instruction = `${what} still running, in the background. Edit nothing, and run \`${command}\` to go on waiting.`;
  return { ask: { instruction: paragraphs(instruction, more), command } };
}
