/** A sentence up to this length is kept whole, as an anchor and in a quotation. */
export const WHOLE = 400;

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** The start of a text, verbatim, cut at a word where it has words. */
export function head(text: string, length: number): string {
  if (text.length <= length) return text;
  const cut = text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "");
  const space = cut.lastIndexOf(" ");
  return space > length / 2 ? cut.slice(0, space) : cut;
}

export function withoutEndMark(text: string): string {
  let end = text.length;
  while (end > 0 && /[\s.,;:!?。，、；：！？]/.test(text.charAt(end - 1))) end -= 1;
  return text.slice(0, end);
}

/** One short line of a text, with an ellipsis where it was cut. */
export function excerpt(text: string, length = 160): string {
  const line = oneLine(text.trimStart().slice(0, length * 8));
  return line.length > length ? `${withoutEndMark(head(line, length))}…` : withoutEndMark(line) || line;
}

/** The start of a text, with its lines kept and an ellipsis where it was cut. */
export function clip(text: string, limit: number): string {
  return text.length > limit ? `${head(text, limit)}…` : text;
}

/** The start and the end of a long text, which is where a request stands around a paste. */
export function bothEnds(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const half = Math.floor(limit / 2);
  // A cut in the middle of an emoji leaves half a character, which the API refuses.
  const start = text.slice(0, half).replace(/[\uD800-\uDBFF]$/, "");
  const end = text.slice(-half).replace(/^[\uDC00-\uDFFF]/, "");
  return `${start}\n[… ${text.length - 2 * half} characters left out …]\n${end}`;
}

export function quote(text: string, length?: number): string {
  return `“${excerpt(text, length)}”`;
}

export function code(name: string): string {
  return `\`${name.replaceAll("`", "")}\``;
}

/** A first word that may be a name from the code, such as `getUser` or `a.ts`, keeps its letters. */
export function capitalised(text: string): string {
  return /^\p{Ll}[\p{Ll}']*(?:[\s,:]|$)/u.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

/** "a, b and c". `Intl.ListFormat` would load locale data, which costs a hook more than all of its own work. */
export function listed(items: readonly string[], joiner = "and"): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${joiner} ${items.at(-1)}` : (items[0] ?? "");
}

/** "1 test", "2 tests". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** For comparing words, whatever their case, spacing or quotation marks. */
export function comparable(text: string): string {
  return withoutEndMark(oneLine(text.toLowerCase().replace(/[`"'“”‘’]/g, "")));
}

/** A stretch of the prompt short enough to serve as an anchor or a constraint, still word for word. */
export function verbatim(text: string): string {
  const start = head(text.trim(), WHOLE + 40);
  return withoutEndMark(start) || start;
}
