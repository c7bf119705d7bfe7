import { commands } from "../lexicons/loss-commands.js";
import { ACTS, COMMANDS, type Phrases, type Tag } from "../lexicons/loss-tags.js";
import { LOSS_LEXICONS } from "../lexicons/losses/index.js";
import type { LanguageCode } from "../reading/reading.js";
import { fold, only, phrasebook } from "./phrases.js";

/** Running something is a loss only when that thing is harmful. */
const TRIGGERS: Tag[] = [...ACTS.filter((act) => act !== "run"), ...COMMANDS, "harm"];

/** Tells whether folded text has an act or a command, in English or one of these languages. */
export function triggersOf(languages: LanguageCode[]): (text: string) => boolean {
  const words = [...new Set<LanguageCode>([...languages, "en"])].map((code): Phrases => LOSS_LEXICONS[code].words);
  const triggers = phrasebook([commands, ...words].map((phrases) => only(phrases, (tag) => TRIGGERS.includes(tag))));
  return (text) => triggers(text, 1).length > 0;
}

/** For one prompt, before its language is known. When this says no, `findLosses` would find nothing. */
export function mayHoldLoss(prompt: string): boolean {
  const text = fold(prompt);
  const hasOtherScript = /[ぁ-ヿ一-鿿а-я]/.test(text);
  return triggersOf(hasOtherScript ? ["zh", "ja", "ru"] : ["es", "pt", "fr", "de"])(text);
}
