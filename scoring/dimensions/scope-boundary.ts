import { type Evidence, quote, type Rating, rating } from "./evidence.js";

/** Can the target be found, and is it clear where the work stops? */
export function scopeBoundary({ reading, asked, gap, missingTarget, doubtsOutcome, guessedTarget }: Evidence): Rating {
  const missing = gap("missing-file");
  if (missing) return rating(0, `the repository has no ${quote(missing)}`);
  const several = gap("several-outcomes");
  if (several) return rating(0, `${quote(several)} have unrelated targets`);
  if (guessedTarget?.real) return rating(1, `the target is a guess: ${quote(guessedTarget.assumption)}`);
  if (guessedTarget) return rating(0, `${quote(guessedTarget.assumption)} names no target that can be found`);
  if (missingTarget) return rating(0, `${quote(missingTarget)} names no target that can be found`);
  const broad = gap("two-readings", "open-scope", "no-measure", "loose-looks") ?? (doubtsOutcome && gap("no-outcome"));
  if (broad) return rating(1, `${quote(broad)} does not say where the work stops`);
  const named = reading.mentions.find(({ prohibited }) => !prohibited);
  return rating(2, named ? `${quote(named.text)} is named` : `${asked} describes its target`);
}
