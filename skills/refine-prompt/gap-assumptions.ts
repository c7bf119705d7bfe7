import type { Gap, GapKind } from "../../scoring/gaps/gap.js";
import type { Loss, Reading } from "../../scoring/reading/reading.js";
import { has } from "../../scoring/reading/words.js";
import { listed, quote } from "../wording.js";
import { cite } from "./citation.js";
import { assumption } from "./schema.js";
import type { SubmittedDoubt } from "./submission.js";

const WHAT_IS_LOST: Record<Loss["kind"], string> = {
  data: "the stored data is lost for good",
  history: "the shared history is lost for good",
  "uncommitted-work": "the uncommitted work is lost for good",
  infrastructure: "the infrastructure, and what it holds, is gone for good",
  money: "real money moves and cannot be called back",
  messages: "it reaches real people and cannot be called back",
};

export function unguardedLosses({ losses }: Reading): Loss[] {
  const first = losses.filter(({ safeguard }) => !safeguard).slice(0, 5);
  const isPartOf = (part: Loss, whole: Loss): boolean =>
    part.kind === whole.kind && part.quote !== whole.quote && whole.quote.includes(part.quote);
  return first.filter((loss) => !first.some((other) => isPartOf(loss, other)));
}

export function lossWarning({ kind, quote: words }: Loss): string {
  return `${quote(words)} cannot be undone: ${WHAT_IS_LOST[kind]}`;
}

export function lossAssumption({ kind, quote: words }: Loss): string {
  const safeguard = kind === "money" || kind === "messages" ? "dry run" : "backup";
  return assumption(`${quote(words)} goes ahead with no ${safeguard} first, and ${WHAT_IS_LOST[kind]}`);
}

function unmeasured(words: string, { clauses }: Reading): string {
  return clauses.some((clause) => has(clause.words, "speed"))
    ? `${words} sets no target, so any gain that is measured before and after counts`
    : `${words} does not say what to change or how far, so the agent picks a few small changes and lists them`;
}

/** The reading that the work would go ahead on. Losses and missing files have lines of their own. */
const READINGS: Partial<Record<GapKind, (words: string, prompt: Reading, all: string[]) => string>> = {
  "several-outcomes": (_, prompt, all) =>
    `scope overload: ${listed(all.slice(0, 6).map((words) => cite(words, prompt).words))} are separate outcomes, done in that order in one run`,
  "open-scope": (words) =>
    `${words} leaves the scope open, so the smallest version that works comes first, and the rest waits for you`,
  "no-measure": unmeasured,
  "loose-looks": (words) =>
    `${words} leaves the look open: it goes to the ui directive set, which starts with a design brief and leaves the result to your eye`,
  "earlier-context": (words) =>
    `what ${words} points back to can be worked out from the repository and its recent changes`,
  "missing-attachment": (words) => `the work can go ahead without ${words}, which is not in the prompt`,
  "no-target": (words) => `the agent picks the target of ${words} from the repository and its recent changes`,
  "no-outcome": (words) => `the agent decides what ${words} should lead to, and keeps that change small`,
};

export function gapAssumptions(gaps: Gap[], prompt: Reading): string[] {
  return gaps.flatMap(({ kind, quotes }) => {
    const reading = READINGS[kind];
    return reading ? [assumption(reading(cite(quotes[0], prompt).words, prompt, quotes))] : [];
  });
}

/** Unless the user picks another, the work goes ahead on a doubt's first option. */
export function firstOptionAssumption({ quote: words, options: [first] }: SubmittedDoubt): string | undefined {
  return first && assumption(words ? `${quote(words)}: ${first}` : first);
}

/** What going ahead on a refiner's reading takes for granted. Its own words come before the rules'. */
export function assumedDespite(gaps: Gap[], doubts: SubmittedDoubt[], prompt: Reading): string[] {
  return gaps.flatMap((gap) => {
    const own = doubts.flatMap((doubt) => (doubt.kind === gap.kind && firstOptionAssumption(doubt)) || []);
    if (own.length > 0) return gap.kind === "loss" ? [] : own;
    const listsOutcomes = gap.kind === "several-outcomes" && gap.quotes.length > 1;
    return listsOutcomes || gap.kind === "loose-looks" ? gapAssumptions([gap], prompt) : [];
  });
}
