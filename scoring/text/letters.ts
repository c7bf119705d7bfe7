// A pattern with \p{L} takes half a millisecond to set up, so ASCII, which is nearly all there is, does without one.

/** Reading past either end would give NaN, which slows every loop that calls this. */
function codeAt(text: string, index: number): number {
  return index >= 0 && index < text.length ? text.charCodeAt(index) : 0;
}

/**
 * Whether lower-case text has a letter or digit here, of a script that parts its words with spaces. Korean does not
 * count: it joins particles and endings to its words, so a phrase may start and end at any syllable.
 */
export function isWordAt(text: string, index: number): boolean {
  const code = codeAt(text, index);
  return (code >= 97 && code <= 122) || (code >= 48 && code <= 57) || (code >= 0xdf && code < 0x2000);
}

export function wordEnd(text: string, from: number): number {
  let end = from;
  while (isWordAt(text, end)) end++;
  return end;
}

/** Whether a kana or Han character stands here. */
export function isUnspaced(text: string, index = 0): boolean {
  const code = codeAt(text, index);
  return code >= 0x3005 && code <= 0x9fff;
}

/** Whether a letter of any script stands here. */
export function isLetterAt(text: string, index: number): boolean {
  const code = codeAt(text, index);
  if (code < 0x80) return (code >= 97 && code <= 122) || (code >= 65 && code <= 90);
  const isSecondHalf = code >= 0xdc00 && code <= 0xdfff;
  const start = isSecondHalf ? index - 1 : index;
  return /^\p{L}/u.test(text.slice(start, start + 2));
}

export function hasWords(text: string, from = 0, to = text.length): boolean {
  const end = Math.min(to, text.length);
  for (let index = from; index < end; index++) if (isLetterAt(text, index)) return true;
  return false;
}

/** Whether the next thing after any white space is a word. */
export function wordFollows(text: string, from = 0): boolean {
  return isLetterAt(text.slice(from).trimStart(), 0);
}

/** Counts the words of folded text; in scripts without spaces, two characters make one. */
export function countWords(folded: string, from: number, to: number): number {
  let words = 0;
  let inWord = false;
  for (let at = from; at < to; at++) {
    const code = folded.charCodeAt(at);
    const isHangul = code >= 0xac00 && code <= 0xd7af;
    const spelt = isHangul || isWordAt(folded, at);
    if (isUnspaced(folded, at)) words += 0.5;
    else if (!inWord && spelt) words++;
    inWord = spelt || (inWord && code > 0x20 && code < 0x7f);
  }
  return words;
}
