import type { Band } from "../../scoring/confidence.js";
import { read } from "../../scoring/reading/read.js";
import type { Reading } from "../../scoring/reading/reading.js";
import { guardsOf } from "../refine-prompt/constraints.js";
import type { Criterion } from "../refine-prompt/criterion.js";
import { lossWarning, unguardedLosses } from "../refine-prompt/gap-assumptions.js";
import { comparable, quote } from "../wording.js";
import { isUntestable } from "./untestable.js";

/** A criterion keeps its words. One that is a rule for the diff and nothing else gets that rule. */
export function ticketCriterion(text: string): Criterion {
  const guard = guardsOf(read(text)).find(({ anchor, rule }) => rule && comparable(anchor) === comparable(text));
  return { ...guard, text, anchor: text };
}

/** What the ticket's gate does with these criteria, as a band: `low` is BLOCKED and `medium` is PARTIAL. */
export function ticketBand(criteria: string[], reading: Reading): { band: Band; reasons: string[] } {
  const vague = criteria.filter(isUntestable).map((text) => `no test could show ${quote(text)}`);
  if (vague.length > 0) return { band: "low", reasons: vague };
  const losses = unguardedLosses(reading).map(lossWarning);
  if (losses.length > 0) return { band: "medium", reasons: losses };
  return { band: "high", reasons: ["the ticket has criteria of its own, and each can be tested"] };
}
