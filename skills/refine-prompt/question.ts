import type { GapKind } from "../../scoring/gaps/gap.js";
import { cite } from "./citation.js";
import { ASKERS, type Question, type QuestionInput } from "./rules-questions.js";
import type { SubmittedDoubt } from "./submission.js";

function inRefinersWords(byRules: Question, doubts: SubmittedDoubt[]): Question {
  const doubt = doubts.find(({ kind }) => kind === byRules.gap);
  const [first, second] = (doubt?.options ?? []).map((label) => ({ label, answer: label }));
  return {
    ...byRules,
    question: doubt?.question || byRules.question,
    offers: first ? [first, second ?? { label: "Something else: say it in your own words" }] : byRules.offers,
  };
}

/** Every low prompt can be asked these, whichever gaps the scorer named. */
const ALWAYS_OPEN: GapKind[] = ["no-target", "no-outcome"];

/** The question for the gap that matters most among those not yet asked, if one is left. */
export function nextQuestion(input: QuestionInput): Question | undefined {
  // Nobody can vouch for a loss before it is clear what would be lost.
  const losses = input.gaps.filter(({ kind }) => kind === "loss");
  const candidates = [
    ...input.gaps.filter(({ kind }) => kind !== "loss"),
    ...losses,
    ...ALWAYS_OPEN.map((kind) => ({ kind, quotes: [] })),
  ];
  for (const { kind, quotes } of candidates) {
    const ask = input.asked.includes(kind) ? undefined : ASKERS[kind];
    if (ask) return inRefinersWords({ gap: kind, ...ask(cite(quotes[0], input.reading), input) }, input.doubts);
  }
  return undefined;
}
