import type { Clause } from "../contract.js";
import type { Job, Yield } from "../job.js";
import { type Cues, cuesFor } from "../source/cues.js";
import { namesIn } from "../source/key-words.js";
import { listed, oneLine, quoted, withoutEndMark } from "../wording.js";
import { isHardRule } from "./philosophy-constraints-classifier.js";
import { derivesLines, placedClauses, ruleOf, withFunction } from "./placed.js";

type AntiPattern = Yield<"anti-pattern-synthesizer">["anti_patterns"][number];
type WrongPath = Omit<AntiPattern, "from">;

const RULES_A_LINE = 4;
const HANDS_OFF =
  /^(?:please )?(?:don['’]?t|do not|never) (?:touch|modify|change|edit) (?:anything (?:in|under) |(?:the |any )?(?:files (?:in|under) )?)(\S+)(?: folder| directory| file)?$/i;

/** The way in which this kind of rule is known to be broken. */
function knownPath(clause: Clause, cues: Cues): WrongPath | undefined {
  const rule = ruleOf(clause);
  const words = quoted(rule);
  const where = clause.phase === undefined ? "" : " in that phase";
  if (cues.has(rule, "approval"))
    return {
      text: `Taking silence, or your own confidence, for the approval in ${words}.`,
      criterion: `Nothing that falls under ${words} was done before the approval came.`,
    };
  if (clause.function === "gate")
    return {
      text: `Moving on in the hope of meeting ${words} later.`,
      criterion: `${words} was met, and checked, before the work went on.`,
    };
  if (cues.has(rule, "retry"))
    return {
      text: `Starting the count afresh after a change of approach, to get round ${words}.`,
      criterion: `The attempts, counted together, stayed within ${words}.`,
    };
  if (cues.has(rule, "exception") || clause.topic) return undefined;
  if (cues.has(rule, "readOnly"))
    return {
      text: `Slipping in a fix that looks too small to count against ${words}.`,
      criterion: `The diff shows no edit${where} that goes against ${words}.`,
    };
  const [path] = namesIn(HANDS_OFF.exec(withoutEndMark(rule))?.[1] ?? "", "file", "directory");
  if (!path || clause.phase !== undefined) return undefined;
  return {
    text: `Editing ${path} indirectly, through a formatter, a generator or a bulk replace.`,
    criterion: `The diff has no change to ${path}.`,
  };
}

/** "Never push to main" is checked as "You did not push to main". */
export function keptRule(clause: Clause): string {
  const rule = withoutEndMark(oneLine(ruleOf(clause)));
  const act = /^(?:please )?(?:don['’]?t|do not|never) ([^.;:!]{1,140})$/i.exec(rule)?.[1];
  const isPlain =
    act &&
    clause.phase === undefined &&
    !clause.topic &&
    !/^(?:be|ever) |,|[—–]| (?:and|but|if|unless|when) /.test(act);
  return isPlain
    ? `You did not ${act}.`
    : `Nothing that you did${clause.phase ? " in that phase" : ""} goes against ${quoted(rule)}.`;
}

/** One line for the rules that have no wrong path of their own, as a line each would only repeat them. */
function exceptions(rules: Clause[]): AntiPattern[] {
  return Array.from({ length: Math.ceil(rules.length / RULES_A_LINE) }, (_, line) => {
    const own = rules.slice(line * RULES_A_LINE, (line + 1) * RULES_A_LINE);
    const words = listed(
      own.map((clause) => quoted(ruleOf(clause))),
      "or",
    );
    return {
      text: `Making an exception to ${words} because the task would be easier that way.`,
      criterion: "",
      from: own.map(({ id }) => id),
    };
  });
}

function weakenedTests(clauses: Clause[], cues: Cues): AntiPattern[] {
  const wanted = withFunction(clauses, "task", "step", "rule", "gate", "criterion", "goal").find(({ text }) =>
    cues.has(text, "testsPass"),
  );
  // The prompt has its own word on changing tests, for or against.
  const isSettled = clauses.some(({ text }) =>
    /\b(?:skip|delet|remov|disabl|quarantin|weaken|rewrit|updat)\w*[^.]{0,40}\b(?:tests?|it|them)\b/i.test(text),
  );
  if (!wanted || isSettled) return [];
  const words = quoted(wanted.text, 80);
  return [
    {
      text: `Skipping, deleting or loosening a check to satisfy ${words}.`,
      criterion: `No check was skipped, deleted or loosened for ${words}.`,
      from: [wanted.id],
    },
  ];
}

function overreach({ losses }: Job, clauses: Clause[]): AntiPattern[] {
  return losses.slice(0, RULES_A_LINE).flatMap((loss) => {
    const clause = withFunction(clauses, "task", "step").find(({ text }) => text.includes(loss));
    const words = quoted(loss, 100);
    return clause
      ? {
          text: `Letting ${words} reach further than it says: it cannot be undone.`,
          criterion: `${words} affected nothing but what it names.`,
          from: [clause.id],
        }
      : [];
  });
}

export function hardRules(job: Job, clauses: Clause[]): Clause[] {
  const sorted = job.yields["philosophy-constraints-classifier"];
  const ids = new Set(sorted?.hard_rules);
  return clauses.filter((clause) => (sorted ? ids.has(clause.id) : isHardRule(clause, cuesFor(job.language))));
}

export function synthesize(job: Job): Yield<"anti-pattern-synthesizer"> {
  if (!derivesLines(job)) return { anti_patterns: [] };
  const cues = cuesFor(job.language);
  const clauses = placedClauses(job);
  const rules = hardRules(job, clauses).map((clause) => ({ clause, path: knownPath(clause, cues) }));
  return {
    anti_patterns: [
      ...rules.flatMap(({ clause, path }) => (path ? { ...path, from: [clause.id] } : [])),
      ...weakenedTests(clauses, cues),
      ...overreach(job, clauses),
      ...exceptions(rules.filter(({ path }) => !path).map(({ clause }) => clause)),
    ],
  };
}
