import { findLosses } from "../losses/find-losses.js";
import { toClauses } from "./clauses.js";
import { detectLanguage } from "./language.js";
import { findMentions } from "./mentions.js";
import { type Name, spanOf } from "./names.js";
import { findPastes } from "./pastes.js";
import type { Clause, Paste, Reading, Span } from "./reading.js";
import { isWork, withImpliedRequest } from "./statements.js";
import { tokenize } from "./tokens.js";
import { has, toWords } from "./words.js";

/** Reads a prompt into clauses, names, pastes and losses. */
export function read(text: string): Reading {
  const pastes = findPastes(text);
  const stretches = proseAround(text, pastes).map((prose) => ({ prose, tokens: tokenize(prose) }));
  const tokens = joined(stretches.map((stretch) => stretch.tokens));
  const language = detectLanguage(tokens);
  const clauses = withImpliedRequest(
    joined(stretches.map((stretch) => toClauses(stretch.prose, toWords(text, stretch.tokens, language), language))),
    language,
  );
  const names = new Map<number, Name>();
  for (const { name } of tokens) if (name) names.set(name.start, name);
  const mentions = findMentions(clauses, names, pastes, language);
  const losses = findLosses({ text, language, pastes });
  return { text, language, clauses, mentions, pastes, kind: kindOf(clauses, pastes), losses };
}

/** Most prompts are one stretch, and `flat` is slow. */
function joined<Item>(lists: Item[][]): Item[] {
  return (lists.length === 1 && lists[0]) || lists.flat();
}

function proseAround(text: string, pastes: readonly Paste[]): Span[] {
  // Quotes around the whole prompt are the shell's habit, not a quotation.
  const wrapped = pastes.length === 0 && /^\s*"[^"]* [^"]*"\s*$/.test(text.length < 400 ? text : "");
  if (wrapped) return [spanOf(text.slice(text.indexOf('"') + 1, text.lastIndexOf('"')), text.indexOf('"') + 1)];
  const starts = [0, ...pastes.map((paste) => paste.end)];
  return starts.map((start, at) => spanOf(text.slice(start, pastes[at]?.start), start));
}

/** A prompt that ends on its question is one, though it describes a fault on the way. One that ends on the fault is a task. */
function kindOf(clauses: readonly Clause[], pastes: readonly Paste[]): Reading["kind"] {
  const work = clauses.filter(isWork);
  if (pastes.some(({ kind }) => kind === "error")) return "task";
  if (work.some(({ role, verb }) => role === "request" && verb)) return "task";
  if (work.length === 0) return "chat";
  if (!work.some(({ role }) => role === "question")) return "task";
  // "have a look" has a verb and is no question of its own when there is something to put right.
  const lastQuestion = work.findLastIndex(({ role, verb }) => role === "question" && !verb);
  return work.findLastIndex(wantsChange) > lastQuestion ? "task" : "question";
}

function wantsChange({ role, words }: Clause): boolean {
  return role === "expectation" || role === "request" || (role === "symptom" && has(words, "trouble"));
}
