import { basename, extname } from "node:path";
import { pathToFileURL } from "node:url";
import * as z from "zod";
import type { Step, WorkContext, Workflow } from "../../directives/step.js";
import { InputError, messageOf } from "../../resolvers/input-error.js";
import { currentStepId, type RunRecord } from "../runs/record.js";
import type { StepModule } from "../settings/schema.js";
import { modulePath } from "../settings/trust.js";
import type { Session } from "./session.js";

type Placement = Pick<Step, "id" | "before" | "after"> & { module?: string };

/** A module's id and place come from the settings, so that a hook can start a run without loading it. */
function placementOf(entry: StepModule): Placement {
  const given = typeof entry === "string" ? { module: entry } : entry;
  return { ...given, id: given.id ?? basename(given.module, extname(given.module)) };
}

/** The workflow's own steps with the added ones in their places. */
export function stepList(workflow: Workflow, added: Placement[], modules: StepModule[]): RunRecord["steps"] {
  const list: Placement[] = workflow.steps.map(({ id }) => ({ id }));
  for (const step of [...added, ...modules.map(placementOf)]) {
    const refuse = (cause: string): InputError => new InputError("steps", `cannot add step "${step.id}": ${cause}`);
    if (list.some(({ id }) => id === step.id)) throw refuse("the workflow has a step of that name");
    const neighbour = step.before ?? step.after;
    let index = neighbour === undefined ? Math.max(list.length - 1, 1) : list.findIndex(({ id }) => id === neighbour);
    if (index < 0) throw refuse(`there is no step "${neighbour}" among ${list.map(({ id }) => id).join(", ")}`);
    // Steps that follow the same one keep the order in which they were given.
    if (step.before === undefined && step.after !== undefined) {
      do index += 1;
      while (list[index]?.after === step.after);
    }
    if (index === 0) throw refuse("nothing runs before the gate");
    list.splice(index, 0, step);
  }
  return list.map(({ id, module }) => (module === undefined ? { id } : { id, module }));
}

const stepModuleSchema = z.object({
  default: z.looseObject({
    run: z.custom<Step["run"]>((run) => typeof run === "function"),
    acceptsWorkWhileHalted: z.boolean().optional(),
    acceptsAnswersWhileWorking: z.boolean().optional(),
  }),
});

/** A stored run is as easy to forge as a settings file, so the present settings must vouch for the module. */
async function importStep(session: Session, module: string): Promise<Omit<Step, "id">> {
  const path = modulePath(session.project.root, module);
  const allowed = session.loadSettings().settings.work.steps;
  if (!allowed.some((entry) => modulePath(session.project.root, entry) === path)) {
    throw new InputError(
      "untrusted",
      `step module ${module} is not trusted as it stands; run \`workgate trust\`, then resume`,
    );
  }
  try {
    const { data } = stepModuleSchema.safeParse(await import(pathToFileURL(path).href));
    if (!data) throw new Error("its default export must be a step, with a run function");
    return data.default;
  } catch (error) {
    throw new InputError("steps", `cannot load step module ${module}: ${messageOf(error)}`);
  }
}

/** Those of the directive sets and of the program. */
export function addedSteps({ options }: Session, workflow: Workflow): Step<WorkContext>[] {
  return [...(workflow.stepsOfSets?.(options.directiveSets ?? []) ?? []), ...(options.steps ?? [])];
}

/** `undefined` for a module in a hook, which must not load the project's code. */
export async function currentStep(session: Session, workflow: Workflow, record: RunRecord): Promise<Step | undefined> {
  const id = currentStepId(record);
  const module = record.steps[record.cursor]?.module;
  const own = workflow.steps.find((step) => step.id === id);
  if (own) return own;
  if (module !== undefined && session.options.hook) return undefined;
  const added =
    module === undefined
      ? addedSteps(session, workflow).find((step) => step.id === id)
      : { ...(await importStep(session, module)), id };
  if (added && workflow.adopt) return workflow.adopt(added);
  throw new InputError("steps", `run ${record.id} is at step "${id}", which only the program that started it has`);
}
