import { quotedFrom } from "../../scoring/doubts.js";
import { read } from "../../scoring/reading/read.js";
import type { Clause } from "../../scoring/reading/reading.js";
import { is } from "../../scoring/reading/words.js";
import { type Range, splitSentences } from "../../scoring/text/sentences.js";
import { overlaps } from "./mend.js";

/** Where a wish goes on with "and" or "also". A symptom that does so is still one fault. */
function seamsOf(clauses: Clause[]): number[] {
  return clauses
    .filter(({ role }) => role !== "symptom")
    .flatMap(({ words }) => words.filter((word) => is(word, "aside") || (is(word, "joiner") && !is(word, "filler"))))
    .map(({ start }) => start);
}

/** The request has one anchor before an "and" or an "also", and the other after it. */
export function areListedApart(request: string, first: string, second: string): boolean {
  const { text, clauses } = read(request);
  return seamsOf(clauses).some((at) => {
    const [isBefore, isAfter] = [quotedFrom(text.slice(0, at)), quotedFrom(text.slice(at))];
    const isOnly = (one: string, other: string): boolean =>
      isBefore(one) && !isAfter(one) && isAfter(other) && !isBefore(other);
    return isOnly(first, second) || isOnly(second, first);
  });
}

/** Both are words of one part of the request: they overlap, or share a sentence that does not list them apart. */
export function areOfOnePart(request: string, first: string, second: string): boolean {
  const holdsBoth = ([start, end]: Range): boolean => [first, second].every(quotedFrom(request.slice(start, end)));
  return (
    overlaps(first, second) || (splitSentences(request).some(holdsBoth) && !areListedApart(request, first, second))
  );
}
