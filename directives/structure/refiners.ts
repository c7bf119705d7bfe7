import { firstIssue } from "../../resolvers/document.js";
import { InputError } from "../../resolvers/input-error.js";
import type { PassName } from "../../skills/prompt-structurer/job.js";
import { briefFor, instructionsOf, type Reply, replySchema } from "../../skills/prompt-structurer/passes.js";
import type { Ask, StepContext } from "../step.js";
import type { State } from "./state.js";

const TIMEOUT_SECONDS = 60;

/** With no fields of its own, a reply takes the whole of the rules' draft. */
const BY_RULES: Reply = { status: "PASS" };

async function askAgent(context: StepContext, name: PassName, { job, faults }: State): Promise<Ask> {
  const command = context.command("submit");
  const brief = JSON.stringify(briefFor(name, job, faults));
  const handIn = `Hand your reply in as YAML or JSON on standard input (or with --file) to \`${command}\`.`;
  return { instruction: [await instructionsOf(name), "## The brief", brief, handIn].join("\n\n"), command };
}

function fromAgent(name: PassName, submission: unknown): Reply {
  const parsed = replySchema(name).safeParse(submission);
  if (parsed.success) return parsed.data;
  throw new InputError(
    "wrong-shape",
    `${name} expects a status and the fields of its draft; ${firstIssue(parsed.error)}`,
  );
}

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
  const { event, run } = context;
  if (event.type === "submit") return fromAgent(name, event.submission);
  if (run.settings.refiner === "rules" || state.fallback) return BY_RULES;
  if (run.settings.refiner === "agent") return askAgent(context, name, state);
  context.progress(`${name}…`);
  return fromModel(context, name, state);
}
