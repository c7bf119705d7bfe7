import { findLosses } from "../losses/find-losses.js";
import { withoutTerminalCodes } from "../text/fold.js";
import { toClauses } from "./clauses.js";
import { detectLanguage } from "./language.js";
import { findMentions } from "./mentions.js";
import { type Name, spanOf } from "./names.js";
import { findPastes } from "./pastes.js";
import type { Clause, Paste, Reading, Span } from "./reading.js";
import { isForReader, isLeadIn } from "./roles.js";
import { specificWordCount } from "./specific-words.js";
import { isWish, isWork, withImpliedRequest } from "./statements.js";
import { tokenize } from "./tokens.js";
import { has, is, toWords } from "./words.js";

/** Reads a prompt into clauses, names, pastes and losses. */
export function read(prompt: string): Reading {
  const text = withoutTerminalCodes(prompt);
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

/** A question changes nothing, and is let through on that promise. So a prompt that may want a change is a task. */
function kindOf(clauses: readonly Clause[], pastes: readonly Paste[]): Reading["kind"] {
  if (pastes.some(({ kind }) => kind === "error")) return "task";
  const work = clauses.filter(isWork);
  if (work.length === 0) return "chat";
  if (work.some(mayWantChange) || !work.some(({ role }) => role === "question")) return "task";
  // A wish before a question is its background: "I want to add tenants. Where is the schema?"
  const lastQuestion = work.findLastIndex(({ role, verb }) => role === "question" && !verb);
  return work.findLastIndex(isWish) > lastQuestion ? "task" : "question";
}

function mayWantChange({ role, verb, words }: Clause): boolean {
  if (role !== "question") return role === "request" ? verb !== undefined : role === "symptom" && has(words, "trouble");
  // "verify the webhook signature" may be for the agent to do or for the product. "check a.ts" can only be the first.
  if (is(verb, "behaviour")) {
    const object = words.filter((word) => word !== verb && !word.name);
    return !object.some(isForReader) && !has(object, "trouble") && specificWordCount(object) >= 2;
  }
  // "could the list be a grid?" is a polite order, and "can I undo it?" is not.
  const [head, next] = words.filter((word) => !isLeadIn(word));
  return is(head, "suggestion") && !is(next, "speaker");
}
