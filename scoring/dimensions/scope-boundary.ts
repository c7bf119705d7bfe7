import { type Evidence, quote, type Verdict, verdict } from "./evidence.js";

/** Can the target be found, and is it clear where the work stops? */
export function scopeBoundary({ reading, asked, gap, adrift, guessedTarget }: Evidence): Verdict {
  const missing = gap("missing-file");
  if (missing) return verdict(0, `the repository has no ${quote(missing)}`);
  const several = gap("several-outcomes");
  if (several) return verdict(0, `${quote(several)} have unrelated targets`);
  if (guessedTarget?.real) return verdict(1, `the target is a guess: ${quote(guessedTarget.assumption)}`);
  if (guessedTarget) return verdict(0, `${quote(guessedTarget.assumption)} names no target that can be found`);
  if (adrift) return verdict(0, `${quote(adrift)} names no target that can be found`);
  const broad = gap("open-scope", "no-measure", "loose-looks");
  if (broad) return verdict(1, `${quote(broad)} does not say where the work stops`);
  const named = reading.mentions.find(({ prohibited }) => !prohibited);
  return verdict(2, named ? `${quote(named.text)} is named` : `${asked} describes its target`);
}
