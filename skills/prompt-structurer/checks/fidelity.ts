import { comparable, quote } from "../../wording.js";
import { asStated, type Clause, DEPENDENT_TAGS, isBinding, type Line, OPTIONS_ID, type Tag } from "../contract.js";
import { grouped } from "../grouped.js";
import type { Fault, Job, PassName, Yield } from "../job.js";
import { type Cues, cuesFor } from "../source/cues.js";
import { keyWords, namesIn, numbersIn, shareOf, statusesIn } from "../source/key-words.js";

type Assembly = Yield<"xml-prompt-assembler">;

/** An agent reads these as background, so a rule that stands only here is as good as lost. */
const BACKGROUND: readonly Tag[] = ["context", "philosophy", "goal", "phase"];
/** These hold what follows from the prompt. Every other tag holds only what it says. */
const DERIVED: readonly Tag[] = [...DEPENDENT_TAGS, "new_finding_rule", "ambiguity_handling", "autonomy_guardrails"];
const RULE_CUES = ["retry", "gate", "negation", "obliges", "condition"] as const;
const LEAST_SHARE = 0.6;

function keepsMost(text: string, within: string): boolean {
  const words = keyWords(text);
  return words.size === 0 || shareOf(words, keyWords(within)) >= LEAST_SHARE;
}

function states(line: Line, clause: Clause): boolean {
  return line.text.includes(clause.text) || comparable(line.text).includes(comparable(clause.text));
}

/** The line is the clause itself, and does not merely quote it. */
export function opensWith(line: Line, clause: Clause): boolean {
  if (line.text.includes(clause.text) && !DEPENDENT_TAGS.includes(line.tag)) return true;
  return [clause.text, asStated(clause)].some((text) => comparable(line.text).startsWith(comparable(text)));
}

/** What a rewording has lost of the original, if anything. */
export function lostIn(reworded: string, original: string, cues: Cues): string | undefined {
  const numbers = new Set(numbersIn(reworded));
  const lost =
    [...namesIn(original), ...statusesIn(original)].find((name) => !reworded.includes(name)) ??
    numbersIn(original).find((number) => !numbers.has(number));
  if (lost) return quote(lost);
  return cues.has(original, "negation") === cues.has(reworded, "negation")
    ? undefined
    : "its sense: a negation came or went";
}

/** Statuses, gates and retries are terms of the contract, whichever clause brings them. */
function isContractTerm(clause: Clause, cues: Cues): boolean {
  if (["context", "none", "phase", "goal", "philosophy"].includes(clause.function)) return false;
  return isBinding(clause) || statusesIn(clause.text).length > 0 || cues.has(clause.text, ...RULE_CUES);
}

function clauseFault(clause: Clause, lines: Line[], reason: string | undefined, cues: Cues): string | undefined {
  const named = `${clause.id} ${quote(clause.text, 60)}`;
  if (isContractTerm(clause, cues)) {
    const binds = (line: Line): boolean =>
      DEPENDENT_TAGS.includes(line.tag) ? opensWith(line, clause) : states(line, clause);
    const own = lines.filter((line) => !BACKGROUND.includes(line.tag) && binds(line));
    if (own.length === 0)
      return `${named} is a rule, status, gate, retry or block: it must stand word for word in a tag that binds`;
    if (
      clause.topic &&
      !own.some(({ text, name = text, from }) => from.length > 1 || name.includes(clause.topic ?? ""))
    )
      return `${named} has lost its topic, ${quote(clause.topic)}`;
    return undefined;
  }
  if (reason?.trim() || lines.some((line) => states(line, clause))) return undefined;
  const text = lines
    .filter(({ tag }) => !DEPENDENT_TAGS.includes(tag) || ["criterion", "anti_pattern"].includes(clause.function))
    .map((line) => line.text)
    .join("\n");
  if (!text) return `${named} is neither in the contract nor omitted with a reason`;
  const lost = lostIn(text, clause.text, cues) ?? (!keepsMost(clause.text, text) ? "too many of its words" : undefined);
  return lost && `${named} was reworded, and lost ${lost}`;
}

/** The pass that let go of a clause. */
function droppedBy({ yields }: Job): (clause: Clause) => PassName {
  const placements = yields["semantic-decomposer"]?.clauses;
  const functions = new Map(placements?.map((placement) => [placement.id, placement.function]));
  const philosophy = new Set(yields["philosophy-constraints-classifier"]?.philosophy);
  return (clause) => {
    const placed = functions.get(clause.id);
    const isWeakened =
      placed !== clause.function && ["none", "context", "philosophy", "goal"].includes(placed ?? "none");
    if (placements && isWeakened) return "semantic-decomposer";
    return philosophy.has(clause.id) && clause.function !== "philosophy"
      ? "philosophy-constraints-classifier"
      : "xml-prompt-assembler";
  };
}

export function linesByClause(lines: readonly Line[]): (id: string) => Line[] {
  const citations = grouped(
    lines.flatMap((line) => line.from.map((id) => ({ id, line }))),
    ({ id }) => id,
  );
  return (id) => citations.get(id)?.map(({ line }) => line) ?? [];
}

/** Every clause is there, or omitted with a reason. A rule is there word for word. */
export function droppedClauses(job: Job, { lines, omitted }: Assembly): Fault[] {
  const linesOf = linesByClause(lines);
  const reasons = new Map(omitted.map(({ clause, reason }) => [clause, reason]));
  const passOf = droppedBy(job);
  return job.clauses.flatMap((clause) => {
    const message = clauseFault(clause, linesOf(clause.id), reasons.get(clause.id), cuesFor(job.language));
    return message ? [{ pass: passOf(clause), message }] : [];
  });
}

/** The pass that first wrote a line. */
function writtenBy({ yields }: Job, text: string): PassName {
  if (yields["implicit-behavior-surfacer"]?.gaps.some((gap) => gap.text === text)) return "implicit-behavior-surfacer";
  if (yields["anti-pattern-synthesizer"]?.anti_patterns.some((path) => [path.text, path.criterion].includes(text)))
    return "anti-pattern-synthesizer";
  return yields["success-criteria-builder"]?.criteria.some((criterion) => criterion.text === text)
    ? "success-criteria-builder"
    : "xml-prompt-assembler";
}

function invention(line: Line, cited: Clause[], job: Job, numbers: Set<string>, source: string): string | undefined {
  const isFromOptions =
    line.from.includes(OPTIONS_ID) && ["context", "autonomy_guardrails", "ambiguity_handling"].includes(line.tag);
  if (cited.length === 0 && !isFromOptions) return "cites no clause";
  const said = cited
    .map((clause, at) => (at > 0 && clause.topic === cited[at - 1]?.topic ? clause.text : asStated(clause)))
    .join(" ");
  if (line.text === said || line.text === cited[0]?.text) return undefined;
  if (comparable(said).includes(comparable(line.text))) return undefined;
  const foreign =
    numbersIn(line.text.replace(/^\d{1,3}[.)] /, "")).find((number) => !numbers.has(number)) ??
    namesIn(line.text, "file", "directory", "url").find((name) => !said.includes(name) && !source.includes(name));
  if (foreign) return `brings in ${quote(foreign)}, which the prompt does not have`;
  if (DERIVED.includes(line.tag) || isFromOptions) return undefined;
  const cues = cuesFor(job.language);
  const bindsAnew = (["negation", "obliges", "exception"] as const).some(
    (cue) => cues.has(line.text, cue) && !cues.has(said, cue),
  );
  return bindsAnew || !keepsMost(line.text, said) ? "says more than the clauses that it cites" : undefined;
}

/** Every line cites a clause, and brings no rule, number or file of its own. */
export function inventedLines(job: Job, { lines }: Assembly): Fault[] {
  const clauses = new Map(job.clauses.map((clause) => [clause.id, clause]));
  const source = [
    ...job.clauses.flatMap(({ text, topic = "" }) => [text, topic]),
    ...job.terms,
    job.revision?.xml,
  ].join("\n");
  const numbers = new Set(numbersIn(source));
  return lines.flatMap((line) => {
    const cited = line.from.flatMap((id) => clauses.get(id) ?? []);
    const cause = invention(line, cited, job, numbers, source);
    return cause
      ? [{ pass: writtenBy(job, line.text), message: `the ${line.tag} line ${quote(line.text, 60)} ${cause}` }]
      : [];
  });
}
