const PLAIN_FORMS: Record<string, string> = { İ: "i", "’": "'", ı: "i", ł: "l" };
const ACCENTED = /[\u00e0-\u024f\u1e00-\u1effёй]/g;

/** Lower case, with plain apostrophes and spaces. The length never changes, so offsets hold for the original too. */
export function lowerCase(text: string): string {
  return text.replace(/[İ’\t\u00a0]/g, (character) => PLAIN_FORMS[character] ?? " ").toLowerCase();
}

/** Lower case without accents, which hurried typing leaves out. It keeps the length too. */
export function fold(text: string): string {
  return lowerCase(text).replace(ACCENTED, (letter) => PLAIN_FORMS[letter] ?? letter.normalize("NFD").charAt(0));
}

/** Equal for two spellings of a word: "Don’t" and "dont". It may be shorter than the text. */
export function keyOf(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^a-z0-9]/.test(lower)) return lower;
  return fold(text)
    .replace(/[\u0300-\u036f']/g, "")
    .replaceAll("ß", "ss");
}
