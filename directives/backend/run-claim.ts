import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import * as z from "zod";
import { detectGates } from "../../resolvers/gates/detect-gates.js";
import type { Gate } from "../../resolvers/gates/gate.js";
import { withNewGates } from "../../resolvers/gates/gates-for.js";
import { knownSets } from "../directive-sets.js";
import type { Slot } from "../memory.js";
import type { StepContext } from "../step.js";
import { wholeRequest, workData } from "../work-input.js";
import { format1Criterion, format1Gates } from "./format-1.js";
import { guardedSlot, hardRules } from "./hard-rules.js";
import { askedIn, boundCheckSchema, type Claim } from "./proof/claim.js";
import { findingSchema } from "./proof/findings.js";
import { startOf } from "./start.js";
import { namedTestsSlot } from "./submissions.js";
import { needsProof, taskOf } from "./task.js";

const storedCheckSchema = boundCheckSchema.extend({
  /** The state of the tree that the findings speak of. */
  tree: z.string(),
  /** By criterion. Format 1 has none, so its checks count once they have run again. */
  findings: z.record(z.string(), findingSchema).default({}),
});
export type StoredCheck = z.infer<typeof storedCheckSchema>;
export const checksSlot: Slot<StoredCheck[]> = { key: "checks", schema: z.array(storedCheckSchema) };

const choiceSchema = z.object({ skip: z.boolean(), only: z.array(z.string()) });
/** The user's word on a slow suite, which holds for the rest of the run. */
export const choiceSlot: Slot<z.infer<typeof choiceSchema>> = { key: "suite_choice", schema: choiceSchema };

const DEFAULT_PROBE_SECONDS = 10;

export function gatesOf(context: StepContext): Gate[] {
  const { gates, test_command } = startOf(context);
  const fixed = gates ?? format1Gates(test_command);
  return withNewGates(fixed, detectGates(context.project, context.env, context.run.settings));
}

/** The paths that lie in a gate's folder, from there. They may be given from the project's root too. */
export function pathsWithin(root: string, { cwd }: Gate, paths: string[]): string[] {
  return paths.flatMap((path) => {
    const own = [posix.relative(cwd, path), posix.normalize(path)];
    return own.find((one) => one && !/^(?:\.\.|[-/])/.test(one) && existsSync(join(root, cwd, one))) ?? [];
  });
}

function narrowed(root: string, gate: Gate, only: string[]): Gate[] {
  if (only.length === 0 || gate.kind !== "tests") return [gate];
  const paths = pathsWithin(root, gate, only);
  const separator = gate.argv[0] === "npm" && !gate.argv.includes("--") ? ["--"] : [];
  const argv = [...gate.argv.filter((word) => word !== "./..."), ...separator, ...paths];
  return paths.length > 0 ? [{ ...gate, argv }] : [];
}

/** What a run says that it has done, and what its agent has offered to show it. */
export function claimOf(context: StepContext): Claim {
  const { run, memory, project } = context;
  const data = workData(run);
  const task = taskOf(context);
  const request = wholeRequest(data);
  const rules = hardRules(data);
  const only = memory.get(choiceSlot)?.only ?? [];
  const { test_timeout, check_timeout, probe_seconds = DEFAULT_PROBE_SECONDS } = run.settings;
  return {
    criteria: data.hard_rules
      ? data.reconstructed_ac
      : data.reconstructed_ac.map((one) => format1Criterion(one, rules)),
    hasParts: data.refined_by === "agent" || data.refined_by === "model",
    isAmended: Boolean(data.amendments?.length),
    rules,
    named: memory.get(namedTestsSlot) ?? [],
    checks: memory.get(checksSlot) ?? [],
    gates: gatesOf(context).flatMap((gate) => narrowed(project.root, gate, only)),
    guarded: memory.get(guardedSlot),
    yields: task.yields,
    needsEvidence: task.needs_evidence,
    changesBehaviour: needsProof(task),
    isBugFix: task.request_type === "bug-fix",
    isAboutLooks: knownSets(context).some(({ name, judgedByEye }) => judgedByEye && name === task.directive_set),
    asked: askedIn(request, task.request_type === "bug-fix"),
    request,
    seconds: { gate: test_timeout, check: check_timeout, probe: probe_seconds },
  };
}
