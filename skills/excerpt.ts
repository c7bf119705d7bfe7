import { head } from "./refine-prompt/wording.js";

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

/** The start of a text, with an ellipsis where it was cut. */
export function clip(text: string, limit: number): string {
  return text.length > limit ? `${head(text, limit)}…` : text;
}
