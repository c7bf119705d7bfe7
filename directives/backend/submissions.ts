import * as z from "zod";
import { firstIssue } from "../../resolvers/document.js";
import { InputError } from "../../resolvers/input-error.js";
import { STATE_FOLDER } from "../../resolvers/project-root.js";
import { excerpt, head } from "../../skills/wording.js";
import type { Slot } from "../memory.js";
import type { Ask, StepContext } from "../step.js";
import { workData } from "../work-input.js";
import { takeBriefs } from "./briefs.js";
import { type NamedTest, namedTestSchema } from "./proof/claim.js";

export const summarySlot: Slot<string> = { key: "summary", schema: z.string() };
export const namedTestsSlot: Slot<NamedTest[]> = { key: "named_tests", schema: z.array(namedTestSchema) };

/** The record is written whole at every step, so it keeps no more than a report would show. */
const LONGEST_SUMMARY = 50_000;
export const ownWords: z.ZodString = z
  .string()
  .trim()
  .min(1)
  .refine(
    (text) => !/^<(?:what you|your findings|the whole change|its name)[^<>]*>$/.test(text),
    "this is still the template's placeholder",
  );

const number = z.union([
  z.int(),
  z
    .string()
    .regex(/^\d{1,4}$/)
    .transform(Number),
]);
const oneOrMore = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z.preprocess((value) => [value ?? []].flat(), z.array(item).max(200));
export const criterionNumbers: z.ZodType<number[]> = oneOrMore(number);

const testNames = oneOrMore(ownWords.max(1000));
const namedSchema = z
  .object({ criterion: criterionNumbers, criteria: criterionNumbers, test: testNames, tests: testNames })
  .transform((entry) => ({ criteria: [...entry.criterion, ...entry.criteria], tests: [...entry.test, ...entry.tests] }))
  .refine(({ criteria, tests }) => criteria.length > 0 && tests.length > 0, "expected {criterion, test}");
const summarySchema = z.object({
  summary: ownWords,
  evidence: oneOrMore(namedSchema),
});

export function requireCriteria(given: number[], count: number): void {
  const unknown = given.find((criterion) => !Number.isInteger(criterion) || criterion < 1 || criterion > count);
  if (unknown === undefined) return;
  const known = count === 0 ? "this run has none" : `this run has ${count === 1 ? "only 1" : `1 to ${count}`}`;
  throw new InputError("unknown-criterion", `there is no criterion ${unknown}: ${known}`);
}

export function parseSubmission<Value>(schema: z.ZodType<Value>, submission: unknown, shape: string): Value {
  const parsed = schema.safeParse(submission);
  if (parsed.success) return parsed.data;
  throw new InputError("wrong-shape", `the submission must be ${shape}; ${firstIssue(parsed.error)}`);
}

/** Takes the agent's account of its work, which decides nothing, and the tests that it names for each criterion. */
export function takeSummary(context: StepContext, submission: unknown): void {
  const { memory, run } = context;
  const shape = "{summary: text}, with any evidence: [{criterion: number, test: name}]";
  const { summary, evidence } = parseSubmission(summarySchema, submission, shape);
  const named = evidence.flatMap(({ criteria, tests }) =>
    criteria.flatMap((criterion) => tests.map((test) => ({ criterion, test }))),
  );
  const numbers = named.map(({ criterion }) => criterion);
  requireCriteria(numbers, workData(run).reconstructed_ac.length);
  const earlier = memory.get(namedTestsSlot)?.filter(({ criterion }) => !numbers.includes(criterion)) ?? [];
  memory.set(namedTestsSlot, [...earlier, ...named]);
  memory.set(summarySlot, summary.length > LONGEST_SUMMARY ? `${head(summary, LONGEST_SUMMARY)} [cut]` : summary);
  takeBriefs(context, submission);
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
  const how =
    context.door === "tools"
      ? `Then call \`${command}\` with this as its \`submission\`:`
      : `Then pipe this YAML to \`${command}\` (or give it as --file ${STATE_FOLDER}/submission.yml):`;
  const takes = template[0]?.split(":")[0];
  return {
    ask: { instruction: paragraphs(instruction, how, ["```yaml", ...template, "```"].join("\n")), command, takes },
  };
}

export function evidenceTemplate(criteria: number[]): string[] {
  return criteria.length > 0
    ? ["evidence:", ...criteria.map((number) => `  - {criterion: ${number}, test: "<its name>"}`)]
    : [];
}

export function askForRepair(context: StepContext, instruction: string, more: string[] = []): { ask: Ask } {
  return askToSubmit(context, instruction, ["summary: |", "  <the whole change, as it now stands>", ...more]);
}

export function askToResume(context: StepContext, what: string, more?: string): { ask: Ask } {
  const command = context.command("resume");
  const instruction = `${what} still running, in the background. Edit nothing, and run \`${command}\` to go on waiting.`;
  return { ask: { instruction: paragraphs(instruction, more), command } };
}
