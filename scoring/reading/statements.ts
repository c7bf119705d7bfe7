import type { Clause, ClauseRole, Language, Word } from "./reading.js";
import { isLeadIn } from "./roles.js";
import { specificWords, substanceOf } from "./substance.js";
import { has, is } from "./words.js";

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
  const complains = has(words, "grumble");
  if (substance < 2 || ((is(subject, "speaker") || has(words, "success")) && !complains && !observes(words)))
    return role;
  const isSentence =
    language !== "en" || words.some((word) => is(word, "auxiliary") || (word.inflected && is(word, "plain")));
  return isSentence || complains || is(subject, "article", "speaker") ? "symptom" : "request";
}

/** "I see two totals" is about the product, though it starts with "I". */
function observes(words: readonly Word[]): boolean {
  return words.slice(0, 3).some(({ key }) => key === "see" || key === "get" || key === "getting");
}
