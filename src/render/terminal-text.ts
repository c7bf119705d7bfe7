// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const CONTROL = /[\u0000-\u0008\u000B-\u001F\u007F-\u009F\u202A-\u202E\u2066-\u2069]/g;

/** Shows control characters as escapes, so that a user's text cannot drive or disguise itself in a terminal. */
export function terminalText(text: string): string {
  return text.replace(/\r\n/g, "\n").replace(CONTROL, escapeCharacter);
}

/** JSON that is as safe on a terminal, and parses to the same value. */
export function terminalJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(CONTROL, escapeCharacter);
}

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
