import { type Classification, classifyReading } from "../../scoring/classification/classify.js";
import type { Assessment } from "../../scoring/confidence.js";
import type { Reading } from "../../scoring/reading/reading.js";
import type { RewriteMetadata } from "./rewrite.js";

const CLARITY = { high: "clear", medium: "ambiguous", low: "vague" } as const;
const COMPLEXITY = { simple: "simple", medium: "moderate", complex: "complex" } as const;

const CREATIVE =
  /\b(?:poem|haiku|limerick|sonnet|lyrics|slogans?|taglines?|fiction|brainstorm|(?:a|short|bedtime) (?:story|joke|song))\b/i;
const REVIEW = /\b(?:review|audit|analy[sz]e|analysis|compare|evaluate|assess|critique|summari[sz]e|investigate)\b/i;
const SYSTEMS =
  /\b(?:nginx|apache|systemd|systemctl|cron(?:tab)?|ssh|firewall|iptables|dns|ubuntu|debian|linux|sudo|docker|kubernetes|kubectl|terraform|vps|disk space|ssl certificate)\b/i;
const PROSE =
  /\b(?:write|draft|compose|proofread|translate|reword|polish)\b[^.\n]{0,40}\b(?:e-?mail|letter|essay|article|post|announcement|speech|paragraph|summary|message)\b/i;
const DATA = /\b(?:data ?set|spreadsheet|statistics|correlation|trends?|survey|revenue|sales|churn|forecast)\b/i;
const CODE =
  /\b(?:code(?:base)?|repo(?:sitory)?|function|method|class|module|component|endpoint|api|query|script|tests?|bug|compile|regex|git|python|javascript|typescript|java|rust|react|sql|css|html)\b/i;

function intentOf(reading: Reading, prose: string, { request_type }: Classification): RewriteMetadata["intent"] {
  if (reading.kind === "chat") return "conversation";
  if (request_type === "bug-fix") return "debugging";
  if (CREATIVE.test(prose) && !CODE.test(prose)) return "creative";
  if (reading.kind === "task" && request_type !== "research") return "task";
  return REVIEW.test(prose) ? "analysis" : "question";
}

function domainOf(reading: Reading, prose: string, { request_type }: Classification): RewriteMetadata["domain"] {
  const namesCode =
    reading.pastes.length > 0 || reading.mentions.some(({ kind }) => kind !== "url" && kind !== "quotation");
  if (reading.kind === "chat") return "general";
  if (SYSTEMS.test(prose) && !CODE.test(prose)) return "system-admin";
  if (request_type === "documentation") return "writing";
  if (CODE.test(prose)) return "coding";
  if (CREATIVE.test(prose) || PROSE.test(prose)) return "writing";
  if (DATA.test(prose) && request_type === "research") return "analysis";
  if (namesCode || (reading.kind === "task" && request_type !== "research")) return "coding";
  return REVIEW.test(prose) || /\bresearch\b/i.test(prose) ? "research" : "general";
}

/** The classifier's and the scorer's verdicts, in the middleware's terms. The subjects outside coding are known in English only. */
export function metadataByRules({ reading, confidence }: Assessment): RewriteMetadata {
  const classification = classifyReading(reading);
  const prose = reading.clauses.map(({ text }) => text).join("\n");
  return {
    intent: intentOf(reading, prose, classification),
    domain: domainOf(reading, prose, classification),
    complexity: COMPLEXITY[classification.complexity.level],
    clarity: reading.kind === "chat" ? "clear" : CLARITY[confidence.band],
  };
}
