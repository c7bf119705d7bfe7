import { expect, it } from "vitest";
import { resolvePrompt } from "../../resolvers/prompt.js";
import { decodeText } from "../../resolvers/text.js";

it("marks a stray NUL in a pasted log, and keeps the rest", () => {
  const typed = "parse() throws on this line: id=7\0name=x";
  const kept = "parse() throws on this line: id=7\uFFFDname=x";
  expect([decodeText(Buffer.from(typed), "it"), resolvePrompt(typed).data.raw]).toEqual([kept, kept]);
});

it("keeps the accents of UTF-8 whose last character is cut", () => {
  const cut = Buffer.from('Change the label "café" to "thé" €').subarray(0, -1);
  expect(decodeText(cut, "it")).toBe('Change the label "café" to "thé" \uFFFD');
});

it("still reads Windows-1252, and refuses binary data", () => {
  const label = 'Change the label to "café" in the menu';
  expect(decodeText(Buffer.from(label, "latin1"), "it")).toBe(label);
  expect(() => decodeText(Buffer.from(`ustar${"\0".repeat(99)}`), "it")).toThrow("it is not text");
});
