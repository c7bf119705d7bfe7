import type { PassName } from "../../skills/prompt-structurer/job.js";
import { briefFor, instructionsOf, type Reply, replySchema } from "../../skills/prompt-structurer/passes.js";
import type { Ask, StepContext } from "../step.js";
import { byAgent } from "./agent.js";
import type { State } from "./state.js";

const TIMEOUT_SECONDS = 60;

/** With no fields of its own, a reply takes the whole of the rules' draft. */
const BY_RULES: Reply = { status: "PASS" };

/** One call, and one more if the reply has the wrong shape. Then `rules` takes over, and the notes say so. */
async function fromModel(context: StepContext, name: PassName, state: State): Promise<Reply> {
  const { model } = context;
  const system = context.systemPrompt(`prompt-structurer/passes/${name}.md`, await instructionsOf(name));
  let failure = "model.provider is no longer set";
  for (let attempt = 0; model && attempt < 2; attempt += 1) {
    const user = JSON.stringify(briefFor(name, state.job, attempt === 0 ? state.faults : [...state.faults, failure]));
    const request = { call: "structure", tier: "balanced", system, user, timeoutSeconds: TIMEOUT_SECONDS } as const;
    const result = await model.generate({ ...request, schema: replySchema(name) });
    const { input = 0, output = 0 } = state.tokens ?? {};
    state.tokens = { input: input + result.usage.input, output: output + result.usage.output };
    if (result.ok) return result.value;
    failure = `${result.code}: ${result.message}`;
    if (result.code !== "malformed") break;
  }
  context.warn(`the model refiner failed at ${name} (${failure}); fell back to rules`);
  state.fallback = failure;
  return BY_RULES;
}

/** Has the run's refiner do a pass, noting tokens and a fallback in `state`. The agent can only be asked. */
export async function doPass(context: StepContext, name: PassName, state: State): Promise<Reply | Ask> {
  const { refiner } = context.run.settings;
  if (refiner === "rules" || state.fallback) return BY_RULES;
  if (refiner === "agent") return byAgent(context, name, state);
  context.progress(`${name}…`);
  return fromModel(context, name, state);
}
