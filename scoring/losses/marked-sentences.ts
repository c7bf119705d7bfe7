import type { LossLexicon } from "../lexicons/loss-tags.js";
import type { Language, Paste } from "../reading/reading.js";
import { hasWords, isLetterAt } from "../text/letters.js";
import { type Range, splitSentences } from "../text/sentences.js";
import { readNames } from "./inside-names.js";
import { lossPhrasesFor } from "./loss-phrases.js";
import type { Mark } from "./marks.js";

/** A sentence or a line, with its known phrases. Marks count from its start. */
export interface Sentence {
  /** In lower case, and as long as the original. */
  text: string;
  start: number;
  marks: Mark[];
  lexicon: LossLexicon;
  /** What it is the first sentence of. */
  opens: "item" | "line" | undefined;
  paste?: Paste["kind"];
}

/** Longer runs are cut, which bounds the work on each act. */
const LONGEST = 500;
const PAUSE = /,(?!\d{3})|[;，；、：（）—]|(?<=\s)\(|\)(?=\s)|:(?=\s|$)|&&|\s[-–]{1,2}>?\s/g;

export function markSentences(folded: string, language: Language, pastes: Paste[]): Sentence[] {
  let next = 0;
  return stretches(folded).map(([start, end]) => {
    const text = folded.slice(start, end);
    const { lexicon, phrases } = lossPhrasesFor(text, language);
    while ((pastes[next]?.end ?? end) <= start) next++;
    const paste = pastes[next];
    const isPasted = paste && paste.start < end && !hasWords(folded, start, paste.start);
    // An error pasted after the user's own words ends what they say.
    const own = paste && !isPasted && paste.kind !== "code" ? text.slice(0, paste.start - start) : text;
    const marks = readNames(own, phrases.find(own))
      .concat(pausesIn(own))
      .sort((a, b) => a.start - b.start);
    return { text, start, marks, lexicon, opens: opening(folded, start), paste: isPasted ? paste.kind : undefined };
  });
}

function stretches(text: string): Range[] {
  const ranges: Range[] = [];
  for (const [from, end] of splitSentences(text)) {
    for (let start = from; start < end; ) {
      const isTooLong = end - start > LONGEST;
      const cut = isTooLong ? start + (text.slice(start, start + LONGEST).lastIndexOf(" ") + 1 || LONGEST) : end;
      if (hasWords(text, start, cut)) ranges.push([start, cut]);
      start = cut;
    }
  }
  return ranges;
}

function opening(text: string, start: number): Sentence["opens"] {
  // The number of a list item ends like a sentence, so it is cut off from its words.
  if (/\n *\d{1,2}\.$/.test(text.slice(Math.max(0, start - 12), start))) return "item";
  if (text[start - 1] !== "\n") return undefined;
  return /^ *(?:[-*•]|\d{1,2}\))/.test(text.slice(start, start + 12)) ? "item" : "line";
}

function pausesIn(text: string): Mark[] {
  const pauses: Mark[] = [];
  for (let found = PAUSE.exec(text); found; found = PAUSE.exec(text)) {
    const { 0: pause, index: start } = found;
    const end = start + pause.length;
    if (pause !== ")" || isLetterAt(text, start - 1)) pauses.push({ start, end, reach: end, tags: ["joint"] });
  }
  return pauses;
}
