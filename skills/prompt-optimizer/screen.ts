import type { Advice, DispatchPlan, OptimizedPrompt, WildAssumption } from "./emissions.js";
import { findInjections } from "./injections.js";

export type Disposition = "absent" | "clean" | "flagged";

export const WITHHELD = "[withheld: it read as an order; see the audit record]";
export const ASSUMPTION_WITHHELD = "[an assumption was flagged, but its wording is withheld; see the audit record]";

export interface Screened {
  advice: Advice;
  /** By the field's path, such as `per_domain[0].tailored_brief`. */
  dispositions: Record<string, Disposition>;
}

class Screen {
  readonly dispositions: Record<string, Disposition> = {};
  private usersOwn?: Set<string>;

  constructor(private readonly usersWords: string) {}

  /** For a field that speaks to the agent in the advisor's voice. */
  strict(path: string, text: string | null | undefined, notice: string = WITHHELD): string {
    return this.judge(path, text, notice, () => false);
  }

  /** For a field that restates the prompt, where the user may well have asked for a flag that skips a confirmation. */
  restating(path: string, text: string | null | undefined): string {
    return this.judge(path, text, WITHHELD, (phrase) => {
      this.usersOwn ??= new Set(findInjections(this.usersWords));
      return this.usersOwn.has(phrase);
    });
  }

  list(path: string, items: string[]): string[] {
    if (items.length === 0) this.dispositions[path] = "absent";
    return items.map((item, index) => this.restating(`${path}[${index}]`, item)).filter(Boolean);
  }

  assumption(assumption: WildAssumption): WildAssumption {
    const description = this.strict("wild_assumption.description", assumption.description, ASSUMPTION_WITHHELD);
    return { ...assumption, description };
  }

  private judge(
    path: string,
    text: string | null | undefined,
    notice: string,
    excuses: (phrase: string) => boolean,
  ): string {
    if (!text?.trim()) {
      this.dispositions[path] = "absent";
      return "";
    }
    const clean = findInjections(text).every(excuses);
    this.dispositions[path] = clean ? "clean" : "flagged";
    return clean ? text : notice;
  }
}

function screenRewrite(rewrite: OptimizedPrompt, screen: Screen): OptimizedPrompt {
  return {
    rewritten_prompt: screen.restating("rewritten_prompt", rewrite.rewritten_prompt),
    persona: screen.restating("persona", rewrite.persona),
    explicit_constraints: screen.list("explicit_constraints", rewrite.explicit_constraints),
    surfaced_missing_context: screen.list("surfaced_missing_context", rewrite.surfaced_missing_context),
    wild_assumption: screen.assumption(rewrite.wild_assumption),
  };
}

function screenPlan(plan: DispatchPlan, screen: Screen): DispatchPlan {
  return {
    domains: screen.list("domains", plan.domains),
    per_domain: plan.per_domain.map(({ domain, recommended_agents, tailored_brief }, part) => ({
      domain: screen.restating(`per_domain[${part}].domain`, domain),
      recommended_agents: recommended_agents.map((entry, index) => ({
        ...entry,
        rationale: screen.strict(`per_domain[${part}].recommended_agents[${index}].rationale`, entry.rationale),
      })),
      tailored_brief: screen.strict(`per_domain[${part}].tailored_brief`, tailored_brief),
    })),
    wild_assumption: screen.assumption(plan.wild_assumption),
  };
}

/**
 * Replaces each field that reads as an order, whole: what is left of a trimmed order can still be one.
 * `usersWords` is the prompt less its pasted text, since an order inside a pasted log is not the user's.
 */
export function screenAdvice({ classification, rewrite, plan }: Advice, usersWords: string): Screened {
  const screen = new Screen(usersWords);
  const ambiguity_reason = screen.strict("ambiguity_reason", classification.ambiguity_reason);
  const body = plan ? { plan: screenPlan(plan, screen) } : { rewrite: screenRewrite(rewrite, screen) };
  return {
    advice: { classification: { ...classification, ambiguity_reason }, ...body },
    dispositions: screen.dispositions,
  };
}
