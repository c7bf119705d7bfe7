import type { Reading } from "../reading/reading.js";
import { is } from "../reading/words.js";
import { type Evidence, quote, request, type Verdict, verdict } from "./evidence.js";

/** Is it known which stack, data or screen the work touches? */
export function stackData({ reading, gap, adrift, guessedTarget, guessedOutcome, stack }: Evidence): Verdict {
  const looks = gap("loose-looks");
  if (looks) return verdict(0, `${quote(looks)} is about looks and names no element; the ui directive set suits it`);
  const loss = gap("loss");
  if (loss) return verdict(1, `${quote(loss)} puts something at risk with no safeguard`);
  const unknown = adrift ?? gap("missing-file", "no-outcome") ?? (guessedTarget ?? guessedOutcome)?.assumption;
  if (unknown) return verdict(1, `what ${quote(unknown)} touches is unknown`);
  if (reading.kind === "question") return verdict(2, `${request(reading)} touches no stack or data`);
  const surface = surfaceOf(reading) ?? stack;
  if (surface) return verdict(2, `${quote(surface)} shows what is touched`);
  return verdict(1, `${request(reading)} names no file, data or technology`);
}

function surfaceOf({ mentions, pastes, clauses, losses }: Reading): string | undefined {
  const named = mentions.find(({ kind, prohibited }) => kind !== "url" && !prohibited) ?? pastes[0];
  const words = clauses.flatMap((clause) => clause.words);
  return named?.text ?? losses[0]?.quote ?? words.find((word) => is(word, "product", "deployment", "chore"))?.text;
}
