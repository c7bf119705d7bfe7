import { type Evidence, quote, type Verdict, verdict } from "./evidence.js";

/** Is there one outcome, and could it be observed? */
export function goalClarity({ asked, gap, guessedOutcome }: Evidence): Verdict {
  const idle = gap("no-request");
  if (idle) return verdict(0, `${quote(idle)} asks for nothing`);
  if (guessedOutcome?.real) return verdict(1, `the outcome is a guess: ${quote(guessedOutcome.assumption)}`);
  const outside = gap("earlier-context", "missing-attachment");
  if (outside) return verdict(0, `${quote(outside)} leans on something that is not in the prompt`);
  if (gap("no-target", "no-outcome") || guessedOutcome)
    return verdict(0, `${asked} does not say what should come of it`);
  const several = gap("several-outcomes");
  if (several) return verdict(1, `${quote(several)} are separate outcomes`);
  const loose = gap("no-measure", "loose-looks", "open-scope");
  if (loose) return verdict(1, `${quote(loose)} gives a direction and no measure`);
  return verdict(2, `${asked} has an outcome that can be observed`);
}
