import { describe, expect } from "vitest";
import { standsFor } from "../../../resolvers/runners/list.js";
import { itWith, withRunners } from "../../support/runners.js";
import { folder } from "../../support/sandbox.js";
import { named, outcomes, run, scripts } from "./run.js";

const CART = `describe("cart", () => {
  it("adds", () => expect(JSON.stringify(process.env)).not.toMatch(/listeners/));
  it("subtracts", () => expect(5).toBe(3));
  it("rounds", () => Math.nearest(1));
  it("throws", async () => { throw new Error("first\\nsecond"); });
  xit("waits", () => {});
});
describe("stock", () => {
  beforeAll(() => { throw new Error("no database"); });
  it("counts", () => {});
});`;
const TAX = 'it("taxes", () => expect(1).toBe(1));';
const ALLOW_NAMESAKES = "jasmine.getEnv().configure({ forbidDuplicateNames: false });";
const BROKEN = 'require("./gone");\nit("hidden", () => {});';

function shop(files: Record<string, string>) {
  const settings = JSON.stringify({ spec_dir: "spec", spec_files: ["*.js"] });
  return withRunners(folder({ "spec/support/jasmine.json": settings, ...files }), "jasmine");
}

describe("jasmine", () => {
  itWith(["jasmine", "c8"], "gives each spec's result, and runs chosen files", async () => {
    const project = shop({ ...scripts("c8 jasmine"), "spec/cart.js": CART, "spec/tax.js": TAX, "spec/a.js": BROKEN });
    const all = await run(project, "npm test");
    expect(outcomes(all)).toEqual({
      "spec/a.js: spec/a.js": "load",
      "spec/cart.js: cart > adds": "passed",
      "spec/cart.js: cart > subtracts": "assertion",
      "spec/cart.js: cart > rounds": "missing",
      "spec/cart.js: cart > throws": "error",
      "spec/cart.js: cart > waits": "skipped",
      "spec/cart.js: stock": "load",
      "spec/tax.js: taxes": "passed",
    });
    expect(all.incomplete).toBe(false);
    expect(named(all, "cart > subtracts")[0].failure).toMatchObject({
      at: "spec/cart.js:3",
      message: "Expected 5 to be 3.",
    });

    const only = named(all, "taxes");
    expect(await run(project, "npm test", { only })).toMatchObject({ tests: only, incomplete: false });
    const [[file], [suite], [adds]] = ["spec/a.js", "stock", "cart > adds"].map((name) => named(all, name));
    expect(standsFor(file, { ...adds, id: `${file.id}hidden` })).toBe(true);
    expect(standsFor(suite, { ...adds, id: `${suite.id} > counts` })).toBe(true);
    expect([standsFor(file, adds), standsFor(suite, adds)]).toEqual([false, false]);
  });

  itWith(["jasmine"], "keeps the ids of namesakes in any order", async () => {
    const twins = [1, 2, 3, 4].map((count) => `it("counts", () => expect(${count}).toBe(1));`);
    const project = shop({ "spec/twins.js": [ALLOW_NAMESAKES, ...twins].join("\n") });
    const withSeed = async (seed: number) => (await run(project, `node_modules/.bin/jasmine --seed=${seed}`)).tests;
    const first = await withSeed(1);
    expect(first?.map(({ status }) => status)).toEqual(["passed", "failed", "failed", "failed"]);
    expect(await withSeed(2)).toEqual(first);
  });

  itWith(["jasmine"], "fails for a file that does not load, and tells a bail and an empty filter", async () => {
    const project = shop({ "spec/cart.js": CART, "spec/tax.js": TAX, "spec/a.js": BROKEN });
    const jasmine = (words: string) => run(project, `node_modules/.bin/jasmine ${words}`);
    expect((await jasmine("spec/a.js spec/tax.js")).exit).toBe(1);
    expect((await jasmine("spec/cart.js --fail-fast")).incomplete).toBe(true);
    expect((await jasmine("spec/tax.js --filter=nothing")).could_not_run).toBe("it ran no tests");
  });
});
