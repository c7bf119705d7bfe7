import { clip, oneLine } from "../wording.js";
import type { Advice, DispatchPlan, OptimizedPrompt, WildAssumption } from "./emissions.js";
import { visibleText } from "./injections.js";
import { ASSUMPTION_WITHHELD, WITHHELD } from "./screen.js";

const INLINE_AGENTS = 2;
/** Characters a field may take, tried in turn until the whole fits its budget. */
const FIELD_WIDTHS = [2400, 1200, 600, 300, 200, 160, 130, 110, 90, 75, 60, 50, 40, 30, 20, 12];

export interface Delivery {
  /** The audit record, as the agent can open it. */
  recordPath: string;
  /** Where a plan that is too long to inline was written. */
  planPath?: string;
  /** The host's tool for putting a question to the user, if it has one. */
  askTool?: string;
  tokenBudget: number;
}

/** Four ASCII characters make about a token; other alphabets take two, and CJK one. */
export function estimateTokens(text: string): number {
  let quarters = 0;
  for (const character of text) quarters += character < "\u0080" ? 1 : character < "\u2E80" ? 2 : 4;
  return Math.ceil(quarters / 4);
}

/** With `<` escaped, no text can close the tag that holds it or open another. */
function inert(text: string): string {
  return visibleText(text).replace(/[<＜﹤](?![ =]{0,2}\d)/g, "&lt;");
}

function inertLine(text: string): string {
  return oneLine(inert(text));
}

function fitted(text: string, width: number): string {
  return text === WITHHELD || text === ASSUMPTION_WITHHELD ? text : clip(text, width);
}

function line(label: string, text: string | null | undefined, width: number): string[] {
  return text ? [`${label}: ${fitted(inertLine(text), width)}`] : [];
}

/** Whole items while they fit, since half a prohibition can mean something else. */
function listLine(label: string, items: string[], width: number): string[] {
  const [first, ...rest] = [...new Set(items.map(inertLine))];
  if (!first) return [];
  let shown = fitted(first, width);
  let left = 0;
  for (const item of rest) {
    if (shown.length + item.length <= width) shown += `; ${item}`;
    else left += 1;
  }
  return [`${label}: ${shown}${left > 0 ? ` (+${left} more)` : ""}`];
}

/** The first line, which is the goal, and as many more as fit whole. */
function wholeLines(text: string, width: number): string {
  const end = text.length > width ? text.lastIndexOf("\n", width) : -1;
  return end > 0 ? text.slice(0, end).trimEnd() : fitted(text, width);
}

function assumptionLines(assumption: WildAssumption, width: number, askTool?: string): string[] {
  if (!assumption.present) return [];
  return [
    ...line(`Assumption (${assumption.confidence})`, assumption.description, width),
    `Ask the user first${askTool ? ` (${askTool})` : ""}.`,
  ];
}

function rewriteLines(rewrite: OptimizedPrompt, width: number): string[] {
  return [
    ...line("Persona", rewrite.persona, width),
    ...listLine("Constraints kept", rewrite.explicit_constraints, width),
    ...listLine("Missing", rewrite.surfaced_missing_context, width),
    `<rewritten-prompt>${wholeLines(inert(rewrite.rewritten_prompt).trim(), width)}</rewritten-prompt>`,
  ];
}

function planLines({ domains, per_domain }: DispatchPlan, width: number, planPath?: string): string[] {
  const heading = listLine("Domains", domains, Math.max(width, 80));
  if (planPath) return [...heading, `Plan: ${planPath}`];
  const parts = per_domain.flatMap(({ domain, recommended_agents, tailored_brief }) => [
    `- ${fitted(inertLine(domain), 60)}: ${fitted(inertLine(tailored_brief), width)}`,
    ...recommended_agents.map(
      ({ agent, matrix_basis, rationale }) =>
        `  ${inertLine(agent)} (${matrix_basis})${rationale && `: ${fitted(inertLine(rationale), width)}`}`,
    ),
  ]);
  return [...heading, ...parts];
}

function render({ classification, rewrite, plan }: Advice, delivery: Delivery, width: number): string {
  const { wild_assumption } = plan ?? rewrite;
  const isInDoubt = classification.ambiguity_reason || rewrite?.surfaced_missing_context.length;
  return [
    `<workgate-advice kind="${plan ? "dispatch_plan" : "rewrite"}">`,
    plan ? "Advice only: nothing was dispatched." : "This does not replace the user's prompt.",
    `Confidence: ${classification.confidence}`,
    ...line("Why", classification.ambiguity_reason, width),
    ...(plan ? planLines(plan, width, delivery.planPath) : rewriteLines(rewrite, width)),
    ...assumptionLines(wild_assumption, width, delivery.askTool),
    ...(isInDoubt && !wild_assumption.present ? ["Settle the doubt, or say what you assume."] : []),
    `Record: ${delivery.recordPath}`,
    "</workgate-advice>",
  ].join("\n");
}

/** The context for the agent, from screened advice. Long fields are shortened to fit; the fixed lines never are. */
export function renderContext(advice: Advice, delivery: Delivery): string {
  let context = "";
  for (const width of FIELD_WIDTHS) {
    context = render(advice, delivery, width);
    if (estimateTokens(context) <= delivery.tokenBudget) break;
  }
  return context;
}

/** A plan of many parts goes to a file too, even when the guards left it few agents. */
export function needsPlanFile({ per_domain }: DispatchPlan): boolean {
  return per_domain.flatMap((part) => part.recommended_agents).length > INLINE_AGENTS || per_domain.length > 6;
}

/** A screened plan in full, as Markdown. */
export function renderPlanFile({ per_domain, wild_assumption }: DispatchPlan, delivery: Delivery): string {
  const sections = per_domain.map(({ domain, recommended_agents, tailored_brief }) => {
    const agents = recommended_agents.map(
      ({ agent, matrix_basis, rationale }) =>
        `- ${inertLine(agent)} (${matrix_basis})${rationale && `: ${inertLine(rationale)}`}`,
    );
    return [`## ${inertLine(domain)}`, `Brief: ${inertLine(tailored_brief)}`, agents.join("\n")];
  });
  const blocks = [
    "# Dispatch plan",
    "Advice only: nothing was dispatched.",
    assumptionLines(wild_assumption, Infinity, delivery.askTool).join("\n"),
    ...sections.flat(),
    `Record: ${delivery.recordPath}`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
