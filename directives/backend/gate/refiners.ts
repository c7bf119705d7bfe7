import { firstIssue } from "../../../resolvers/document.js";
import { InputError } from "../../../resolvers/input-error.js";
import {
  type ModelRefinement,
  type ModelRefinerInput,
  refineByModel,
} from "../../../skills/refine-prompt/model-refiner.js";
import { isPlainQuestion, type Refinement, type Request, refine } from "../../../skills/refine-prompt/refine.js";
import skill from "../../../skills/refine-prompt/SKILL.md";
import { SUBMISSION_SHAPE, submissionSchema } from "../../../skills/refine-prompt/schema.js";
import type { Surroundings } from "../../../skills/refine-prompt/surroundings.js";
import system from "../../../skills/refine-prompt/system.md";
import type { Ask, StepContext } from "../../step.js";
import type { WorkData } from "../../work-input.js";

/** A reconstruction that passed the self-review, and who wrote it. */
export type Written = { refinement: Refinement } & Pick<WorkData, "refined_by" | "fallback" | "tokens">;

/** The skill without its front matter, which is for a host's list of skills. */
function instructions(): string {
  return skill.slice(skill.indexOf("\n# ") + 1).trim();
}

function askAgent(context: StepContext, { mode, answers }: Request, { stack }: Refinement): Ask {
  const command = context.command("submit");
  const notes = [
    mode === "mini" && "The mode is mini: give at most 3 criteria.",
    stack?.test_runner && `The test runner is ${stack.test_runner}.`,
    answers.length > 0 &&
      "The user has answered since the last submission: take their words in, as part of the prompt.",
  ].filter(Boolean);
  const handIn = `Hand it in as YAML on standard input (or with --file) to \`${command}\`.`;
  return { instruction: `${instructions()}\n\n${[...notes, handIn].join(" ")}`, command };
}

function fromAgent(
  context: StepContext,
  request: Request,
  surroundings: Surroundings,
  submission: unknown,
): Written | Ask {
  const parsed = submissionSchema.safeParse(submission);
  if (!parsed.success)
    throw new InputError("wrong-shape", `refine expects ${SUBMISSION_SHAPE}; ${firstIssue(parsed.error)}`);
  const refinement = refine(request, surroundings, parsed.data);
  if (refinement.faults.length === 0) return { refinement, refined_by: "agent" };
  const command = context.command("submit");
  const reasons = refinement.faults.slice(0, 12).map((fault) => `- ${fault}`);
  const again = `Mend these and hand in the whole of ${SUBMISSION_SHAPE} again: \`${command}\``;
  return { instruction: ["The reconstruction failed its review:", ...reasons, "", again].join("\n"), command };
}

async function askModel(
  context: StepContext,
  input: Omit<ModelRefinerInput, "model" | "system">,
): Promise<ModelRefinement> {
  const { model } = context;
  if (!model) return { failure: "model.provider is no longer set" };
  try {
    const prompt = context.systemPrompt("refine-prompt/system.md", `${system}\n${instructions()}`);
    return await refineByModel({ ...input, model, system: prompt });
  } catch (error) {
    // The project's own system prompt may be unusable.
    if (error instanceof InputError) return { failure: error.message };
    throw error;
  }
}

async function fromModel(
  context: StepContext,
  request: Request,
  surroundings: Surroundings,
  byRules: Refinement,
): Promise<Written> {
  const result = await askModel(context, { request, byRules, review: (draft) => refine(request, surroundings, draft) });
  if ("refinement" in result) return { refinement: result.refinement, refined_by: "model", tokens: result.tokens };
  context.warn(`the model refiner failed (${result.failure}); fell back to rules`);
  return { refinement: byRules, refined_by: "rules", fallback: result.failure, tokens: result.tokens };
}

/** Has the run's refiner write the reconstruction. The agent does so in a later process, so it may only be asked. */
export async function reconstruct(
  context: StepContext,
  request: Request,
  surroundings: Surroundings,
): Promise<Written | Ask> {
  const { event, run } = context;
  if (event.type === "submit") return fromAgent(context, request, surroundings, event.submission);
  const byRules = refine(request, surroundings);
  const nothingToWrite = byRules.confidence.band === "high" && isPlainQuestion(byRules.reading);
  if (run.settings.refiner === "rules" || nothingToWrite) return { refinement: byRules, refined_by: "rules" };
  return run.settings.refiner === "agent"
    ? askAgent(context, request, byRules)
    : fromModel(context, request, surroundings, byRules);
}
