import type { Clause, ClauseRole, Language, Word } from "./reading.js";
import { isLeadIn } from "./roles.js";
import { specificWordCountIn, specificWords } from "./specific-words.js";
import { has, hasName, is } from "./words.js";

const WORK: ClauseRole[] = ["request", "question", "symptom", "expectation"];

export function isWork({ role }: Clause): boolean {
  return WORK.includes(role);
}

/** It says what the user wants to be so. */
export function isWish({ role }: Clause): boolean {
  return role === "request" || role === "expectation";
}

/** The user tells what they did, or that all is well: "I restarted it", "the deploy went fine". */
export function isNews({ role, words }: Clause): boolean {
  if (role !== "context" || has(words, "complaint")) return false;
  if (has(words, "success")) return true;
  return tellsOfUser(words) && !has(words, "whole") && !hasName(words);
}

/**
 * People write to an agent because they want something. So when no clause asks for anything specific, a statement
 * about the product is a fault report, and a bare noun phrase is a request.
 */
export function withImpliedRequest(clauses: Clause[], language: Language): Clause[] {
  if (clauses.some((clause) => isWork(clause) && specificWords(clause).length > 0)) return clauses;
  const opening = clauses.find(({ role }) => role !== "chat");
  const onlyNews = opening && isNews(opening) && !clauses.some(({ words }) => has(words, "complaint", "trouble"));
  return onlyNews && language !== "other"
    ? clauses
    : clauses.map((clause) => ({ ...clause, role: impliedRole(clause, language) }));
}

function impliedRole(clause: Clause, language: Language): ClauseRole {
  const { role, words } = clause;
  const specificCount = specificWordCountIn(clause);
  // "keep the sidebar open" changes the product; "don't touch the sidebar" only steers the agent.
  if (role === "prohibition") {
    const steers = has(words.slice(0, 3), "change") || has(words, "speaker") || is(words[1], "chore");
    const namesFault = is(words[1], "trouble") && has(words, "condition");
    return !steers && specificCount >= (namesFault ? 1 : 2) ? "request" : role;
  }
  if (role !== "context") return role;
  if (has(words, "looks")) return "symptom";
  if (specificCount === 0) return role;
  if (language === "other") return "request";
  const complains = has(words, "complaint");
  if (isNews(clause) || tellsOfUser(words) || specificCount < (complains ? 1 : 2)) return role;
  const hasVerb = words.some((word) => is(word, "auxiliary") || (word.inflected && is(word, "plain")));
  const isNounPhrase =
    language === "en" && !hasVerb && !complains && !is(subjectOf(words), "article", "speaker", "addressee");
  return isNounPhrase ? "request" : "symptom";
}

function tellsOfUser(words: readonly Word[]): boolean {
  return is(subjectOf(words), "speaker") && !has(words.slice(0, 3), "witness") && !has(words, "complaint");
}

function subjectOf(words: readonly Word[]): Word | undefined {
  return words.find((word) => !isLeadIn(word));
}
