// A pattern with \p{L} takes half a millisecond to set up, so ASCII, which is nearly all there is, does without one.

/** Whether a letter of any script stands here. */
export function isLetterAt(text: string, index: number): boolean {
  const code = index >= 0 && index < text.length ? text.charCodeAt(index) : 0;
  if (code < 0x80) return (code >= 97 && code <= 122) || (code >= 65 && code <= 90);
  const isSecondHalf = code >= 0xdc00 && code <= 0xdfff;
  const start = isSecondHalf ? index - 1 : index;
  return /^\p{L}/u.test(text.slice(start, start + 2));
}

export function hasWords(text: string, from: number, to: number): boolean {
  const end = Math.min(to, text.length);
  for (let index = from; index < end; index++) if (isLetterAt(text, index)) return true;
  return false;
}

/** Whether the next thing after any white space is a word. */
export function wordFollows(text: string, from = 0): boolean {
  return isLetterAt(text.slice(from).trimStart(), 0);
}
