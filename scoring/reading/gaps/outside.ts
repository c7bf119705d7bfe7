import type { Gap } from "../../gaps.js";
import type { Clause, Reading, Word } from "../reading.js";
import { isWork } from "../statements.js";
import { weightOf } from "../substance.js";
import { is } from "../words.js";

/** Words that lean on something which the prompt does not hold. */
export interface Pointer {
  kind: keyof typeof PULL;
  quote: string;
}

/** How many specific words a prompt needs in order to stand on its own in spite of a pointer. */
export const PULL = {
  /** The prompt stops where its content should start: "add these:". */
  cutOff: 12,
  attachment: 6,
  earlier: 7,
  /** "option 2", with no file that could hold the list. */
  choice: 6,
  /** "it" or "that", before anything that it could stand for. */
  pronoun: 6,
  /** "those buttons". */
  demonstrative: 5,
  again: 3,
  /** Opens with a yes, a no or a "go on". */
  reply: 3,
};

const GAPS: Partial<Record<Pointer["kind"], Gap["kind"]>> = {
  cutOff: "missing-attachment",
  attachment: "missing-attachment",
  pronoun: "no-target",
  demonstrative: "no-target",
};

export function gapOf({ kind, quote }: Pointer): Gap {
  return { kind: GAPS[kind] ?? "earlier-context", quotes: [quote] };
}

/** The first pointer of each kind, strongest first. */
export function findPointers(reading: Reading): Pointer[] {
  const { text, clauses, pastes, mentions } = reading;
  const found = new Map<Pointer["kind"], string>();
  const last = clauses.at(-1);
  if (last && /^[:：]\s*$/.test(text.slice(last.end))) found.set("cutOff", last.text);
  const opener = clauses[0]?.words[0];
  if (
    opener &&
    is(opener, "reply", "steer") &&
    !is(clauses[0]?.words[1], "vague") &&
    (clauses[0]?.role === "chat" || !is(opener, "negation"))
  )
    found.set("reply", opener.text);

  const context = {
    pasted: pastes.length > 0,
    hasFile: mentions.some(({ kind }) => kind === "file"),
    antecedent: false,
  };
  for (const clause of clauses) {
    for (const [at, word] of clause.words.entries()) {
      const kind = pointerAt(clause, at, context);
      if (kind && !found.has(kind)) found.set(kind, quoteAt(text, clause, at, kind));
      context.antecedent ||= weightOf(word) >= 1 && (word !== clause.verb || is(word, "chore"));
    }
  }
  return [...found].map(([kind, quote]) => ({ kind, quote })).sort((a, b) => PULL[b.kind] - PULL[a.kind]);
}

interface Context {
  pasted: boolean;
  hasFile: boolean;
  /** Something specific has been named by now. */
  antecedent: boolean;
}

function pointerAt(clause: Clause, at: number, { pasted, hasFile, antecedent }: Context): Pointer["kind"] | undefined {
  const word = clause.words[at] as Word;
  const next = clause.words[at + 1];
  if (word.classes.length === 0) return undefined;
  if (is(word, "earlier")) return "earlier";
  if (is(word, "attachment")) return pasted ? undefined : "attachment";
  if (isChoice(word, next)) return hasFile ? undefined : "choice";
  if (is(word, "again")) return "again";
  if (antecedent || pasted || !is(word, "pronoun", "near", "far") || !isWork(clause)) return undefined;
  if (is(next, "whole") || next?.name || isEmptySubject(clause, at)) return undefined;
  if (is(word, "pronoun") || !next || weightOf(next) === 0) return "pronoun";
  return is(word, "far") ? "demonstrative" : undefined;
}

function isChoice(word: Word, next: Word | undefined): boolean {
  if (is(word, "ordinal")) return is(next, "label") || next?.key === "one";
  return is(word, "label") && next !== undefined && /^(?:\d\d?|[a-d])$/.test(next.key);
}

/** The "it" of "is it possible to" stands for nothing. */
function isEmptySubject({ words, role }: Clause, at: number): boolean {
  if (!is(words[at], "pronoun")) return false;
  const following = words.slice(at + 1, at + 4);
  return role === "question" ? following.some(({ key }) => key === "to" || key === "that" || key === "if") : false;
}

function quoteAt(text: string, { words }: Clause, at: number, kind: Pointer["kind"]): string {
  const word = words[at] as Word;
  const next = words[at + 1];
  const withNoun = kind === "choice" || kind === "demonstrative" || (kind === "pronoun" && is(next, "vague"));
  return withNoun && next ? text.slice(word.start, next.end) : word.text;
}
