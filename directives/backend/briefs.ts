import * as z from "zod";
import { firstIssue, isRecord } from "../../resolvers/document.js";
import { InputError } from "../../resolvers/input-error.js";
import { BUILT_IN_SETS, knownSets } from "../directive-sets.js";
import type { Slot } from "../memory.js";
import type { ReportSection, StepContext } from "../step.js";

/** By set. Kept so that the command can report on a run whose set only a program has. */
const sectionsSlot: Slot<Record<string, ReportSection[]>> = {
  key: "brief_sections",
  schema: z.record(z.string(), z.array(z.object({ title: z.string(), lines: z.array(z.string()) }))),
};

/** Takes from a submission what the directive sets ask for. */
export function takeBriefs(context: StepContext, submission: unknown): void {
  const { memory } = context;
  for (const set of knownSets(context)) {
    const { name, brief } = set;
    const given = brief && isRecord(submission) ? submission[brief.slot.key] : undefined;
    if (!brief || given === undefined) continue;
    const parsed = brief.slot.schema.safeParse(given);
    if (!parsed.success)
      throw new InputError("wrong-shape", `the submission's ${brief.slot.key}: ${firstIssue(parsed.error)}`);
    memory.set(brief.slot, parsed.data);
    if (!BUILT_IN_SETS.includes(set))
      memory.set(sectionsSlot, { ...memory.get(sectionsSlot), [name]: brief.report?.(parsed.data) ?? [] });
  }
}

/** Each known set's brief under its key, or `null`. */
export function briefFields(context: StepContext): Record<string, unknown> {
  const slots = knownSets(context).flatMap(({ brief }) => brief?.slot ?? []);
  return Object.fromEntries(slots.map((slot) => [slot.key, context.memory.get(slot) ?? null]));
}

export function briefSections({ memory }: StepContext): ReportSection[] {
  const builtIn = BUILT_IN_SETS.flatMap(({ brief }) => {
    const given = brief && memory.get(brief.slot);
    return (given !== undefined && brief?.report?.(given)) || [];
  });
  return [...Object.values(memory.get(sectionsSlot) ?? {}).flat(), ...builtIn];
}
