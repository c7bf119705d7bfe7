import { read } from "../../../scoring/reading/read.js";
import type { Language, Clause as ReadClause, Reading } from "../../../scoring/reading/reading.js";
import type { Clause, ClauseFunction } from "../contract.js";
import { withoutEndMark } from "../wording.js";
import { LABEL_LEVEL } from "./blocks.js";
import { type Cues, cuesFor } from "./cues.js";
import { functionOf, isOrder, labelled, secondRule } from "./functions.js";
import { assignPhases, type Placed } from "./phases.js";
import { type Unit, unitsOf } from "./units.js";

export interface Source {
  clauses: Clause[];
  language: Language;
  /** The user's words for each act that cannot be undone, and has no safeguard. */
  losses: string[];
}

export interface SourceOptions {
  /** Starts each clause's id. */
  prefix: string;
  terms: readonly string[];
  /** The text adds to a task that is stated elsewhere. */
  hasTask?: boolean;
}

interface Heading {
  level: number;
  clause: Clause;
  label: ClauseFunction | undefined;
  isTopic: boolean;
}

/** Hands out the reader's clauses for one unit after another. */
function readerOf({ clauses }: Reading): (unit: Unit) => ReadClause[] {
  let at = 0;
  return ({ start, end: limit }) => {
    while ((clauses[at]?.end ?? Infinity) <= start) at++;
    let end = at;
    while ((clauses[end]?.start ?? Infinity) < limit) end++;
    return clauses.slice(at, end);
  };
}

/** A heading outranks a clause's own words, unless that would turn a rule into something weaker or into its opposite. */
function underLabel(own: ClauseFunction, label: ClauseFunction | undefined): ClauseFunction {
  if (label === undefined || label === "step" || own === "none") return own;
  if (label === "task") return own === "context" ? "task" : own;
  if (label === "context") return own;
  if (label === "rule") return ["task", "context", "goal", "output"].includes(own) ? "rule" : own;
  if (label === "in_scope" || label === "goal") return ["task", "context", "output"].includes(own) ? label : own;
  return label;
}

function place(text: string, reading: Reading, cues: Cues, { prefix, terms, hasTask }: SourceOptions): Placed[] {
  const readIn = readerOf(reading);
  let headings: Heading[] = [];
  let lacksTask = !hasTask;
  const units = unitsOf({ text: reading.text, cues, terms }, reading.pastes);
  return units.map((unit, index): Placed => {
    const words = text.slice(unit.start, unit.end);
    const clause: Clause = { id: `${prefix}${index + 1}`, text: words, function: "context", paragraph: unit.paragraph };
    const before = units[index - 1];
    const isNewParagraph =
      unit.kind === "paragraph" && before?.kind !== "heading" && before?.paragraph !== unit.paragraph;
    // A bare "Rules:" heads one list or paragraph, and not the rest of the text.
    const level = unit.level ?? (isNewParagraph ? LABEL_LEVEL : Infinity);
    headings = headings.filter((heading) => heading.level < level);
    const label = headings.findLast((heading) => heading.label)?.label;

    if (unit.kind === "heading" && unit.end === unit.headEnd) {
      const own = labelled(words, cues);
      const next = units[index + 1];
      const isTitle = index === 0 && unit.level === 1 && !units.some((other) => other !== unit && other.level === 1);
      const headsNothing = !next || (next.level ?? Infinity) <= level;
      // Outside a phase no tag says "output" or "gate", so those headings have to stay.
      const isSaidByTag =
        own !== undefined &&
        (!["output", "gate"].includes(own) || headings.some((heading) => cues.has(heading.clause.text, "phase")));
      const isTopic = !isSaidByTag && !isTitle && !headsNothing && !cues.has(words, "phase");
      headings.push({ level, clause, label: own, isTopic });
      if (own || isTopic) clause.function = "none";
      else if (!isTitle) clause.function = functionOf(words, { isOrder: isOrder(readIn(unit), cues), lacksTask }, cues);
      return { clause, unit, label };
    }
    const head = text.slice(unit.start, unit.headEnd);
    const position = { isOrder: isOrder(readIn(unit), cues), lacksTask: lacksTask && (label ?? "task") === "task" };
    const own =
      unit.kind === "verbatim" ? "context" : unit.kind === "heading" ? "rule" : functionOf(head, position, cues);
    clause.function = underLabel(own, label);
    clause.marker = unit.number;
    const topics = headings.filter(({ isTopic }) => isTopic).map((heading) => withoutEndMark(heading.clause.text));
    if (topics.length > 0) clause.topic = topics.join(" / ");
    lacksTask &&= clause.function !== "task";
    return { clause, unit, label };
  });
}

/** With no order in the text, the nearest thing to one is the task: a goal, a wish, a fault report or a role. */
function promoteTask(placed: Placed[], cues: Cues): void {
  if (placed.some(({ clause }) => clause.function === "task")) return;
  const isRule = ({ clause: { text }, label }: Placed): boolean =>
    label === "rule" || cues.prohibits(text) || cues.has(text, "absolute", "condition");
  const free = placed.filter((one) => one.clause.phase === undefined && !isRule(one)).map(({ clause }) => clause);
  const hasPhases = placed.some(({ clause }) => clause.phase !== undefined);
  const candidates: ClauseFunction[] = hasPhases ? ["goal"] : ["goal", "in_scope", "output", "rule", "context"];
  const [task] = candidates.flatMap((wanted) => free.find((clause) => clause.function === wanted) ?? []);
  if (task) task.function = "task";
}

/** The task keeps the sentence before it, where that may be its condition or what its "it" stands for. */
function keepAntecedents(clauses: Clause[], cues: Cues): void {
  for (const [at, clause] of clauses.entries()) {
    const before = clauses[at - 1];
    if (clause.function !== "task" || before?.paragraph !== clause.paragraph || before.phase !== undefined) continue;
    const isCondition = before.function === "rule" && cues.has(before.text, "condition");
    const isSubject =
      before.function === "context" && cues.has(clause.text.slice(0, 32), "pronoun") && !cues.has(before.text, "role");
    if (isCondition || isSubject) before.function = "task";
  }
}

/** Cuts a text into clauses, losing nothing but white space and layout marks, and reads the function of each. */
export function readSource(raw: string, options: SourceOptions): Source {
  const text = raw.replace(/\r\n?/g, "\n");
  // Text from a web page has no-break spaces. They are read as spaces, and kept as typed.
  const reading = read(text.replaceAll("\u00a0", " "));
  const cues = cuesFor(reading.language);
  const placed = place(text, reading, cues, options);
  assignPhases(placed, cues);
  const clauses = placed.map(({ clause }) => clause);
  keepAntecedents(clauses, cues);
  if (!options.hasTask) promoteTask(placed, cues);
  for (const clause of clauses) {
    if (clause.function === "none" && options.terms.some((term) => clause.text.includes(term)))
      clause.function = "context";
    if (["task", "step", "context", "goal"].includes(clause.function)) clause.rule = secondRule(clause.text, cues);
  }
  const losses = reading.losses.filter(({ safeguard }) => !safeguard).map(({ quote }) => quote);
  return { clauses, language: reading.language, losses };
}
