import { quotedFrom } from "../../../scoring/doubts.js";
import type { Reading } from "../../../scoring/reading/reading.js";
import { specificWordCount } from "../../../scoring/reading/specific-words.js";
import { has, is } from "../../../scoring/reading/words.js";
import { fold } from "../../../scoring/text/fold.js";
import { PhraseMatcher } from "../../../scoring/text/phrases.js";
import { prohibitionsOf, sentence } from "../../../skills/refine-prompt/constraints.js";
import { hardRulesOf } from "../../../skills/refine-prompt/rules/hard-rules.js";
import { refineByRules } from "../../../skills/refine-prompt/rules/reconstruct.js";
import { quote, verbatim, WHOLE, withoutEndMark } from "../../../skills/wording.js";
import type { WorkData } from "../../work-input.js";
import { isOutcome, type Revision, type Term, termsOf } from "./terms.js";

const CUES = [
  [
    "reverses",
    "the opposite, the reverse, the other way (round|around), (scrap|scratch|forget|undo|revert) that, instead",
  ],
  ["corrects", "instead of, rather, after all, no longer, any more, anymore, never mind, no need, forget, skip"],
] as const;

function cuesIn({ text }: Reading): string[] {
  return new PhraseMatcher<string>(CUES).find(fold(text)).flatMap(({ tags }) => tags);
}

function namesGuardedPath(reading: Reading, { rule }: Term): boolean {
  return rule?.type === "paths" && rule.targets.some(quotedFrom(reading.text));
}

/** The numbers of the terms that the words take back, or `undefined` when the rules cannot tell. */
export function droppedByRules(reading: Reading, terms: Term[]): number[] | undefined {
  const outcomes = terms.filter(isOutcome);
  const cues = cuesIn(reading);
  const isAside = reading.clauses.some(({ words }) => has(words, "aside"));
  if (terms.length === 0) return [];
  if (terms.some((term) => namesGuardedPath(reading, term))) return undefined;
  if (cues.includes("reverses")) {
    const isOnly = !isAside && outcomes.filter(({ rule }) => !rule).length === 1;
    return isOnly ? outcomes.flatMap(({ number, rule }) => (rule ? [] : number)) : undefined;
  }
  // "Don't sort it" takes something back, and "don't touch lib/" does not.
  if (cues.length > 0 || prohibitionsOf(reading).length > hardRulesOf(reading).length) return undefined;
  const work = reading.clauses.filter(({ role }) => role !== "chat" && role !== "context");
  const onlyAdds = work.every(({ role, verb }) => role === "prohibition" || is(verb, "create", "output"));
  return isAside || (work.length > 0 && onlyAdds) ? [] : undefined;
}

/** The words become criteria as a prompt's would. Those that say too little alone keep what they replace beside them. */
export function revisionByRules(data: WorkData, reading: Reading, dropped: number[], onlyDrops: boolean): Revision {
  const terms = termsOf(data);
  const gone = terms.filter((term) => dropped.includes(term.number) && isOutcome(term) && !term.rule);
  const own = refineByRules({ reading, gaps: [], mode: "max" });
  const isBare = !onlyDrops && gone.length > 0 && specificWordCount(reading.clauses.flatMap(({ words }) => words)) < 3;
  const inPlaceOf = gone.map(({ text }) => quote(text, WHOLE)).join(" and ");
  const inContext = `${withoutEndMark(sentence(reading.text))}, in place of ${inPlaceOf}.`;
  const asWritten = onlyDrops ? [] : own.reconstructed_ac;
  const added = isBare ? [{ text: inContext, anchor: verbatim(reading.text) }] : asWritten;
  const kept = terms.filter((term) => !dropped.includes(term.number) && isOutcome(term) && !term.rule);
  const earlier = gone.length > 0 ? kept.map(({ text }) => text) : [sentence(data.goal || data.prompt)];
  const asked = isBare ? inContext : added.some(isOutcome) ? own.goal : "";
  return {
    goal: [...earlier, asked].join(" ").trim() || own.goal,
    dropped: dropped.map((number) => ({ number, by: verbatim(reading.text) })),
    added,
    assumptions: [],
    plan: [],
    doubts: [],
  };
}
