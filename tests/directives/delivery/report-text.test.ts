import MarkdownIt from "markdown-it";
import { expect, it } from "vitest";
import { maskedExcerpt } from "../../../directives/backend/proof/test-runs.js";
import { isFaster } from "../../../directives/backend/proof/timing.js";
import { blockQuote, inline } from "../../../directives/backend/report/markdown.js";

const outsideCode = (markdown: string) =>
  new MarkdownIt({ html: true }).render(markdown).replace(/<code[^>]*>.*?<\/code>/gs, "");

it.each([
  "ping @team and @org/reviewers",
  "closes #12, fixes org/repo#3 and GH-4",
  "Resolves https://example.com/org/repo/issues/7",
  "`code`@team`more` #1#2",
  "an odd ` then @team closes #12",
  "an escape \\`@team` and &#64;team",
  "```\nfenced\n```\n@team\n  ```\n@team",
  "<!-- @team",
])("%j mentions nobody and closes nothing", (text) => {
  for (const render of [inline, blockQuote]) {
    expect(outsideCode(render(text))).not.toMatch(/(?<!\w)@\w|(?<![&\w;])#\d|GH-\d|issues\/\d|<!--/);
  }
});

it("leaves an address and plain words as they are", () => {
  expect(inline("mail a@example.com about `@team` in C#")).toBe("mail a@example.com about `@team` in C#");
});

it.each([
  [[10, 11, 10, 12, 11], [5, 6, 5, 5, 6], true],
  [[10, 11, 10, 12, 11], [5, 6, 5, 5, 30], true],
  [[10, 11, 10, 12, 11], [9.8, 9.9, 9.95, 9.96, 9.97], false],
  [[10, 20, 30, 20, 20], [9, 15, 12, 11, 14], false],
  [[10, 11, 12], [5, 5, 30], false],
])("%j to %j is a gain beyond the noise: %s", (before, after, expected) => {
  expect(isFaster(before, after)).toBe(expected);
});

it("leaves no part of a secret, wherever a long text is cut", () => {
  const secret = `ghp_${"Zq7".repeat(12)}`;
  for (let pad = 0; pad < 400; pad += 7) {
    expect(maskedExcerpt(`${"x ".repeat(pad)}${secret} ${"y ".repeat(400 - pad)}`, 500)).not.toContain("Zq7");
  }
});
