import { type Conflict, conflictKey, conflictQuestion, findConflict, withoutStatement } from "../conflicts.js";
import { type Clause, type ClauseFunction, SECTIONS } from "../contract.js";
import { type Edit, type Job, PASS_NAMES } from "../job.js";
import { blocked, type Decision, type Question } from "../question.js";
import { readSource } from "../source/clauses.js";
import { cuesFor } from "../source/cues.js";
import { sentencesOf } from "../source/sentences.js";
import { hasWords, quoted } from "../wording.js";
import { type Entry, entriesOf, isIn, sectionName } from "../xml/entries.js";
import { findXml } from "../xml/read.js";
import { altersMeaning, readChange, removal, type Step } from "./change.js";

/** The passes, by number, that each kind of change needs. A change of task or scope also runs those it affects. */
const PASSES_FOR = {
  wording: [6],
  "task or scope": [1, 6],
  rules: [2, 4, 5, 6],
  "edge behaviour": [3, 4, 5, 6],
  "anti-patterns": [4, 5, 6],
  criteria: [5, 6],
};
type Kind = keyof typeof PASSES_FOR;

const FUNCTION_OF: Record<string, ClauseFunction> = {
  task: "task",
  in_scope: "in_scope",
  out_of_scope: "out_of_scope",
  goal: "goal",
  philosophy: "philosophy",
  context: "context",
  phases: "step",
  steps: "step",
  output: "output",
  gate: "gate",
  hard_rule: "rule",
  constraints: "rule",
  anti_patterns: "anti_pattern",
  new_finding_rule: "new_finding",
  ambiguity_handling: "ambiguity",
  autonomy_guardrails: "autonomy",
  success_criteria: "criterion",
};

function kindOf(own: ClauseFunction): Kind {
  if (["rule", "philosophy", "output"].includes(own)) return "rules";
  if (["new_finding", "ambiguity", "autonomy", "gate"].includes(own)) return "edge behaviour";
  if (own === "anti_pattern") return "anti-patterns";
  return own === "criterion" ? "criteria" : "task or scope";
}

export function entryAsClause({ id, text, path }: Entry): Clause {
  const own =
    path.map(({ name }) => (Object.hasOwn(FUNCTION_OF, name) ? FUNCTION_OF[name] : undefined)).findLast(Boolean) ??
    "context";
  const [section, child] = path;
  const phase = section?.name === "phases" && child ? section.children.indexOf(child) + 1 : undefined;
  return { id, text, function: own, paragraph: 0, phase };
}

function missingXml(prompt: string, change: string, error?: string): Question {
  const question = error
    ? `The XML prompt is not well-formed (${error}) What should it be?`
    : "Which XML prompt should be changed? None was given.";
  const asProse = {
    label: "Structure the text that was given, with the change added",
    decision: { type: "restate" as const, prompt: `${prompt}\n\n${change}`, change: "" },
  };
  return blocked("no-xml", question, "prompt", [
    { label: "Give the XML, as text or with --file" },
    ...(hasWords(prompt) ? [asProse] : []),
  ]);
}

function newTask(change: string, task: string): Question {
  return blocked(
    "new-task",
    `That changes what the task means (${quoted(task, 80)}), and the other sections were written for it. What is the whole new prompt?`,
    "prompt",
    [
      { label: "Type the whole new prompt" },
      {
        label: `Structure ${quoted(change, 80)} as a new prompt`,
        decision: { type: "restate", prompt: change, change: "" },
      },
    ],
  );
}

export function unclearChange(change: string): Question {
  return blocked("unclear-change", `Which words should ${quoted(change, 80)} change?`, "change", [
    { label: 'Type it as: replace "…" with "…", add a rule: …, or remove the rule "…"' },
  ]);
}

function whichEntry(among: Entry[], change: string, sentence: string): Question {
  const options = among.slice(0, 4).map(({ text }) => ({
    label: quoted(text),
    decision: { type: "restate" as const, change: change.replace(sentence, () => `Remove “${text}”.`) },
  }));
  return blocked("which-entry", "Which one should go?", "change", options);
}

function addedClauses(step: Extract<Step, { type: "add" }>, at: number, terms: string[], entries: Entry[]): Clause[] {
  const phases = entries.reduce((most, entry) => Math.max(most, entryAsClause(entry).phase ?? 0), 0);
  return readSource(step.text, { prefix: `c${at + 1}.`, terms, hasTask: true }).clauses.map((clause) => {
    const named = step.tag === undefined ? undefined : FUNCTION_OF[step.tag];
    // "Add a rule: ask before deleting" is still a guardrail.
    const own =
      named === undefined || (named === "rule" && kindOf(clause.function) === "edge behaviour")
        ? clause.function
        : named;
    const phase = step.phase ?? (step.tag === "phases" ? phases + 1 : own === "step" ? Math.max(phases, 1) : undefined);
    const inPhase = own === "task" ? "step" : ["step", "gate", "output"].includes(own) ? own : "rule";
    return { ...clause, function: phase ? inPhase : own, phase };
  });
}

/** Applies the user's choices between an old rule and a new one. */
function decided(
  clauses: Clause[],
  entries: Entry[],
  decisions: readonly Decision[],
): { kept: Clause[]; edits: Edit[] } {
  const drops = decisions.filter((decision) => decision.type === "drop");
  const edits = drops.flatMap(({ clause, quote }) =>
    entries
      .filter(({ id }) => id === clause)
      .flatMap((entry) => {
        const rest = withoutStatement(entry.text, quote);
        return hasWords(rest) ? [{ entry: entry.id, text: rest }] : removal(entry, entries);
      }),
  );
  return { kept: clauses.filter(({ id }) => !drops.some(({ clause }) => clause === id)), edits };
}

export interface RevisionRequest {
  prompt: string;
  change: string;
  terms: string[];
  decisions: readonly Decision[];
  isSettled(key: string): boolean;
}

/** Works out what a change request touches, and so which passes run. */
export function planRevision({ prompt, change, terms, decisions, isSettled }: RevisionRequest): Partial<Job> {
  const found = findXml(prompt);
  const early = { passes: [PASS_NAMES[5]], omitted_because: "the revision cannot start" };
  if (!found || "error" in found) return { ...early, obstacle: missingXml(prompt, change, found?.error) };

  const original = entriesOf(found.xml, found.root);
  const task = original.find((entry) => isIn(entry, "task"))?.text ?? "";
  const answers = decisions.flatMap((decision) => (decision.type === "add" ? [decision.text] : []));
  const sentences = [change, ...answers].flatMap((text) => sentencesOf({ text, start: 0, end: text.length }, terms));
  const texts = new Map<string, string>();
  const current = (): Entry[] =>
    original.map((entry) => ({ ...entry, text: texts.get(entry.id) ?? entry.text })).filter(({ text }) => text);
  const kinds = new Set<Kind>();
  const open: string[] = [];
  const added: Clause[] = [];
  for (const [at, { text }] of sentences.entries()) {
    const step = readChange(text, current());
    if (step.type === "new-task") return { ...early, obstacle: newTask(change, task) };
    if (step.type === "choose") return { ...early, obstacle: whichEntry(step.among, change, text) };
    if (step.type === "add") added.push(...addedClauses(step, at, terms, original));
    if (step.type === "open") {
      const named = original.filter((entry) => isIn(entry, ...step.tags)).map(sectionName);
      open.push(...(named.length > 0 ? named : [...SECTIONS, ...original.map(sectionName)]));
      kinds.add("wording");
    }
    if (step.type !== "edits") continue;
    for (const edit of step.edits) texts.set(edit.entry, edit.text);
    const edited = original.find(({ id }) => id === step.edits[0]?.entry);
    kinds.add(step.isWording || !edited ? "wording" : kindOf(entryAsClause(edited).function));
  }

  const { kept: clauses, edits } = decided(added, current(), decisions);
  for (const edit of edits) texts.set(edit.entry, edit.text);
  const altered = original.some(
    (entry) =>
      isIn(entry, "task") &&
      entry.text === task &&
      texts.has(entry.id) &&
      altersMeaning(task, texts.get(entry.id) ?? ""),
  );
  const { language } = readSource(change, { prefix: "c", terms });
  const isNew = (conflict: Conflict): boolean =>
    conflict.some(({ clause }) => clause.id.startsWith("c") || texts.has(clause.id));
  const standing = current()
    .filter((entry) => !isIn(entry, "success_criteria"))
    .map(entryAsClause);
  const conflict = findConflict(
    [...standing, ...clauses],
    cuesFor(language),
    (pair) => isNew(pair) && !isSettled(conflictKey(pair)),
  );
  if (altered || conflict?.some(({ clause }) => clause.function === "task"))
    return { ...early, obstacle: newTask(change, task) };

  for (const clause of added) kinds.add(kindOf(clause.function));
  if (added.some((clause) => clause.rule !== undefined)) kinds.add("rules");
  const numbers = new Set([6, ...[...kinds].flatMap((kind) => PASSES_FOR[kind])]);
  const has = (name: string): boolean => found.root.children.some((child) => child.name === name);
  const sections = new Set([...open, ...original.filter(({ id }) => texts.has(id)).map(sectionName)]);
  return {
    passes: PASS_NAMES.filter((_, at) => numbers.has(at + 1)),
    omitted_because: `a change to ${[...kinds].join(" and ") || "wording"} does not need it`,
    language,
    clauses,
    root: found.root.name,
    obstacle: conflict && conflictQuestion(conflict),
    revision: {
      xml: found.xml,
      change,
      edits: [...texts].map(([entry, text]) => ({ entry, text })),
      sections: [...sections],
      is_open: open.length > 0,
      is_full: has("anti_patterns") && has("success_criteria"),
    },
  };
}
