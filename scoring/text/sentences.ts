export type Range = [start: number, end: number];

/** An abbreviation, or the letter of a list item. */
const ABBREVIATION = /(?:^|[\s(])(?:[a-z]\.[a-z]|z|z\. b|p|eg|ie|vs|cf|approx|incl|bzw|ggf|inkl|ej)$|(?:^|\n) *[a-z]$/i;
const LONGEST_ABBREVIATION = 7;
const MARK = /[.!?…。！？؟।\n]/g;

/**
 * Whether the character at `at` is the last mark of a sentence. `Intl.Segmenter` cannot serve: it takes 25 ms to
 * start, and runs on over a full stop before a lower-case word, which is how prompts are typed.
 */
export function endsSentence(text: string, at: number): boolean {
  const mark = text.charAt(at);
  if (/[。！？؟।]/.test(mark)) return true;
  // A mark with ASCII right after it is inside a name, a number or code: "a.ts", "1.5", "!=", "?page=2".
  if (!/[.!?…]/.test(mark) || /[!#-&(+-~]/.test(text.charAt(at + 1))) return false;
  const before = text.slice(Math.max(0, at - LONGEST_ABBREVIATION), at);
  if (mark !== ".") return !/\([!?]*$/.test(before);
  // After a space it is an argument: "git add . and commit".
  return !/\s$/.test(before) && !ABBREVIATION.test(before);
}

/** The sentences of a text, end to end. Each line break ends one too, unless `isWrapped` says that the line goes on. */
export function splitSentences(text: string, isWrapped?: (lineBreak: number) => boolean): Range[] {
  const sentences: Range[] = [];
  let start = 0;
  for (const { 0: mark, index } of text.matchAll(MARK)) {
    const ends = mark === "\n" ? !isWrapped?.(index) : endsSentence(text, index) && !isInQuotes(text, index);
    if (!ends) continue;
    sentences.push([start, index + 1]);
    start = index + 1;
  }
  return start < text.length ? [...sentences, [start, text.length]] : sentences;
}

/** In `print "done!" and exit`, the mark ends only the quotation. */
function isInQuotes(text: string, at: number): boolean {
  return /["'”’»」』)*]/.test(text.charAt(at + 1));
}
