const PLAIN_FORMS: Record<string, string> = { İ: "i", "’": "'", ı: "i", ł: "l" };
const ACCENTED = /[\u00e0-\u024f\u1e00-\u1effёй]/g;

/** Lower case, with plain apostrophes and spaces. The length never changes, so offsets hold for the original too. */
export function lowerCase(text: string): string {
  return text.replace(/[İ’\t\u00a0]/g, (character) => PLAIN_FORMS[character] ?? " ").toLowerCase();
}

/** Lower case without accents, which hurried typing leaves out. It keeps the length too. */
export function fold(text: string): string {
  return withoutAccents(lowerCase(text));
}

export function withoutAccents(lower: string): string {
  return lower.replace(ACCENTED, (letter) => PLAIN_FORMS[letter] ?? letter.normalize("NFD").charAt(0));
}

/** Equal for two spellings of a word: "Don’t" and "dont". It may be shorter than the text. */
export function keyOf(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^a-z0-9]/.test(lower)) return lower;
  return withoutAccents(lower)
    .replace(/[\u0300-\u036f'’]/g, "")
    .replaceAll("ß", "ss");
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's codes start with one
const TERMINAL_CODE = /\x1b(?:\[[\d;:?]{0,40}[A-Za-z]|\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|\(B)/g;

/** A paste as the terminal showed it: without the codes for colours, links and the cursor. */
export function withoutTerminalCodes(text: string): string {
  return text.includes("\x1b") ? text.replace(TERMINAL_CODE, "") : text;
}
