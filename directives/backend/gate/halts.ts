import { lossWarning, unguardedLosses } from "../../../skills/refine-prompt/gap-assumptions.js";
import { nextQuestion, type Offer } from "../../../skills/refine-prompt/question.js";
import type { Refinement } from "../../../skills/refine-prompt/refine.js";
import { excerpt } from "../../../skills/wording.js";
import type { GateOffer, ShownHalt } from "./gate-state.js";

const ABANDON: GateOffer = { label: "Abandon", does: "abandon" };

function lossWarnings({ reading }: Refinement): string[] {
  return unguardedLosses(reading).map((loss) => `${lossWarning(loss)}.`);
}

export function confirmationHalt(refinement: Refinement): ShownHalt {
  const warnings = lossWarnings(refinement);
  return {
    code: warnings.length > 0 ? "confirm-loss" : "confirm-assumptions",
    question: [...warnings, warnings.length > 0 ? "Go ahead?" : "Go ahead on this reading?"].join("\n"),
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

export interface Asking {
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
    next?.question ??
    `After ${answers} ${answers === 1 ? "answer" : "answers"} the request is still unclear. Go ahead anyway?`;
  return {
    code: next?.gap ?? "still-unclear",
    question: [...lossWarnings(refinement), question].join("\n"),
    offers: [
      goAhead,
      gateOffer(next?.offers[0] ?? { label: "Start over in one sentence: what to change, and where" }),
      ABANDON,
    ],
  };
}
