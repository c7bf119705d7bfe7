import { read } from "../../scoring/reading/read.js";
import type { Reading } from "../../scoring/reading/reading.js";
import { prohibitionsOf } from "../refine-prompt/constraints.js";
import { clip, withoutEndMark } from "../wording.js";
import { type Domain, findDomains } from "./domains.js";
import type { Agent, DispatchPlan, Recommendation } from "./emissions.js";
import { ROUTING_MATRIX, type TaskClass } from "./plan-guards.js";

const BRIEF_LIMIT = 400;
const REQUIREMENT_BREAK = /[,;，；] ?(?:and |but |then )?|(?:^| )(?:--|—|and|but) /;
/** Work in these domains starts with finding a cause or choosing a design. */
const THOUGHT_FIRST = ["architecture", "correctness", "performance", "reliability", "scalability"];

function taskClass(domain: string, { kind }: Reading): TaskClass {
  if (kind === "question") return "research-deep";
  if (domain === "documentation") return "writing-documentation";
  return THOUGHT_FIRST.includes(domain) ? "coding-debugging-design" : "coding-implementation";
}

/** An agent's name says what it is for. Its description also names much that it only touches, so it counts for less. */
function specialists(roster: readonly Agent[]): Map<string, Agent> {
  const leading = (text: (agent: Agent) => string): [string, Agent][] =>
    roster.flatMap((agent) =>
      findDomains(read(text(agent)))
        .slice(0, 1)
        .map(({ name }): [string, Agent] => [name, agent]),
    );
  const byName = leading(({ name }) => name.slice(name.lastIndexOf(":") + 1).replace(/[-_.]/g, " "));
  const named = new Set(byName.map(([, agent]) => agent));
  const byDescription = leading((agent) => (named.has(agent) ? "" : clip(agent.description, 160)));
  return new Map([...byName, ...byDescription].reverse());
}

function recommend(domain: string, basis: TaskClass, roster: readonly Agent[], specialist?: Agent): Recommendation[] {
  if (specialist) return [{ agent: specialist.name, rationale: `it covers ${domain}`, matrix_basis: basis }];
  const agent = ROUTING_MATRIX[basis].fallback_agents.find((name) => roster.some((known) => known.name === name));
  return agent ? [{ agent, rationale: "no specialist", matrix_basis: basis }] : [];
}

/** The requirements that call for a domain, in the user's words, and the rules that hold for every domain. */
function briefFor({ words }: Domain, reading: Reading): string {
  const requirements = reading.clauses.flatMap(({ text }) => text.split(REQUIREMENT_BREAK));
  const own = requirements.filter((requirement) => words.some((word) => requirement.includes(word)));
  const share = clip((own.length > 0 ? own : words).map(withoutEndMark).join("; ").trim(), BRIEF_LIMIT);
  const rules = prohibitionsOf(reading).filter((rule) => !share.includes(rule));
  return rules.length > 0 ? `${share}. Constraints: ${rules.join("; ")}` : share;
}

export function planByRules(
  reading: Reading,
  domains: Domain[],
  roster: readonly Agent[],
): Omit<DispatchPlan, "wild_assumption"> {
  const known = specialists(roster);
  return {
    domains: domains.map(({ name }) => name),
    per_domain: domains.map((domain) => ({
      domain: domain.name,
      recommended_agents: recommend(domain.name, taskClass(domain.name, reading), roster, known.get(domain.name)),
      tailored_brief: briefFor(domain, reading),
    })),
  };
}
