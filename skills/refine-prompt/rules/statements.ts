import type { Clause, ClauseRole, Reading, Word } from "../../../scoring/reading/reading.js";
import { clauseSubstance, substanceOf, weightOf } from "../../../scoring/reading/substance.js";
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

interface Group {
  lead: Clause;
  clauses: Clause[];
}

/** "fix it" and "why?" say nothing alone. */
function isWeak(clause: Clause): boolean {
  return clauseSubstance(clause) < 1;
}

/** "If I tap a stop, pan the map to it" wants something, whether or not its verb is known. */
function isRule(clause: Clause): boolean {
  return clause.role === "context" && is(clause.words[0], "condition") && clauseSubstance(clause) >= 3;
}

/** Context joins the statement in whose sentence it stands. A weak clause also takes the sentence before it. */
function groupsOf({ clauses, text }: Reading): Group[] {
  const groups: Group[] = [];
  let loose: Clause[] = [];
  for (const [index, clause] of clauses.slice(0, MOST_CLAUSES).entries()) {
    const before = clauses[index - 1];
    const between = text.slice(before?.end ?? 0, clause.start);
    const sameSentence = /^[ ,，、:：]*$/.test(between) && !/[?？]$/.test(before?.text ?? "");
    const last = groups.at(-1);
    const follows = last !== undefined && sameSentence && last.clauses.at(-1) === before;
    const isContext = clause.role === "context" && !isRule(clause);

    if (follows && (isContext || (isWeak(clause) && clause.role === last.lead.role))) last.clauses.push(clause);
    else if (isContext) {
      loose = sameSentence ? [...loose, clause] : [clause];
      continue;
    } else if (WANTING.includes(clause.role) || isRule(clause)) {
      const leadsIn = sameSentence || (isWeak(clause) && between.length < 8);
      groups.push({ lead: clause, clauses: [...(leadsIn ? loose : []), clause] });
    }
    loose = [];
  }
  return groups;
}

function statementOf({ lead, clauses }: Group, prompt: string): Statement {
  const all = clauses.flatMap(({ words }) => words);
  const isLeadIn = (word: Word): boolean =>
    word !== lead.verb && is(word, "joiner", "filler", "chat", "reply", "aside", "asking") && weightOf(word) === 0;
  const from = Math.max(
    all.findIndex((word) => !isLeadIn(word)),
    0,
  );
  const start = from === 0 ? clauses[0]?.start : all[from - 1]?.end;
  return {
    role: isRule(lead) ? "expectation" : lead.role,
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

/** The phrase in which a statement says most, less its verb: enough to refer to it without repeating it. */
export function subjectOf({ words, verb, text }: Statement, prompt: string): string {
  const phrases: Word[][] = [[]];
  for (const [index, word] of words.entries()) {
    const pause = /[,;:，、；：]\s|[，、；：\n]/.test(prompt.slice(words[index - 1]?.end ?? word.start, word.start));
    if (pause || (word.text.length > 1 && is(word, "condition", "means"))) phrases.push([]);
    if (word !== verb || phrases.at(-1)?.length) phrases.at(-1)?.push(word);
  }
  // The first phrase with any weight is the usual subject, so a later one must clearly outweigh it.
  const best = phrases.reduce((kept, phrase) => (substanceOf(phrase) > 2 * substanceOf(kept) ? phrase : kept));
  return substanceOf(best) > 0 ? prompt.slice(best[0]?.start, best.at(-1)?.end) : text;
}
