import { describe, expect, it } from "vitest";
import { assess, score } from "../../scoring/confidence.js";
import { read } from "../../scoring/reading/read.js";
import { missingFromRepository } from "../../scoring/repository-facts.js";

const files = [
  "README.md",
  "docs/export-spec.md",
  "packages/shop/src/cart/total.ts",
  "src/Users.ts",
  "docs/設計.md",
  "src/café.ts",
  "app/[slug]/page.tsx",
  "pages/[id].tsx",
];
const missing = (text) => missingFromRepository(read(text), { files }).map((mention) => mention.text);

describe("a name that the repository lacks", () => {
  it.each([
    ["fix the crash in src/nope/ghost.ts", "src/nope/ghost.ts"],
    ["fix the crash in ghost.ts", "ghost.ts"],
    ["fix the rounding in src/art/total.ts", "src/art/total.ts"],
    ["add a null check to src/ghost.ts", "src/ghost.ts"],
    ["implement docs/import-spec.md", "docs/import-spec.md"],
    ["Rename getUser to loadUser in src/people.ts", "src/people.ts"],
    ["move src/old.ts to src/new.ts", "src/old.ts"],
    ["write tests for src/ghost.ts", "src/ghost.ts"],
    ["remove the logging from src/jobs/", "src/jobs/"],
    ["修复src/ghost.ts的时区错误", "src/ghost.ts"],
  ])("is found in %j", (text, name) => {
    expect(missing(text)).toEqual([name]);
  });

  it("halts the prompt", () => {
    const { confidence, gaps } = assess({ raw: "fix the crash in src/nope/ghost.ts" }, { files });
    expect(confidence).toMatchObject({ band: "medium", dimensions: { scope_boundary: 0 } });
    expect(gaps).toEqual([{ kind: "missing-file", quotes: ["src/nope/ghost.ts"] }]);
  });

  it("is not looked for outside a repository", () => {
    expect(score({ raw: "fix the crash in src/nope/ghost.ts" }).band).toBe("high");
  });
});

describe("nothing is missing", () => {
  it.each([
    ["a spec that exists", "implement docs/export-spec.md"],
    ["a bare name", "fix the rounding in total.ts"],
    ["part of a path", "fix the rounding in cart/total.ts"],
    ["a directory", "add logging to everything in src/cart/"],
    ["no extension", "fix the rounding in src/cart/total"],
    ["an @ prefix and a line", "fix the rounding at @packages/shop/src/cart/total.ts:41-44"],
    ["backslashes and case", "sort the list in .\\src\\users.ts"],
    ["another script", "按照docs/設計.md实现导出"],
    ["a decomposed accent", "fix the prices in src/cafe\u0301.ts"],
    ["Markdown around it", "fix the order in **src/Users.ts**, [src/Users.ts] and\n-src/Users.ts"],
    ["a label or a test's name on it", "fix the order at file:src/Users.ts and src/Users.ts::sorts"],
    ["the repository's name before it", "fix the order in my-shop/src/Users.ts"],
    ["two names with a slash between", "fix the order in Users.ts/total.ts"],
    ["a route folder in brackets", "fix the title in app/[slug]/page.tsx and [id].tsx"],
    ["a new file", "create src/cart/tax.ts with a vat() function"],
    ["a file that is added", "add src/cart/tax.ts"],
    ["a destination", "extract the rounding from total.ts into src/cart/round.ts"],
    ["a file named after what is new", "add a Badge component in src/Badge.tsx"],
    ["a file that is wanted", "I need a helper in src/money.ts that formats cents"],
    ["a file that is given a name", "in a file called src/date.ts, write a formatDate helper"],
    ["a new test", "add a test for the rounding in tests/total.test.ts"],
    ["a list of new files", "create these files:\n- src/a.ts\n- src/b.ts"],
    ["a new file in Japanese", "src/tax.ts を作成して"],
    ["a pasted path", "TypeError: x is not a function\n    at run (src/gone/old.js:1:2)"],
    ["an absolute path", "why does /srv/app/main.py crash"],
    ["ignored files", "read the key from .env.local and check dist/bundle.js"],
    ["a data file", "chart the totals from sales.csv"],
    ["a pattern", "add a licence header to src/**/*.go"],
    ["product names", "upgrade Node.js and Auth.js to their latest versions"],
    ["a prohibition", "fix the rounding, don't touch migrations/"],
    ["a slash in prose", "support import/export of the cart"],
    ["a package", "upgrade @tanstack/react-query to v5"],
  ])("for %s", (_, raw) => {
    expect(missing(raw)).toEqual([]);
    expect(score({ raw }, { files }).band).toBe("high");
  });
});

it("takes a file that is named after a new function for a new file", () => {
  const facts = { files: ["src/total.js"] };
  expect(score({ raw: "Add count(items) in src/count.js, the number of items" }, facts).band).toBe("high");
  expect(score({ raw: "Add count(items) in src/totl.js, the number of items" }, facts).band).not.toBe("high");
});

it.each([
  ["add a slugify helper to src/text.js", []],
  ["create a Badge component in src/ui/label.js", []],
  ["add a slugify helper to src/strngs.js", ["src/strngs.js"]],
  ["add a slugify helper to lib/text.js", ["lib/text.js"]],
  ["add a helper to the parser in src/text.js", ["src/text.js"]],
  ["fix the slugify helper in src/text.js", ["src/text.js"]],
])("takes a file for new only where something is added, in a real folder, with no near name: %j", (prompt, missing) => {
  const files = ["src/strings.js", "src/ui/button.js"];
  expect(missingFromRepository(read(prompt), { files }).map(({ text }) => text)).toEqual(missing);
});
