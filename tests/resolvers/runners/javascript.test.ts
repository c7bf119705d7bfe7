import { describe, expect } from "vitest";
import { standsFor } from "../../../resolvers/runners/list.js";
import { itWith, withRunners } from "../../support/runners.js";
import { folder } from "../../support/sandbox.js";
import { named, outcomes, run, scripts } from "./run.js";

const CART = `
describe("cart", () => {
  it("adds", () => assert.doesNotMatch(JSON.stringify(process.env), /listeners/));
  it("subtracts", () => assert.strictEqual(5, 3));
  it("rounds", () => Math.nearest(1));
  it("throws", () => { throw new Error("first\\nsecond"); });
  it.skip("waits", () => {});
});`;
const REQUIRE = 'const assert = require("assert");';

const RUNNERS = [
  [
    "node",
    "NODE_OPTIONS=--no-warnings node --test --test-reporter=spec",
    `${REQUIRE} const { describe, it } = require("node:test");`,
  ],
  ["vitest", "vitest run --globals --maxWorkers=1", REQUIRE],
  ["jest", "jest -i | cat", REQUIRE],
  ["mocha", "c8 mocha --no-warnings -R dot", REQUIRE],
  ["bun", "bun test", `${REQUIRE} const { describe, it } = require("bun:test");`],
] as const;

describe("JavaScript runners behind npm test", () => {
  for (const [name, script, header] of RUNNERS) {
    itWith([name], `${name} gives each test's result, and runs chosen files`, async () => {
      const files = {
        "test/cart.test.js": header + CART,
        "test/tax.test.js": `${header} it("taxes", () => {});`,
        "test/broken.test.js": `${header}\nrequire("./gone");\nit("hidden", () => {});`,
      };
      const project = withRunners(folder({ ...scripts(script), ...files }), name === "bun" ? undefined : name);
      // Vitest keeps its cache in `node_modules`, which is shared.
      if (name === "vitest") project.write({ "vitest.config.mjs": 'export default { cacheDir: ".cache" };' });
      if (name === "vitest") project.write(scripts(`${script} --configLoader=native`));
      project.env.TMPDIR = project.home;
      const all = await run(project, "npm test");
      expect(outcomes(all)).toEqual({
        "test/cart.test.js: cart > adds": "passed",
        "test/cart.test.js: cart > subtracts": "assertion",
        "test/cart.test.js: cart > rounds": "missing",
        "test/cart.test.js: cart > throws": "error",
        "test/cart.test.js: cart > waits": "skipped",
        "test/tax.test.js: taxes": "passed",
        "test/broken.test.js: test/broken.test.js": "load",
      });
      expect(all.incomplete).toBe(false);
      expect(named(all, "cart > subtracts")[0].failure?.at).toBe("test/cart.test.js:4");
      expect(named(all, "cart > throws")[0].failure?.message).toContain("first\nsecond");
      expect(JSON.stringify(all.tests)).not.toContain(project.root);

      const only = named(all, "taxes");
      expect(await run(project, "npm test", { only })).toMatchObject({ tests: only, incomplete: false });
      const [load] = named(all, "test/broken.test.js");
      const hidden = { ...only[0], id: `${load.id}hidden`, file: load.file };
      expect([standsFor(load, hidden), standsFor(load, only[0])]).toEqual([true, false]);
    });
  }

  itWith(["mocha"], "tells a filter that matches nothing, and a run that bailed", async () => {
    const project = withRunners(folder({ "test/cart.js": REQUIRE + CART }), "mocha");
    expect((await run(project, "node_modules/.bin/mocha -g nothing")).could_not_run).toBe("it ran no tests");
    expect((await run(project, "node_modules/.bin/mocha --bail")).incomplete).toBe(true);
  });

  itWith(["tape"], "hears tape behind a formatter, and under plain node", async () => {
    const project = withRunners(
      folder({
        ...scripts("tape test/*.js | wc -l"),
        "test/cart.js": `const test = require("tape");
          test("adds", (t) => { t.ok(1); t.ok(2); t.end(); });
          test("subtracts", (t) => { t.ok(1); t.equal(5, 3); t.end(); });`,
      }),
      "tape",
    );
    const piped = await run(project, "npm test");
    expect(outcomes(piped)).toEqual({ "test/cart.js: adds": "passed", "test/cart.js: subtracts": "assertion" });
    expect(piped).toMatchObject({ exit: 0, incomplete: false });
    expect(named(piped, "subtracts")[0].failure?.at).toBe("test/cart.js:3");
    expect(outcomes(await run(project, "node test/cart.js"))).toEqual(outcomes(piped));
  });

  itWith(["tape"], "finds the files behind tape's own glob, and blames a throw on its test", async () => {
    const project = withRunners(
      folder({
        ...scripts("tape 'test/**/*.js'"),
        "test/cart.js": `const test = require("tape");
          test("adds", (t) => { t.equal(5, 3, "two items"); t.equal(6, 3, "three items"); t.end(); });
          test("subtracts", (t) => { t.ok(1); JSON.parse("{"); t.end(); });
          test("divides", (t) => { t.ok(1); t.end(); });`,
      }),
      "tape",
    );
    const result = await run(project, "npm test");
    expect(outcomes(result)).toEqual({ "test/cart.js: adds": "assertion", "test/cart.js: subtracts": "error" });
    expect(result).toMatchObject({ incomplete: true, cut_short: true });
    expect(named(result, "adds")[0].failure?.message).toMatch(/^two items\n.*\s+expected: 3\s+actual: +5/);
    expect(named(result, "subtracts")[0].failure?.at).toBe("test/cart.js:3");
  });

  itWith(["tap"], "hears node-tap", async () => {
    const project = withRunners(
      folder({
        ...scripts("tap --disable-coverage"),
        "test/cart.js": `const t = require("tap");
          t.test("adds", async (t) => t.ok(1));
          t.test("subtracts", async (t) => t.equal(5, 3));`,
        "test/broken.js": 'require("./gone");',
      }),
      "tap",
    );
    expect(outcomes(await run(project, "npm test"))).toEqual({
      "test/cart.js: adds": "passed",
      "test/cart.js: subtracts": "assertion",
      "test/broken.js: test/broken.js": "load",
    });
  });
});
