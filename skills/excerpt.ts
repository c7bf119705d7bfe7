/** A cut in the middle of an emoji leaves half a character, which the API refuses. */
function whole(text: string): string {
  return text.replace(/^[\uDC00-\uDFFF]|[\uD800-\uDBFF]$/g, "");
}

/** The start and the end of a long text, which is where a request stands around a paste. */
export function excerpt(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const half = Math.floor(limit / 2);
  return `${whole(text.slice(0, half))}\n[… ${text.length - 2 * half} characters left out …]\n${whole(text.slice(-half))}`;
}

/** The start of a text, cut between words where there are any. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const head = text.slice(0, limit);
  const space = head.lastIndexOf(" ");
  return `${whole(space > limit / 2 ? head.slice(0, space) : head)}…`;
}
