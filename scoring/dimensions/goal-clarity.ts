import { type Evidence, quote, type Rating, rating } from "./evidence.js";

/** Is there one outcome, and could it be observed? */
export function goalClarity({ asked, gap, guessedOutcome }: Evidence): Rating {
  const idle = gap("no-request");
  if (idle) return rating(0, `${quote(idle)} asks for nothing`);
  if (guessedOutcome?.real) return rating(1, `the outcome is a guess: ${quote(guessedOutcome.assumption)}`);
  const outside = gap("earlier-context", "missing-attachment");
  if (outside) return rating(0, `${quote(outside)} leans on something that is not in the prompt`);
  if (gap("no-target", "no-outcome") || guessedOutcome)
    return rating(0, `${asked} does not say what should come of it`);
  const ambiguous = gap("two-readings");
  if (ambiguous) return rating(1, `${quote(ambiguous)} can be read in two ways`);
  const several = gap("several-outcomes");
  if (several) return rating(1, `${quote(several)} are separate outcomes`);
  const loose = gap("no-measure", "loose-looks", "open-scope");
  if (loose) return rating(1, `${quote(loose)} gives a direction and no measure`);
  return rating(2, `${asked} has an outcome that can be observed`);
}
