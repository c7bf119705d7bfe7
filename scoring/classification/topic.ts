import { anyTagged, isTagged } from "../text/tags.js";
import type { CuedReading } from "./cues.js";
import type { Hit } from "./hits.js";

/** What a prompt as a whole is about. It stands in for the "it" of "the footer is cramped, change it". */
export interface Topic {
  /** Something is reported to go wrong. */
  trouble: boolean;
  looks: Hit | undefined;
  quality: Hit | undefined;
  /** It is short enough to ask for one small thing. */
  brief: boolean;
}

const BRIEF_WORDS = 12;

export function topicOf({ clauses, reading }: CuedReading): Topic {
  let fault = reading.pastes.some((paste) => paste.kind === "error");
  let amiss = false;
  let looks: Hit | undefined;
  let quality: Hit | undefined;
  let words = 0;
  for (const { clause, hits, form, asks } of clauses) {
    if (form || clause.role === "prohibition") continue;
    words += clause.words.length;
    looks ??= hits.find((hit) => isTagged(hit, "looks"));
    quality ??= hits.find((hit) => isTagged(hit, "quality"));
    if (asks || clause.role === "request" || clause.role === "expectation") continue;
    fault ||= anyTagged(hits, "fault");
    amiss ||= anyTagged(hits, "amiss");
  }
  return {
    trouble: fault || (amiss && !looks && !quality),
    looks: fault ? undefined : looks,
    quality: fault ? undefined : quality,
    brief: words <= BRIEF_WORDS,
  };
}
