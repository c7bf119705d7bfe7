import type * as z from "zod";
import { type Model, type ModelCall, type Tier, type TokenUsage, tagged } from "../model.js";
import { bothEnds, clip } from "../wording.js";
import classifyPrompt from "./classify.md";
import dispatchPrompt from "./dispatch.md";
import {
  type Agent,
  classificationSchema,
  dispatchPlanSchema,
  type Generators,
  optimizedPromptSchema,
} from "./emissions.js";
import optimizePrompt from "./optimize.md";
import { ROUTING_MATRIX } from "./plan-guards.js";

/** The request stands around a long paste, not inside it, and the user pays for every token on every prompt. */
const PROMPT_LIMIT = 16_000;
const DESCRIPTION_LIMIT = 240;

const CALLS = {
  classify: { tier: "fast", timeoutSeconds: 25, builtIn: classifyPrompt },
  optimize: { tier: "fast", timeoutSeconds: 30, builtIn: optimizePrompt },
  dispatch: { tier: "balanced", timeoutSeconds: 40, builtIn: dispatchPrompt },
} satisfies Partial<Record<ModelCall, { tier: Tier; timeoutSeconds: number; builtIn: string }>>;

export interface ModelSetup {
  model: Model;
  /** The project's own text for a path under `skills/`, else the built-in one. */
  systemPrompt(path: string, builtIn: string): string;
  onUsage(call: ModelCall, usage: TokenUsage): void;
  signal?: AbortSignal;
}

function rosterParts(roster: readonly Agent[]): string[] {
  const agents = roster.map(({ name, description }) => `${name}: ${clip(description, DESCRIPTION_LIMIT)}`);
  const classes = Object.entries(ROUTING_MATRIX).map(([name, { covers }]) => `${name}: ${covers}`);
  return [tagged("roster", agents.join("\n")), tagged("task-classes", classes.join("\n"))];
}

/** `prompt` has its secrets masked already. `facts` is what workgate knows and the model cannot see, a line each. */
export function modelGenerators(prompt: string, facts: string[], setup: ModelSetup): Generators {
  const shown = bothEnds(prompt, PROMPT_LIMIT);
  const material = [...(facts.length > 0 ? [tagged("facts", facts.join("\n"))] : []), tagged("prompt", shown)];

  const ask = async <Value>(
    call: keyof typeof CALLS,
    schema: z.ZodType<Value>,
    more: string[] = [],
  ): Promise<Value> => {
    const { builtIn, ...limits } = CALLS[call];
    const system = setup.systemPrompt(`prompt-optimizer/${call}.md`, builtIn);
    const user = [...more, ...material].join("\n\n");
    const result = await setup.model.generate({ call, ...limits, system, user, schema, signal: setup.signal });
    setup.onUsage(call, result.usage);
    if (!result.ok) throw new Error(`the ${call} call failed (${result.code}): ${result.message}`);
    return result.value;
  };
  return {
    classify: () => ask("classify", classificationSchema),
    rewrite: () => ask("optimize", optimizedPromptSchema),
    plan: (roster) => ask("dispatch", dispatchPlanSchema, rosterParts(roster)),
  };
}
