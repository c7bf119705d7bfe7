import type { Clause } from "../contract.js";
import type { Job } from "../job.js";
import type { CueName } from "../source/cues/cue-table.js";
import { type Cues, cuesFor } from "../source/cues.js";
import { sentencesIn, statementsOf } from "../source/sentences.js";
import { quoted, wordCount } from "../wording.js";
import { type Phrasing, phrasingFor } from "./phrasing.js";

/** The clauses, with the functions that the first two passes gave them. */
function placedClauses({ clauses, yields }: Job): Clause[] {
  const placements = yields["semantic-decomposer"]?.clauses;
  const byId = new Map(placements?.map((placement) => [placement.id, placement]));
  const sorted = yields["philosophy-constraints-classifier"];
  const philosophy = new Set(sorted?.philosophy);
  const rules = new Set([...(sorted?.hard_rules ?? []), ...(sorted?.constraints ?? [])]);
  return clauses.flatMap((clause): Clause[] => {
    const placement = placements ? byId.get(clause.id) : clause;
    if (!placement) return [];
    const { function: own, phase, rule } = placement;
    const isAsRead = own === clause.function && phase === clause.phase && rule === clause.rule;
    const placed = isAsRead ? clause : { ...clause, function: own, phase, rule };
    if (philosophy.has(clause.id)) return [{ ...placed, function: "philosophy" }];
    return [placed.function === "philosophy" && rules.has(clause.id) ? { ...placed, function: "rule" } : placed];
  });
}

/** What a pass done by `rules` works with. */
export interface Prompt {
  job: Job;
  clauses: Clause[];
  cues: Cues;
  say: Phrasing;
}

export function promptOf(job: Job): Prompt {
  return { job, clauses: placedClauses(job), cues: cuesFor(job.language), say: phrasingFor(job.language) };
}

export function withFunction(clauses: readonly Clause[], ...functions: Clause["function"][]): Clause[] {
  return clauses.filter((clause) => functions.includes(clause.function));
}

/** The words of a clause that state its rule. */
export function ruleOf({ rule, text }: Clause): string {
  return rule ?? text;
}

/** Quotes a clause's point, without the sentences that only explain it. A topic or an exception is part of the point. */
export function pointOf({ topic, text }: Clause, cues: Cues, words = text): string {
  const [first = words, ...rest] = words.includes("\n") ? [words] : sentencesIn(words);
  const isQualified = rest.some(
    (sentence) => cues.has(sentence, "exception", "contrast", "retry", "gate", "approval") || cues.prohibits(sentence),
  );
  const point = isQualified && !cues.has(first, "retry") ? words : first;
  return quoted(topic ? `[${topic}] ${point}` : point);
}

/** The one statement of a compound sentence that gives this cue, or else the whole. */
export function statementWith(cue: CueName, text: string, cues: Cues): string {
  const parts = sentencesIn(text).length > 1 || cues.has(text, "contrast") ? [] : statementsOf(text, cues);
  const [part, another] = parts.filter((statement) => cues.has(statement, cue));
  return part && !another && wordCount(part) > 3 ? part : text;
}

/** A rule as other lines cite it: they must not widen it beyond its phase. */
export function citedRule(clause: Clause, { cues, say }: Prompt, words = ruleOf(clause)): string {
  const point = pointOf(clause, cues, words);
  return clause.phase === undefined || clause.function === "gate" ? point : `${point} ${say.inItsPhase}`;
}

/** A light contract has no anti-patterns or criteria, and a revision does not start them. */
export function derivesLines({ revision }: Job): boolean {
  return revision?.is_full ?? true;
}
