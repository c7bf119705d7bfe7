import { InputError } from "../../../resolvers/input-error.js";
import { hasWords } from "../../../scoring/text/letters.js";
import { type Conflict, conflictKey, findConflict } from "../conflicts/find-conflict.js";
import { conflictQuestion, withoutStatement } from "../conflicts/resolve.js";
import { type Clause, type ClauseFunction, functionOfTag } from "../contract.js";
import { type Edit, type Job, PASS_NAMES } from "../job.js";
import type { Decision, Question } from "../question.js";
import { readSource } from "../source/clauses.js";
import { cuesFor } from "../source/cues.js";
import { sentencesIn } from "../source/sentences.js";
import { type Entry, entriesOf, entryAsClause, isIn, sectionName } from "../xml/entries.js";
import { findXml } from "../xml/read.js";
import { type Addition, altersMeaning, readChange, startsChanging } from "./change.js";
import { removal } from "./dependents.js";
import { missingXml, newTask, whichEntry } from "./questions.js";

/** The passes, by number, that each kind of change needs. A change of task or scope also runs those it affects. */
const PASSES_FOR = {
  wording: [6],
  "task or scope": [1, 6],
  rules: [2, 4, 5, 6],
  "edge behaviour": [3, 4, 5, 6],
  "anti-patterns": [4, 5, 6],
  criteria: [5, 6],
};
/** Each sentence is held against the whole contract. */
const MOST_SENTENCES = 50;
const LEADS_A_LIST = /^[^\n.]{1,80}:[ \r]{0,4}\n/;
type Kind = keyof typeof PASSES_FOR;

function kindOf(own: ClauseFunction): Kind {
  if (["rule", "philosophy", "output"].includes(own)) return "rules";
  if (["new_finding", "ambiguity", "autonomy", "gate"].includes(own)) return "edge behaviour";
  if (own === "anti_pattern") return "anti-patterns";
  return own === "criterion" ? "criteria" : "task or scope";
}

function addedClauses(step: Addition, at: number, terms: string[], entries: Entry[]): Clause[] {
  const phases = entries.reduce((most, entry) => Math.max(most, entryAsClause(entry).phase ?? 0), 0);
  return readSource(step.text, { prefix: `c${at + 1}.`, terms, hasTask: true }).clauses.map((clause) => {
    const named = step.tag === undefined ? undefined : functionOfTag(step.tag);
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

/** A change request, read sentence by sentence. */
class ReadChange {
  /** The new text of each edited entry. */
  readonly texts = new Map<string, string>();
  readonly kinds = new Set<Kind>();
  readonly added: Clause[] = [];
  /** The sections in which only a model or the agent can find what to change. */
  readonly open: string[] = [];
  readonly task: Entry | undefined;

  constructor(
    readonly original: Entry[],
    private readonly request: RevisionRequest,
  ) {
    this.task = original.find((entry) => isIn(entry, "task"));
  }

  /** The entries as the edits so far have left them. */
  get entries(): Entry[] {
    return this.original
      .map((entry) => ({ ...entry, text: this.texts.get(entry.id) ?? entry.text }))
      .filter(({ text }) => text);
  }

  get newTask(): Question {
    return newTask(this.request.change, this.task?.text ?? "");
  }

  edit(edits: readonly Edit[]): void {
    for (const { entry, text } of edits) this.texts.set(entry, text);
  }

  /** Gives the question that stops the revision, if this sentence raises one. */
  read(sentence: string, at: number): Question | undefined {
    const step = readChange(sentence, this.entries);
    if (step.type === "new-task") return this.newTask;
    if (step.type === "choose") return whichEntry(step.among, this.request.change, sentence);
    if (step.type === "add") return this.add(step, at);
    if (step.type === "open") return this.leaveOpen(step.tags);
    this.edit(step.edits);
    const edited = this.original.find(({ id }) => id === step.edits[0]?.entry);
    this.kinds.add(step.isWording || !edited ? "wording" : kindOf(entryAsClause(edited).function));
    const task = this.task && this.texts.get(this.task.id);
    return this.task && task !== undefined && altersMeaning(this.task.text, task) ? this.newTask : undefined;
  }

  private add(step: Addition, at: number): Question | undefined {
    const clauses = addedClauses(step, at, this.request.terms, this.original);
    if (at === 0 && !clauses.some((clause) => clause.function !== "none" && hasWords(clause.text)))
      return this.leaveOpen([]);
    const isTask = clauses.some((clause) => clause.function === "task");
    if (isTask && step.tag !== "task" && startsChanging(this.task?.text ?? "", step.text)) return this.newTask;
    if (step.isBare && at === 0 && clauses.every((clause) => ["task", "context", "section"].includes(clause.function)))
      return this.leaveOpen([]);
    this.added.push(...clauses);
    for (const clause of clauses) this.kinds.add(kindOf(clause.function));
    if (clauses.some((clause) => clause.rule !== undefined)) this.kinds.add("rules");
    return undefined;
  }

  private leaveOpen(tags: string[]): undefined {
    const named = this.original.filter((entry) => isIn(entry, ...tags));
    this.open.push(...new Set((named.length > 0 ? named : this.original).map(sectionName)));
    this.kinds.add("wording");
  }
}

/** Works out what a change request touches, and so which passes run. */
export function planRevision(request: RevisionRequest): Partial<Job> {
  const { prompt, change, terms, decisions, isSettled } = request;
  const found = findXml(prompt);
  const stopped = (obstacle: Question): Partial<Job> => ({
    passes: [PASS_NAMES[5]],
    omitted_because: "the revision cannot start",
    obstacle,
  });
  if (!found || "error" in found) return stopped(missingXml(prompt, change, found?.error));

  const answers = decisions.flatMap((decision) => (decision.type === "add" ? [`Add a rule: ${decision.text}`] : []));
  const sentences = [change, ...answers].flatMap((text) => (LEADS_A_LIST.test(text) ? text : sentencesIn(text, terms)));
  if (sentences.length > MOST_SENTENCES)
    throw new InputError("too-large", `the change is over the limit of ${MOST_SENTENCES} sentences`);
  const reading = new ReadChange(entriesOf(found.xml, found.root), request);
  for (const [at, sentence] of sentences.entries()) {
    const obstacle = reading.read(sentence, at);
    if (obstacle) return stopped(obstacle);
  }
  const { original, texts, kinds, open } = reading;

  const { kept: clauses, edits } = decided(reading.added, reading.entries, decisions);
  reading.edit(edits);
  const { language } = readSource(change, { prefix: "c", terms });
  const isNew = (conflict: Conflict): boolean =>
    conflict.some(({ clause }) => clause.id.startsWith("c") || texts.has(clause.id));
  const standing = reading.entries.filter((entry) => !isIn(entry, "success_criteria")).map(entryAsClause);
  const conflict = findConflict(
    [...standing, ...clauses],
    cuesFor(language),
    (pair) => isNew(pair) && !isSettled(conflictKey(pair)),
  );
  if (conflict?.some(({ clause }) => clause.function === "task")) return stopped(reading.newTask);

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
