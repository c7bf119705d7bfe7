import { InputError } from "../resolvers/input-error.js";
import type { DirectiveSet, StepContext } from "./step.js";
import { uiSet } from "./ui/ui-set.js";

/** The name for work to which no set applies. */
export const DEFAULT_SET = "backend";

/** The first that applies is a run's set, and a program's own come before these. */
export const BUILT_IN_SETS: DirectiveSet[] = [uiSet];

export function knownSets({ directiveSets }: Pick<StepContext, "directiveSets">): DirectiveSet[] {
  return [...directiveSets, ...BUILT_IN_SETS];
}

/** For work on a run, which must not go on without what its set asks for. */
export function setNamed(context: StepContext, name: string): DirectiveSet | undefined {
  const set = knownSets(context).find((known) => known.name === name);
  if (set || name === DEFAULT_SET) return set;
  const cause = `run ${context.run.id} follows directive set "${name}", which only the program that started it has`;
  throw new InputError("steps", cause);
}
