import { expect, it } from "vitest";
import { readMarkdown } from "../../resolvers/markdown.js";

it.each(["\n", "\r\n"])("gives each block with its place in the text, with line ends %j", (end) => {
  const parts = {
    "front-matter": "---\nname: cart\n---",
    heading: "Totals\n======",
    list: "- [x] one\n  and more\n  1. inner\n- two",
    quote: "> said\n> twice",
    table: "| a | b |\n|---|---|\n| 1 | 2 |",
    code: "```md\n# no heading\n```",
    html: "<!--\n\n- no item\n-->",
    paragraph: "[link]: https://example.org",
  };
  const text = Object.values(parts).join("\n\n").replaceAll("\n", end);
  const blocks = readMarkdown(text);
  const found = blocks.map(({ kind, start, end }) => [kind, text.slice(start, end).replaceAll("\r", "")]);
  expect(found).toEqual(Object.entries(parts));
  expect(blocks[2].children[0]).toMatchObject({
    checked: true,
    children: [{ text: "one\nand more" }, { kind: "list", ordered: true }],
  });
  expect(blocks[3].text).toBe("said\ntwice");
});

it.each(["> ", "- ", "1. > - "])("reads on after %j nested without end", (mark) => {
  expect(readMarkdown(`${mark.repeat(20_000)}deep\n\n# After`).at(-1)).toMatchObject({
    kind: "heading",
    text: "After",
  });
});
