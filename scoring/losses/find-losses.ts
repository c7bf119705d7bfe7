import type { Loss, Reading } from "../reading/reading.js";
import type { Range } from "../text/sentences.js";
import { languageWithAct } from "./loss-phrases.js";
import { markSentences } from "./marked-sentences.js";
import { requestedActsIn } from "./requested-acts.js";
import { safeguardsIn } from "./safeguards.js";
import { spokenText } from "./triggers.js";

/** Bullets and closing punctuation, which a quotation reads better without. */
const TRIMMINGS = /^(?:[*•-]|\d{1,2}[.)]) |(?<! )[.!?。！？]$/g;

/** More would not fit in a question to the user. */
const MOST_UNGUARDED = 20;

/** The acts that a prompt asks for and that version control cannot undo. */
export function findLosses({ text, language, pastes }: Pick<Reading, "text" | "language" | "pastes">): Loss[] {
  const folded = spokenText(text);
  const spoken = languageWithAct(folded, language);
  if (!spoken) return [];
  const sentences = markSentences(folded, spoken, pastes);
  const safeguardOf = safeguardsIn(sentences);
  const words = ([start, end]: Range): string => {
    const stretch = folded.slice(start, end);
    return text.slice(end - stretch.trimStart().length, start + stretch.trimEnd().length).replace(TRIMMINGS, "");
  };
  const losses = new Map<string, Loss>();
  let unguarded = 0;
  let unguardedUpTo = 0;
  for (const { kind, target } of requestedActsIn(sentences)) {
    const { span, at } = target;
    // An act inside the quotation of another is already shown.
    if (at < unguardedUpTo) continue;
    const quote = words(span);
    const safeguard = safeguardOf(kind, target);
    if (!safeguard) unguardedUpTo = span[1];
    losses.set(quote, { kind, quote, ...(safeguard && { safeguard: words(safeguard) }) });
    if (!safeguard && ++unguarded === MOST_UNGUARDED) break;
  }
  return [...losses.values()];
}
