import type { Clause, ClauseRole, Reading, Word } from "../../../scoring/reading/reading.js";
import { clauseSubstance, weightOf } from "../../../scoring/reading/substance.js";
import { is } from "../../../scoring/reading/words.js";
import { verbatim } from "../wording.js";

/** A stretch of the prompt that wants something and can be read on its own. */
export interface Statement {
  role: ClauseRole;
  /** Word for word, less the filler that leads into it. */
  text: string;
  words: Word[];
  verb: Word | undefined;
  substance: number;
}

const WANTING: ClauseRole[] = ["request", "symptom", "expectation", "question"];
/** A prompt with more clauses is a document, and stays the authority on the rest. */
const MOST_CLAUSES = 200;
const SUBJECT_REACH = 7;

interface Group {
  lead: Clause;
  clauses: Clause[];
}

/** "fix it" and "why?" say nothing alone. */
function isWeak(clause: Clause): boolean {
  return clauseSubstance(clause) < 1;
}

/** A weak clause joins the context before it, or the statement whose sentence it ends. */
function groupsOf({ clauses, text }: Reading): Group[] {
  const groups: Group[] = [];
  for (const [index, clause] of clauses.slice(0, MOST_CLAUSES).entries()) {
    if (!WANTING.includes(clause.role)) continue;
    const before = isWeak(clause) ? clauses[index - 1] : undefined;
    const last = groups.at(-1);
    const between = before ? text.slice(before.end, clause.start) : "";
    if (before?.role === "context" && between.length < 8) groups.push({ lead: clause, clauses: [before, clause] });
    else if (last && last.clauses.at(-1) === before && /^[ ,，、]*$/.test(between) && before?.role === clause.role) last.clauses.push(clause);
    else groups.push({ lead: clause, clauses: [clause] });
  }
  return groups;
}

function statementOf({ lead, clauses }: Group, prompt: string): Statement {
  const all = clauses.flatMap(({ words }) => words);
  const isLeadIn = (word: Word): boolean => word !== lead.verb && is(word, "joiner", "filler", "chat", "reply", "aside", "asking") && weightOf(word) === 0;
  const from = Math.max(all.findIndex((word) => !isLeadIn(word)), 0);
  const start = from === 0 ? clauses[0]?.start : all[from - 1]?.end;
  return {
    role: lead.role,
    text: verbatim(prompt.slice(start, clauses.at(-1)?.end).replace(/^[\s,:，、]+/, "")),
    words: all.slice(from, from + 100),
    verb: lead.verb,
    substance: clauses.reduce((sum, clause) => sum + clauseSubstance(clause), 0),
  };
}

/** What the prompt wants, in its own order and each once. The weak ones stand only when there is nothing else. */
export function statementsOf(reading: Reading): Statement[] {
  const all = groupsOf(reading).map((group) => statementOf(group, reading.text));
  const distinct = [...new Map(all.map((statement) => [statement.text.toLowerCase(), statement])).values()];
  const strong = distinct.filter(({ substance }) => substance >= 1);
  return strong.length > 0 ? strong : distinct;
}

/** The few words in which a statement says most: enough to refer to it without repeating it. */
export function subjectOf({ words, verb, text }: Statement, prompt: string): string {
  const weight = (word: Word): number => (word === verb ? 0 : weightOf(word));
  const windows = words.flatMap((word, index) => (weight(word) > 0 ? [words.slice(index, index + SUBJECT_REACH)] : []));
  const total = (window: Word[]): number => window.reduce((sum, word) => sum + weight(word), 0);
  const best = windows.reduce((kept, window) => (total(window) > total(kept) + 1 ? window : kept), windows[0] ?? []);
  const last = best.findLast((word) => weight(word) > 0);
  return best[0] && last ? prompt.slice(best[0].start, last.end) : text;
}
