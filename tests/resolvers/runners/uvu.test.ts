import { describe, expect } from "vitest";
import { itWith, withRunners } from "../../support/runners.js";
import { folder } from "../../support/sandbox.js";
import { named, outcomes, run, scripts } from "./run.js";

const REQUIRE = 'const { suite, test } = require("uvu"), assert = require("uvu/assert");';
const IMPORT = 'import { suite, test } from "uvu"; import * as assert from "uvu/assert";';
const CART = `const cart = suite("cart");
cart("adds", () => assert.not.match(JSON.stringify(process.env), /listeners/));
cart("subtracts", () => assert.is(5, 3));
cart("rounds", () => Math.nearest(1));
cart("throws", async () => { throw new Error("no price"); });
cart.run();
const stock = suite("stock");
stock.before(() => { throw new Error("no database"); });
stock("counts", () => {});
stock.run();`;
const TAX = `${REQUIRE} test("taxes", () => assert.is(globalThis.rate, 2)); test.run();`;

const shop = (files: Record<string, string>) => withRunners(folder(files), "uvu");

describe("uvu", () => {
  for (const [script, file, head] of [
    ["c8 uvu test", "test/cart.mjs", IMPORT],
    ["uvu -r assert test | cat", "test/cart.js", REQUIRE],
  ]) {
    itWith(["uvu", "c8"], `gives each test's result behind \`${script}\`, and runs chosen files`, async () => {
      const project = shop({
        ...scripts(script),
        "test/a.js": `${REQUIRE} test("hidden", () => {}); test.run(); require("./gone");`,
        "test/before.js": "globalThis.rate = 2;",
        [file]: `${head}\n${CART}`,
        "test/tax.js": TAX,
      });
      const all = await run(project, "npm test");
      expect(outcomes(all)).toEqual({
        "test/a.js: test/a.js": "load",
        [`${file}: cart > adds`]: "passed",
        [`${file}: cart > subtracts`]: "assertion",
        [`${file}: cart > rounds`]: "missing",
        [`${file}: cart > throws`]: "error",
        [`${file}: stock`]: "load",
        "test/tax.js: taxes": "passed",
      });
      expect(all.incomplete).toBe(false);
      expect(named(all, "cart > subtracts")[0].failure).toMatchObject({
        at: `${file}:4`,
        message: expect.stringMatching(/3.*Expected.*5.*Actual/s),
      });
      const only = named(all, "taxes");
      expect(await run(project, "npm test", { only })).toMatchObject({ tests: only, incomplete: false });
    });
  }

  itWith(["uvu"], "tells a bail, an early end, a failing hook, `only`, and a run with no tests", async () => {
    const file = (body: string) => `${REQUIRE} ${body}; test("last", () => {}); test.run();`;
    const project = shop({
      "test/broken.js": 'require("./gone");',
      "test/cart.js": REQUIRE + CART,
      "test/exit.js": file('test("ends", () => process.exit(0))'),
      "test/hook.js": file('test.after.each(() => assert.ok(false)); test("first", () => {})'),
      "test/only.js": file('test.only("first", () => {})'),
    });
    const uvu = (words: string) => run(project, `node_modules/.bin/uvu test ${words}`);
    expect((await uvu("broken")).exit).toBe(1);
    expect((await uvu("cart --bail")).incomplete).toBe(true);
    expect(await uvu("exit")).toMatchObject({ tests: [{ name: "ends", status: "failed" }], incomplete: true });
    expect(await uvu("hook")).toMatchObject({ tests: [{ name: "first", status: "failed" }], incomplete: true });
    expect(outcomes(await uvu("only"))).toEqual({ "test/only.js: first": "passed", "test/only.js: last": "skipped" });
    expect((await uvu("nothing")).could_not_run).toBe("it ran no tests");
  });
});
