import type { Clause, ClauseRole, Language } from "./reading.js";
import { isLeadIn } from "./roles.js";
import { specificWords, substanceOf } from "./substance.js";
import { is } from "./words.js";

const WORK: ClauseRole[] = ["request", "question", "symptom", "expectation"];

export function isWork({ role }: Clause): boolean {
  return WORK.includes(role);
}

/**
 * People write to an agent because they want something. So when no clause asks outright, a statement about the
 * product is a fault report, and a bare noun phrase is a request. News about the user ("I restarted it") is neither.
 */
export function withImpliedRequest(clauses: Clause[], language: Language): Clause[] {
  if (clauses.some(isWork)) return clauses;
  return clauses.map((clause) => ({ ...clause, role: impliedRole(clause, language) }));
}

function impliedRole(clause: Clause, language: Language): ClauseRole {
  const { role, words } = clause;
  const substance = substanceOf(specificWords(clause));
  if (substance === 0) return role;
  // "keep the sidebar open" changes the product; "don't touch the sidebar" only steers the agent.
  if (role === "prohibition") return substance >= 2 && !words.some((word) => is(word, "change")) ? "request" : role;
  if (role !== "context") return role;
  if (language === "other") return "request";
  const subject = words.find((word) => !isLeadIn(word));
  if (is(subject, "speaker") || words.some((word) => is(word, "success"))) return role;
  if (substance < 2) return role;
  const isSentence =
    language !== "en" || words.some((word) => is(word, "auxiliary") || (word.inflected && is(word, "plain")));
  return isSentence || is(subject, "article") ? "symptom" : "request";
}
