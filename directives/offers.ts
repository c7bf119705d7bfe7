import { InputError } from "../resolvers/input-error.js";
import type { Halt } from "./step.js";

/** An option of a halt. One that `does` `invite` only tells the user what to type. */
interface Offer {
  label: string;
  does: string;
}

export function haltOffering(code: string, question: string, offers: Offer[]): Halt {
  const needs_text = offers.flatMap(({ does }, index) => (does === "invite" ? index + 1 : []));
  return { code, question, options: offers.map(({ label }) => label), needs_text };
}

export function optionNumbered<Option>(options: Option[], number: number): Option {
  const option = options[number - 1];
  if (option !== undefined) return option;
  throw new InputError("usage", `there is no option ${number}: choose 1 to ${options.length}, or answer in words`);
}

export function needsText(number: number, label: string): InputError {
  return new InputError("needs-text", `option ${number} needs your own words as the answer (${label})`);
}
