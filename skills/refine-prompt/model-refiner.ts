import type { Model, TokenUsage } from "../model.js";
import type { Refinement, Request } from "./refine.js";
import { CRITERIA_RANGE } from "./schema.js";
import { modelReplySchema, type Submission, submissionSchema } from "./submission.js";

export interface ModelRefinerInput {
  model: Model;
  system: string;
  request: Request;
  /** The rules' own result, which tells the model the stack and the leads, and is the fallback. */
  byRules: Refinement;
  review(draft: Submission): Refinement;
}

export type ModelRefinement = { tokens?: TokenUsage } & ({ refinement: Refinement } | { failure: string });

const TIMEOUT_SECONDS = 30;

/** One call and at most one repair. The user's text travels as JSON, so it cannot pose as ours. */
export async function refineByModel({
  model,
  system,
  request,
  byRules,
  review,
}: ModelRefinerInput): Promise<ModelRefinement> {
  const tokens = { input: 0, output: 0 };
  const { framework, version, test_runner } = byRules.stack ?? {};
  const task = {
    prompt: request.prompt,
    answers: request.answers,
    leads: byRules.leads,
    stack: { framework, version, test_runner },
    criteria: CRITERIA_RANGE[request.mode],
  };
  let repair: { rejected?: unknown; faults: string[] } | undefined;

  for (let attempt = 0; attempt < 2; attempt += 1) {
    const user = JSON.stringify({ ...task, ...repair });
    const result = await model.generate({
      call: "refine",
      tier: "balanced",
      system,
      user,
      schema: modelReplySchema,
      timeoutSeconds: TIMEOUT_SECONDS,
    });
    tokens.input += result.usage.input;
    tokens.output += result.usage.output;
    if (!result.ok) {
      if (result.code !== "malformed") return { tokens, failure: `${result.code}: ${result.message}` };
      repair = { faults: [`malformed: ${result.message}`] };
      continue;
    }
    const { data: draft, error } = submissionSchema.safeParse(result.value);
    const refinement = draft && review(draft);
    if (refinement?.faults.length === 0) return { tokens, refinement };
    repair = { rejected: result.value, faults: refinement?.faults ?? [`malformed: ${error?.issues[0]?.message}`] };
  }
  return { tokens, failure: `its repair failed too: ${repair?.faults[0]}` };
}
