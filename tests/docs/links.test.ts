import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { CHECKOUT } from "../support/sandbox.js";

const MANUAL = readdirSync(join(CHECKOUT, "docs")).map((name) => `docs/${name}`);

function anchorsOf(path: string) {
  return [...readFileSync(path, "utf8").matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

it.each(["README.md", "data/README.md", ...MANUAL])("every link in %s leads somewhere", (page) => {
  const from = join(CHECKOUT, page);
  const links = [...readFileSync(from, "utf8").matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)];
  const broken = links.filter(([, file, anchor]) => {
    const target = file ? join(dirname(from), file) : from;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

it("the README lists every page of the manual", () => {
  const readme = readFileSync(join(CHECKOUT, "README.md"), "utf8");
  expect(MANUAL.filter((page) => !readme.includes(`](${page})`))).toEqual([]);
});
