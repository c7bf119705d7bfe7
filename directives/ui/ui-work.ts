import type { Classification } from "../../scoring/classification/classify.js";
import { findGaps } from "../../scoring/gaps/find-gaps.js";
import type { Reading } from "../../scoring/reading/reading.js";

/** Work on what a screen shows, or a new feature that has one. `answersFrom` is where the prompt itself ends. */
export function isUiWork(
  { request_type, domain_signals }: Classification,
  reading: Reading,
  answersFrom: number,
): boolean {
  if (request_type === "frontend") return true;
  if (request_type === "feature" && domain_signals.includes("frontend")) return true;
  return findGaps(reading, answersFrom).some(({ kind }) => kind === "loose-looks");
}
