import { isRecord } from "../../resolvers/document.js";
import { InputError } from "../../resolvers/input-error.js";
import { PASS_NAMES, type PassName } from "../../skills/prompt-structurer/job.js";
import {
  briefFor,
  briefForAll,
  instructionsOf,
  type Reply,
  replySchema,
} from "../../skills/prompt-structurer/passes.js";
import type { Ask, StepContext } from "../step.js";
import type { State } from "./state.js";

function shapeFaults(name: PassName, reply: unknown): string[] {
  const issues = replySchema(name).safeParse(reply).error?.issues ?? [];
  return issues.map(({ path, message }) => `${[name, ...path].join(".")}: ${message}`);
}

function checked(name: PassName, reply: unknown): Reply {
  const parsed = replySchema(name).safeParse(reply);
  if (parsed.success) return parsed.data;
  const faults = shapeFaults(name, reply).join("; ");
  throw new InputError("wrong-shape", `${name} expects a status and the fields of its draft; ${faults}`);
}

/** The state in which the passes start over, if the submission holds replies under their names. */
export function withBatch(state: State, submission: unknown): State | undefined {
  if (!isRecord(submission) || !PASS_NAMES.some((name) => name in submission)) return undefined;
  const { job, replies } = state;
  const faults = Object.entries(submission).flatMap(([key, reply]) => {
    const name = job.passes.find((pass) => pass === key);
    return name ? shapeFaults(name, reply) : `${key}: the passes of this run are ${job.passes.join(", ")}`;
  });
  if (faults.length > 0) throw new InputError("wrong-shape", `nothing was taken; ${faults.join("; ")}`);
  return { ...state, job: { ...job, yields: {} }, replies: { ...replies, ...submission }, batch: "handed", faults: [] };
}

async function request(name: PassName, { job, faults, replies, batch }: State): Promise<string[]> {
  if (batch === "refused") {
    const again = "Hand in each pass that you mend, whole and under its name. The others stand as you gave them.";
    return ["The contract failed these checks:", faults.map((fault) => `- ${fault}`).join("\n"), again];
  }
  const isWhole = !replies && name === job.passes[0] && job.passes.length > 1;
  const instructions = await instructionsOf(...(isWhole ? job.passes : [name]));
  return [instructions, "## The brief", JSON.stringify(isWhole ? briefForAll(job) : briefFor(name, job, faults))];
}

/** The agent's reply to a pass, which is noted in `state`, or else the request for it. */
export async function byAgent(context: StepContext, name: PassName, state: State): Promise<Reply | Ask> {
  const { event, door } = context;
  if (event.type === "submit") {
    state.replies = { ...state.replies, [name]: event.submission };
    state.batch &&= "handed";
    return checked(name, event.submission);
  }
  const handed = state.batch === "handed" ? state.replies?.[name] : undefined;
  if (handed) return checked(name, handed);
  const command = context.command("submit");
  const handIn =
    door === "tools"
      ? `Call the tool \`${command}\` with your reply as its \`submission\`.`
      : `Hand your reply in as YAML or JSON on standard input (or with --file) to \`${command}\`.`;
  return { instruction: [...(await request(name, state)), handIn].join("\n\n"), command };
}
