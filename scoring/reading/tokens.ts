import { keyOf } from "../text/fold.js";
import { isUnspaced } from "../text/letters.js";
import { findNames, type Name } from "./names.js";
import type { Span } from "./reading.js";

/** A name, a word of a script that has spaces, or one Chinese or Japanese character. */
export interface Token extends Span {
  key: string;
  name?: Name;
}

const LETTER = "A-Za-z0-9\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u061e\\u0620-\\u0963\\u0966-\\u1fff\\uac00-\\ud7af";
const UNSPACED = "\\u3005\\u3041-\\u30fa\\u30fc\\u3400-\\u9fff";
const TOKEN = new RegExp(`[${UNSPACED}]|\\d+(?:[.,]\\d+){1,4}|[${LETTER}]+(?:['’][${LETTER}]+){0,2}`, "g");

/** The tokens of a stretch of prose. */
export function tokenize({ text, start: offset }: Span): Token[] {
  const tokens: Token[] = [];
  const addWords = (from: number, to: number): void => {
    const stretch = text.slice(from, to);
    for (let match = TOKEN.exec(stretch); match; match = TOKEN.exec(stretch)) {
      const word = match[0];
      const start = offset + from + match.index;
      tokens.push({
        text: word,
        start,
        end: start + word.length,
        key: isUnspaced(word) ? word : keyOf(word),
        name: undefined,
      });
    }
  };
  let from = 0;
  for (const name of findNames(text, offset)) {
    addWords(from, name.start - offset);
    tokens.push({ text: name.text, start: name.start, end: name.end, key: name.inner.text.toLowerCase(), name });
    from = name.end - offset;
  }
  addWords(from, text.length);
  return tokens;
}

export type Script = "latin" | "cyrillic" | "hiragana" | "katakana" | "han" | "other";

export function scriptOf(word: string): Script {
  const code = word.charCodeAt(0);
  if (code < 0x250 || (code >= 0x1e00 && code < 0x1f00)) return "latin";
  if (code >= 0x400 && code < 0x500) return "cyrillic";
  if (code > 0x3040 && code < 0x3100) return code < 0x30a0 ? "hiragana" : "katakana";
  return isUnspaced(word) ? "han" : "other";
}
