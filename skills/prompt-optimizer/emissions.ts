import * as z from "zod";

const level = z.enum(["low", "medium", "high"]);
const count = z.number().int().nonnegative();
const text = z.string().trim().min(1);

const wildAssumptionSchema = z
  .object({ present: z.boolean(), confidence: level, description: z.string().nullish() })
  .refine(({ present, description }) => !present || Boolean(description?.trim()), {
    path: ["description"],
    error: "is required when an assumption is present",
  });

export const classificationSchema = z
  .object({
    action: z.enum(["skip", "rewrite", "dispatch_plan"]),
    confidence: level,
    domain_count: count,
    anchor_count: count,
    assumption_count: count,
    ambiguity_reason: z.string().nullish(),
  })
  .meta({ title: "emit_prompt_classification" });

export const optimizedPromptSchema = z
  .object({
    rewritten_prompt: text,
    persona: z.string().nullish(),
    explicit_constraints: z.array(z.string()),
    surfaced_missing_context: z.array(z.string()),
    wild_assumption: wildAssumptionSchema,
  })
  .meta({ title: "emit_optimized_prompt" });

/** `agent` and `matrix_basis` are free text here, so that one invented name costs its entry and not the whole plan. */
const recommendationSchema = z.object({ agent: z.string(), rationale: z.string(), matrix_basis: z.string() });

export const dispatchPlanSchema = z
  .object({
    domains: z.array(text).min(1),
    per_domain: z
      .array(z.object({ domain: text, recommended_agents: z.array(recommendationSchema), tailored_brief: z.string() }))
      .min(1),
    wild_assumption: wildAssumptionSchema,
  })
  .meta({ title: "emit_dispatch_plan" });

export type WildAssumption = z.output<typeof wildAssumptionSchema>;
export type PromptClassification = z.output<typeof classificationSchema>;
export type OptimizedPrompt = z.output<typeof optimizedPromptSchema>;
export type Recommendation = z.output<typeof recommendationSchema>;
export type DispatchPlan = z.output<typeof dispatchPlanSchema>;

/** What the advisor has to say about one prompt. Exactly one of `rewrite` and `plan` is there. */
export type Advice = { classification: PromptClassification } & (
  | { rewrite: OptimizedPrompt; plan?: undefined }
  | { plan: DispatchPlan; rewrite?: undefined }
);

/** One of the host's sub-agents. */
export interface Agent {
  name: string;
  description: string;
}

/** The advisor's three questions about one prompt, which a model or the rules answer. A failure is thrown. */
export interface Generators {
  classify(): Promise<PromptClassification>;
  rewrite(): Promise<OptimizedPrompt>;
  plan(roster: readonly Agent[]): Promise<DispatchPlan>;
}
