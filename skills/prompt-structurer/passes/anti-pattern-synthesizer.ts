import { listed } from "../../wording.js";
import type { Clause } from "../contract.js";
import type { Job, Yield } from "../job.js";
import { namesIn } from "../source/key-words.js";
import { quoted, withoutEndMark } from "../wording.js";
import { hardRules } from "./philosophy-constraints-classifier.js";
import {
  citedRule,
  derivesLines,
  type Prompt,
  pointOf,
  promptOf,
  ruleOf,
  statementWith,
  withFunction,
} from "./placed.js";

type AntiPattern = Yield<"anti-pattern-synthesizer">["anti_patterns"][number];

const RULES_A_LINE = 4;
const MOST_LOSSES = 4;
const HANDS_OFF =
  /^(?:please )?(?:don['’]?t|do not|never) (?:touch|modify|change|edit) (?:anything (?:in|under) |(?:the |any )?(?:files (?:in|under) )?)(\S+)(?: folder| directory| file)?$/i;

function antiPattern({ id }: Clause, [text = "", criterion = ""]: string[]): AntiPattern {
  return { text, criterion, from: [id] };
}

/** The way in which this kind of rule is known to be broken, and the check for it. */
function knownPath(clause: Clause, prompt: Prompt): string[] | undefined {
  const { cues, say } = prompt;
  const rule = ruleOf(clause);
  const cited = citedRule(clause, prompt);
  if (cues.has(rule, "approval")) return say.approval(citedRule(clause, prompt, statementWith("approval", rule, cues)));
  if (clause.function === "gate" || cues.has(rule, "gate")) return say.gate(pointOf(clause, cues, rule));
  if (cues.has(rule, "retry") && cues.has(rule, "count")) return say.retry(cited);
  if (cues.has(rule, "readOnly")) return say.readOnly(cited);
  const [path] = namesIn(HANDS_OFF.exec(withoutEndMark(rule))?.[1] ?? "", "file", "directory");
  return path && clause.phase === undefined && !clause.topic ? say.handsOff(path) : undefined;
}

/** One line for several rules that have no wrong path of their own, as a line each would only repeat them. */
function exceptions(rules: Clause[], prompt: Prompt): AntiPattern[] {
  return Array.from({ length: Math.ceil(rules.length / RULES_A_LINE) }, (_, line) => {
    const own = rules.slice(line * RULES_A_LINE, (line + 1) * RULES_A_LINE);
    const cited = own.map((clause) => citedRule(clause, prompt));
    return { text: prompt.say.exception(listed(cited, prompt.say.or)), criterion: "", from: own.map(({ id }) => id) };
  });
}

function weakenedTests({ job, clauses, cues, say }: Prompt): AntiPattern[] {
  const wishes = withFunction(clauses, "task", "step", "rule", "gate", "criterion", "goal");
  const wish = wishes.find(({ text }) => cues.has(text, "testsPass"));
  const hasOwnRule = clauses.some(({ text }) => cues.has(text, "changesTests"));
  return wish && !hasOwnRule && !job.revision
    ? [antiPattern(wish, say.weakenedTests(pointOf(wish, cues, statementWith("testsPass", wish.text, cues))))]
    : [];
}

function overreach({ job, clauses, say }: Prompt): AntiPattern[] {
  return job.losses.slice(0, MOST_LOSSES).flatMap((loss) => {
    const clause = withFunction(clauses, "task", "step").find(({ text }) => text.includes(loss));
    return clause ? antiPattern(clause, say.overreach(quoted(loss))) : [];
  });
}

export function synthesize(job: Job): Yield<"anti-pattern-synthesizer"> {
  if (!derivesLines(job)) return { anti_patterns: [] };
  const prompt = promptOf(job);
  const rules = hardRules(prompt).map((clause) => ({ clause, path: knownPath(clause, prompt) }));
  const plain = rules.filter(({ path }) => !path).map(({ clause }) => clause);
  const known = rules.flatMap(({ clause, path }) => (path ? antiPattern(clause, path) : []));
  return { anti_patterns: [...known, ...weakenedTests(prompt), ...overreach(prompt), ...exceptions(plain, prompt)] };
}
