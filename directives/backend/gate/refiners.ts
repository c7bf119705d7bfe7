import { firstIssue } from "../../../resolvers/document.js";
import { InputError } from "../../../resolvers/input-error.js";
import type { Lead } from "../../../scoring/doubts.js";
import { splitSentences } from "../../../scoring/text/sentences.js";
import {
  type ModelRefinement,
  type ModelRefinerInput,
  refineByModel,
} from "../../../skills/refine-prompt/model-refiner.js";
import { type Refinement, type Request, refine } from "../../../skills/refine-prompt/refine.js";
import type { RepositoryLookup } from "../../../skills/refine-prompt/repository-lookup.js";
import skill from "../../../skills/refine-prompt/SKILL.md";
import { SUBMISSION_SHAPE, submissionSchema } from "../../../skills/refine-prompt/submission.js";
import system from "../../../skills/refine-prompt/system.md";
import { quote } from "../../../skills/wording.js";
import type { Ask, StepContext } from "../../step.js";
import type { WorkData } from "../../work-input.js";

/** A reconstruction that passed the review, and who wrote it. */
export type Written = { refinement: Refinement } & Pick<WorkData, "refined_by" | "fallback" | "tokens">;

/** The agent has yet to write it. */
interface Asked {
  ask: Ask;
  leads?: Lead[];
}

/** The skill without its front matter, which is for a host's list of skills. */
export function skillText(): string {
  return skill.slice(skill.indexOf("\n# ") + 1).trim();
}

/** What the word rules suspect, and what the agent can do about it. */
export function leadsNote(leads: Lead[]): string | undefined {
  if (leads.length === 0) return undefined;
  const suspected = leads.map((lead) => `${lead.kind} ${quote(lead.quote, 80)}`).join(", ");
  return `Word rules suspect: ${suspected}. If you have no doubt, settle each, or it halts: \`settled: [{lead: its kind, by: other exact words that supply it, from the request or an earlier message}]\`.`;
}

function handIn(context: StepContext): string {
  const command = context.command("submit");
  return context.door === "tools" ? `Call ${command} with it as \`submission\`.` : `Pipe the YAML to \`${command}\`.`;
}

function askAgent(context: StepContext, { mode, answers }: Request, { stack, leads }: Refinement): Asked {
  const notes = [
    mode === "mini" && "Give at most 3 criteria.",
    stack?.test_runner && `Tests run with ${stack.test_runner}.`,
    answers.length > 0 &&
      `The user has answered ${quote(answers.at(-1) ?? "", 300)}: that is part of the request, so list only doubts that remain.`,
    handIn(context),
  ];
  const instruction = [skillText(), leadsNote(leads), notes.filter(Boolean).join(" ")].filter(Boolean).join("\n\n");
  return { ask: { instruction, command: context.command("submit") }, leads };
}

function fromAgent(
  context: StepContext,
  request: Request,
  repository: RepositoryLookup,
  submission: unknown,
): Written | Asked {
  const parsed = submissionSchema.safeParse(submission);
  if (!parsed.success)
    throw new InputError("wrong-shape", `refine expects ${SUBMISSION_SHAPE}; ${firstIssue(parsed.error)}`);
  const earlier = [...(request.earlier ?? []), ...context.earlierMessages()];
  const refinement = refine({ ...request, earlier }, repository, parsed.data);
  if (refinement.faults.length === 0) return { refinement, refined_by: "agent" };
  const reasons = refinement.faults.slice(0, 30).map((fault) => `- ${fault}`);
  const instruction = ["Mend these, and hand in the whole reading again:", ...reasons, "", handIn(context)].join("\n");
  return { ask: { instruction, command: context.command("submit") } };
}

async function askModel(
  context: StepContext,
  input: Omit<ModelRefinerInput, "model" | "system">,
): Promise<ModelRefinement> {
  const { model } = context;
  if (!model) return { failure: "model.provider is no longer set" };
  try {
    const prompt = context.systemPrompt("refine-prompt/system.md", `${system}\n${skillText()}`);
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
  repository: RepositoryLookup,
  byRules: Refinement,
): Promise<Written> {
  const result = await askModel(context, { request, byRules, review: (draft) => refine(request, repository, draft) });
  if ("refinement" in result) return { refinement: result.refinement, refined_by: "model", tokens: result.tokens };
  context.warn(`the model refiner failed (${result.failure}); fell back to rules`);
  return { refinement: byRules, refined_by: "rules", fallback: result.failure, tokens: result.tokens };
}

/** Has the run's refiner write the reconstruction. The agent does so in a later process, so it may only be asked. */
export async function reconstruct(
  context: StepContext,
  request: Request,
  repository: RepositoryLookup,
): Promise<Written | Asked> {
  const { event, run } = context;
  if (event.type === "submit") return fromAgent(context, request, repository, event.submission);
  const byRules = refine(request, repository);
  // Beside a second sentence, a question is often a fault or a wish, which only a reader can tell.
  const nothingToWrite =
    byRules.confidence.band === "high" && byRules.plainQuestion && splitSentences(request.prompt).length === 1;
  if (run.settings.refiner === "rules" || nothingToWrite) return { refinement: byRules, refined_by: "rules" };
  const leads = byRules.leads.filter(({ kind }) => !request.settled?.some(({ lead }) => lead === kind));
  return run.settings.refiner === "agent"
    ? askAgent(context, request, { ...byRules, leads })
    : fromModel(context, request, repository, byRules);
}
