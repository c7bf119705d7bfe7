import type { Advice, Agent, Generators, OptimizedPrompt, PromptClassification, WildAssumption } from "./emissions.js";
import { type DroppedEntry, guardPlan } from "./plan-guards.js";
import { type Screened, screenAdvice } from "./screen.js";

export interface AdviceRequest {
  generators: Generators;
  /** Read only when a plan is wanted. */
  roster(): readonly Agent[];
  /** What several domains get where the host has no agents. A loss gets a rewrite in any case. */
  withoutRoster: "rewrite" | "fail";
  /** The user wants a note even where nothing is in doubt. */
  wantsAll: boolean;
  /** The prompt less its pasted text. */
  usersWords: string;
  /** Every name and prohibition that the rules found; a model may not lose one. */
  lostConstraints(rewritten: string): string[];
  /** Set when the rules found a loss with no safeguard. */
  danger?: WildAssumption;
}

export type AdviceResult =
  | { action: "skip"; generated: { classification: PromptClassification; rewrite?: OptimizedPrompt } }
  | { action: "rewrite" | "dispatch_plan"; generated: Advice; dropped: DroppedEntry[]; screened: Screened };

/** Doubt means silence, unless something would be lost: then only a sure `skip` does. */
function isSkipped({ action, confidence }: PromptClassification, dangerous: boolean): boolean {
  return dangerous ? action === "skip" && confidence === "high" : action === "skip" || confidence === "low";
}

function warnedOf<Body extends { wild_assumption: WildAssumption }>(body: Body, danger?: WildAssumption): Body {
  return danger && !body.wild_assumption.present ? { ...body, wild_assumption: danger } : body;
}

/** With no doubt to settle, a rewrite tells the agent only what the prompt did. */
function isEcho({ ambiguity_reason }: PromptClassification, rewrite: OptimizedPrompt): boolean {
  const doubts = [ambiguity_reason, ...rewrite.surfaced_missing_context];
  return !rewrite.wild_assumption.present && !doubts.some((doubt) => doubt?.trim());
}

async function adviseRewrite(classification: PromptClassification, request: AdviceRequest): Promise<AdviceResult> {
  const rewrite = await request.generators.rewrite();
  const lost = request.lostConstraints([rewrite.rewritten_prompt, ...rewrite.explicit_constraints].join("\n"));
  const whole = warnedOf(
    { ...rewrite, explicit_constraints: [...rewrite.explicit_constraints, ...lost] },
    request.danger,
  );
  if (!request.wantsAll && isEcho(classification, whole))
    return { action: "skip", generated: { classification, rewrite } };
  const screened = screenAdvice({ classification, rewrite: whole }, request.usersWords);
  return { action: "rewrite", generated: { classification, rewrite }, dropped: [], screened };
}

async function advisePlan(classification: PromptClassification, request: AdviceRequest): Promise<AdviceResult> {
  const roster = request.roster();
  if (roster.length === 0) {
    if (request.danger || request.withoutRoster === "rewrite") return adviseRewrite(classification, request);
    throw new Error("the host has no agents to plan for");
  }
  const plan = await request.generators.plan(roster);
  const guarded = guardPlan(warnedOf(plan, request.danger), roster);
  const screened = screenAdvice({ classification, plan: guarded.plan }, request.usersWords);
  return { action: "dispatch_plan", generated: { classification, plan }, dropped: guarded.dropped, screened };
}

/** Tier 1, one generator, its guards and the screen. The count of domains picks the generator, whatever `action` says. */
export async function advise(request: AdviceRequest): Promise<AdviceResult> {
  const classification = await request.generators.classify();
  if (isSkipped(classification, request.danger !== undefined)) return { action: "skip", generated: { classification } };
  return (classification.domain_count > 1 ? advisePlan : adviseRewrite)(classification, request);
}
