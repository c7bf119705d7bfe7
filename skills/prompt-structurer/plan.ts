import { read } from "../../scoring/reading/read.js";
import { is, wordsOf } from "../../scoring/reading/words.js";
import { hasWords } from "../../scoring/text/letters.js";
import { quote } from "../wording.js";
import { conflictKey, findConflict } from "./conflicts/find-conflict.js";
import { conflictQuestion, withoutStatement } from "./conflicts/resolve.js";
import { type Clause, isFromSuite } from "./contract.js";
import { type Job, PASS_NAMES, type Request } from "./job.js";
import { blocked, type Decision, type Question } from "./question.js";
import { planRevision } from "./revision/plan.js";
import { readSource } from "./source/clauses.js";
import { type Cues, cuesFor } from "./source/cues.js";
import { secondRule } from "./source/functions.js";
import { readSuite } from "./suite.js";
import { DEFAULT_ROOT } from "./xml/write.js";

const THIRD_STEP = /^(?:#{1,6} )?(?:\p{L}{1,12} )?3[.):] /mu;
const LIGHT = [PASS_NAMES[0], PASS_NAMES[5]];

/** Several phases, autonomous, safety-sensitive, or has failed before. */
function needsEveryPass({ clauses, losses, run_style }: Job, cues: Cues): boolean {
  const steps = clauses.filter((clause) => clause.function === "step");
  const hasPhases =
    steps.length > 2 || steps.some(({ phase = 0 }) => phase > 1) || clauses.some(({ text }) => THIRD_STEP.test(text));
  const isDelicate = (clause: Clause): boolean =>
    clause.function === "gate" ||
    (clause.function !== "out_of_scope" && cues.has(clause.text, "sensitive", "failedBefore", "readOnly", "approval"));
  return hasPhases || run_style === "autonomous" || losses.length > 0 || clauses.some(isDelicate);
}

function withDecisions(job: Job, decisions: readonly Decision[], cues: Cues): Job {
  let { clauses } = job;
  const overruled: Job["overruled"] = [];
  for (const [at, decision] of decisions.entries()) {
    if (decision.type === "add") {
      const hasTask = clauses.some((clause) => clause.function === "task") && !lacksObject(clauses);
      const answer = readSource(decision.text, { prefix: `a${at + 1}.`, terms: job.terms, hasTask }).clauses;
      const placed = (clause: Clause): Clause => ({
        ...clause,
        topic: decision.topic,
        paragraph: Number.MAX_SAFE_INTEGER - at,
        // What settles a question binds, even a bare "ok".
        ...((decision.settles || decision.topic) && { function: "rule" }),
      });
      clauses = [...clauses, ...answer.map(placed)];
    }
    if (decision.type !== "drop") continue;
    overruled.push({ clause: decision.clause, text: decision.quote, reason: `you chose ${quote(decision.kept)}` });
    clauses = clauses.flatMap((clause) => {
      if (clause.id !== decision.clause) return [clause];
      const text = withoutStatement(clause.text, decision.quote);
      return hasWords(text) ? [{ ...clause, text, rule: clause.rule && secondRule(text, cues) }] : [];
    });
  }
  return { ...job, clauses, overruled };
}

/** A greeting or a row of dots is no prompt. Rules alone are one: a system prompt has no task. */
function lacksTask(clauses: readonly Clause[]): boolean {
  const own = clauses.filter(
    (clause) => !isFromSuite(clause) && !["none", "front_matter"].includes(clause.function) && hasWords(clause.text),
  );
  const isChat = ({ text }: Clause): boolean => {
    const reading = text.length < 60 ? read(text) : undefined;
    return reading?.pastes.length === 0 && reading.clauses.every(({ role }) => role === "chat");
  };
  return own.length < 4 && own.every(isChat);
}

/** "Fix it", with nothing that "it" could stand for. */
function lacksObject(clauses: readonly Clause[]): boolean {
  const [only, second] = clauses;
  const words = only && !second && only.text.length < 24 ? wordsOf(only.text) : [];
  return words.some((word) => is(word, "pronoun")) && words.every(({ classes, name }) => classes.length > 0 && !name);
}

function obstacleOf({ clauses }: Job, cues: Cues, isSettled: (key: string) => boolean): Question | undefined {
  const retype = { label: "Type the whole prompt" };
  if (lacksTask(clauses)) return blocked("no-task", "What should the agent do?", "prompt", [retype]);
  if (lacksObject(clauses) && !isSettled("no-object")) {
    const asItIs = {
      label: "The agent will know: go ahead",
      decision: { type: "allow", settles: "no-object" },
    } as const;
    return blocked("no-object", `What does ${quote(clauses[0]?.text ?? "")} refer to?`, "add", [
      { label: "Name it" },
      asItIs,
    ]);
  }
  const conflict = findConflict(clauses, cues, (pair) => !isSettled(conflictKey(pair)));
  return conflict && conflictQuestion(conflict);
}

/** The request as the user's answers have left it. */
function restated(request: Request, decisions: readonly Decision[]): Request {
  const restatements = decisions.filter((decision) => decision.type === "restate");
  const latest = (part: "prompt" | "change"): string | undefined =>
    restatements.findLast((decision) => decision[part] !== undefined)?.[part];
  return { ...request, prompt: latest("prompt") ?? request.prompt, change: latest("change") ?? request.change };
}

/** A job with no passes, whose text goes back as it came. */
export function echoJob(reason: string): Job {
  const empty = { passes: [], terms: [], clauses: [], losses: [], overruled: [], yields: {} };
  return { ...empty, flow: "off", omitted_because: reason, language: "en", root: DEFAULT_ROOT, wants_backing: false };
}

/** Reads the request, and chooses the flow and its passes. */
export function planJob(original: Request, isMini: boolean, allDecisions: readonly Decision[]): Job {
  const { prompt, change, suite, terms, run_style } = restated(original, allDecisions);
  // What was settled about an earlier wording says nothing of this one.
  const decisions = allDecisions.slice(allDecisions.findLastIndex(({ type }) => type === "restate") + 1);
  const isSettled = (key: string): boolean =>
    decisions.some((decision) => "settles" in decision && decision.settles === key);
  const wants_backing = cuesFor("en").has(change || prompt, "backing");
  const base: Job = { ...echoJob(""), flow: "revision", passes: [...PASS_NAMES], run_style, terms, wants_backing };
  if (change) return { ...base, ...planRevision({ prompt, change, terms, decisions, isSettled }) };

  const source = readSource(prompt, { prefix: "c", terms });
  const cues = cuesFor(source.language);
  const { root = DEFAULT_ROOT, conventions = [] } = suite === undefined ? {} : readSuite(suite, terms, source.clauses);
  const isUnattended = source.clauses.some(
    (clause) =>
      !["front_matter", "section"].includes(clause.function) &&
      (clause.function !== "context" || cues.has(clause.text, "role")) &&
      cues.has(clause.text, "unattended", "neverAsks"),
  );
  const style = run_style ?? (isUnattended ? "autonomous" : undefined);
  const job = withDecisions(
    { ...base, ...source, root, run_style: style, clauses: [...source.clauses, ...conventions] },
    decisions,
    cues,
  );
  job.obstacle = obstacleOf(job, cues, isSettled);
  if (isMini) return { ...job, flow: "light", passes: LIGHT, omitted_because: "mini mode forces the light flow" };
  if (suite !== undefined) return { ...job, flow: "suite" };
  if (needsEveryPass(job, cues)) return { ...job, flow: "full" };
  return {
    ...job,
    flow: "light",
    passes: LIGHT,
    omitted_because: "one phase, attended, nothing safety-sensitive and no earlier failure",
  };
}
