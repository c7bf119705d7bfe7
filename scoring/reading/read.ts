import { toClauses } from "./clauses.js";
import { detectLanguage } from "./language.js";
import { findLosses } from "./losses/find-losses.js";
import { findMentions } from "./mentions.js";
import { type Name, spanOf } from "./names.js";
import { findPastes } from "./pastes.js";
import type { Clause, ClauseRole, Paste, Reading, Span } from "./reading.js";
import { withImpliedRequest } from "./statements.js";
import { tokenize } from "./tokens.js";
import { toWords } from "./words.js";

/** Reads a prompt into clauses, names, pastes and losses. */
export function read(text: string): Reading {
  const pastes = findPastes(text);
  const stretches = proseAround(text, pastes).map((prose) => ({ prose, tokens: tokenize(prose) }));
  const tokens = stretches.flatMap((stretch) => stretch.tokens);
  const language = detectLanguage(tokens);
  const clauses = withImpliedRequest(
    stretches.flatMap((stretch) => toClauses(stretch.prose, toWords(text, stretch.tokens, language), language)),
    language,
  );
  const names = new Map<number, Name>();
  for (const { name } of tokens) if (name) names.set(name.start, name);
  const mentions = findMentions(clauses, names, pastes, language);
  const reading = { text, language, clauses, mentions, pastes, kind: kindOf(clauses, pastes) };
  return { ...reading, losses: findLosses(reading) };
}

function proseAround(text: string, pastes: readonly Paste[]): Span[] {
  // Quotes around the whole prompt are the shell's habit, not a quotation.
  const wrapped = pastes.length === 0 && /^\s*"[^"]* [^"]*"\s*$/.test(text.length < 400 ? text : "");
  if (wrapped) return [spanOf(text.slice(text.indexOf('"') + 1, text.lastIndexOf('"')), text.indexOf('"') + 1)];
  const starts = [0, ...pastes.map((paste) => paste.end)];
  return starts.map((start, at) => spanOf(text.slice(start, pastes[at]?.start), start));
}

function kindOf(clauses: readonly Clause[], pastes: readonly Paste[]): Reading["kind"] {
  const has = (role: ClauseRole): boolean => clauses.some((clause) => clause.role === role);
  if (has("request") || pastes.some((paste) => paste.kind === "error")) return "task";
  if (has("question")) return "question";
  return has("symptom") || has("expectation") ? "task" : "chat";
}
