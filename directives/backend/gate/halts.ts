import type { Loss, Reading } from "../../../scoring/reading/reading.js";
import { lossWarning, unguardedLosses } from "../../../skills/refine-prompt/gap-assumptions.js";
import { nextQuestion } from "../../../skills/refine-prompt/question.js";
import type { Refinement } from "../../../skills/refine-prompt/refine.js";
import type { Offer } from "../../../skills/refine-prompt/rules-questions.js";
import type { SubmittedDoubt } from "../../../skills/refine-prompt/submission.js";
import { counted, excerpt, quote, verbatim } from "../../../skills/wording.js";
import type { GateOffer, ShownHalt } from "./gate-state.js";

const ABANDON: GateOffer = { label: "Abandon", does: "abandon" };

/** Code's own findings say what is lost. A refiner's doubt has only the words. */
export function lossWarnings(losses: Loss[], doubts: SubmittedDoubt[], reading: Reading): string[] {
  const found = losses.map((loss) => `${lossWarning(loss)}.`);
  const doubted = doubts.filter(({ kind }) => kind === "loss").slice(0, 5);
  return found.length > 0 ? found : doubted.map((doubt) => `${quote(doubt.quote || reading.text)} cannot be undone.`);
}

function warningsOf({ reading, doubts }: Refinement): string[] {
  return lossWarnings(unguardedLosses(reading), doubts, reading);
}

/** The doubt that matters most among those not yet asked about. Only a plain confirmation covers a loss that code found. */
export function doubtToAsk({ gaps, doubts, reading }: Refinement, asked: string[]): SubmittedDoubt | undefined {
  const open = gaps
    .flatMap((gap) => doubts.filter(({ kind }) => kind === gap.kind))
    .filter(({ kind }) => !asked.includes(kind));
  const readings = open.find(({ kind, options }) => kind === "two-readings" && options.length === 2);
  return readings ?? (unguardedLosses(reading).length > 0 ? undefined : open[0]);
}

export function confirmationHalt(refinement: Refinement, doubt: SubmittedDoubt | undefined): ShownHalt {
  const warnings = warningsOf(refinement);
  if (doubt?.options.length === 2) {
    const words = doubt.quote || verbatim(refinement.reading.text);
    // Any other answer changes the work, so the refiner reads it first.
    const does = doubt.kind === "two-readings" ? "pick" : "answer";
    return {
      code: doubt.kind === "loss" ? "confirm-loss" : doubt.kind,
      question: [...warnings, doubt.question || `Which is meant by ${quote(words)}?`].join("\n"),
      offers: [...doubt.options.map((label): GateOffer => ({ label, does })), ABANDON],
      quote: words,
    };
  }
  const goAhead = warnings.length > 0 ? "Go ahead?" : "Go ahead on this reading?";
  return {
    code: warnings.length > 0 ? "confirm-loss" : "confirm-assumptions",
    question: [...warnings, ...(doubt?.question ? [doubt.question] : []), goAhead].join("\n"),
    offers: [
      { label: "Confirm", does: "confirm" },
      { label: 'Edit: type a correction, or "drop 2" or "change 2: …" for one assumption', does: "invite" },
      ABANDON,
    ],
  };
}

function gateOffer({ label, answer }: Offer): GateOffer {
  return answer === undefined ? { label, does: "invite" } : { label, does: "answer", answer };
}

interface Asking {
  asked: string[];
  answers: number;
  changedFiles(): string[];
}

/** After one question the user may always go ahead, so that nobody is trapped. The halt's code is its gap. */
export function questionHalt(refinement: Refinement, { asked, answers, changedFiles }: Asking): ShownHalt {
  const next = nextQuestion({ ...refinement, asked, changedFiles });
  if (next && asked.length === 0) {
    return { code: next.gap, question: next.question, offers: [...next.offers.map(gateOffer), ABANDON] };
  }
  const goAhead: GateOffer = {
    label: `Go ahead on the best reading: ${excerpt(refinement.reconstruction.goal, 200)}`,
    does: "confirm",
  };
  const question =
    next?.question ?? `After ${counted(answers, "answer")} the request is still unclear. Go ahead anyway?`;
  return {
    code: next?.gap ?? "still-unclear",
    question: [...warningsOf(refinement), question].join("\n"),
    offers: [
      goAhead,
      gateOffer(next?.offers[0] ?? { label: "Start over in one sentence: what to change, and where" }),
      ABANDON,
    ],
  };
}
