const QUOTES: Record<string, string> = { '"': '"', "'": "'", "“": "”" };

/** Drops one pair of quotes around the whole text. In `"Save" should say "Store"` the outer two are no pair. */
export function unquoted(text: string): string {
  const whole = text.trimEnd();
  const closing = QUOTES[whole.charAt(0)];
  if (!closing || whole.length < 2 || !whole.endsWith(closing)) return text;
  const inner = whole.slice(1, -1);
  const next = inner.indexOf(closing);
  const opensOrJoins = /[\s([{=:]/.test(inner.charAt(next - 1)) || /[\p{L}\p{N}]/u.test(inner.charAt(next + 1));
  return next < 0 || opensOrJoins ? inner : text;
}
