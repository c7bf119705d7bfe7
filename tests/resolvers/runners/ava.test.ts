import { describe, expect } from "vitest";
import { standsFor } from "../../../resolvers/runners/list.js";
import { itWith, withRunners } from "../../support/runners.js";
import { folder } from "../../support/sandbox.js";
import { named, outcomes, run, scripts } from "./run.js";

const HEADER = 'import test from "ava";';
const CART = `${HEADER} import assert from "node:assert";
test("adds", (t) => t.notRegex(JSON.stringify(process.env), /listeners/));
test("subtracts", (t) => t.is(5, 3));
test("rounds", () => Math.nearest(1));
test("throws", async () => { throw new Error("first\\nsecond"); });
test("throws a word", () => { throw "sold out"; });
test("asserts", () => assert.strictEqual(5, 3));
test("checks nothing", () => {});
test.skip("waits", () => {});
test.todo("ships");
test.failing("is known to fail", (t) => t.fail());`;
const TAX = `${HEADER} test("taxes", (t) => t.pass());`;

/** Ava keeps its cache in `node_modules`, which is shared, and gives up after ten quiet seconds. */
function shop(files: Record<string, string>) {
  return withRunners(
    folder({ "ava.config.mjs": 'export default { cache: false, timeout: "100s" };', ...files }),
    "ava",
  );
}

describe("ava", () => {
  itWith(["ava", "c8"], "gives each test's result, with the same ids when one file runs", async () => {
    const project = shop({
      ...scripts("echo lint && c8 ava && echo types"),
      "test/cart.mjs": CART,
      "test/tax.mjs": TAX,
      "test/broken.mjs": `${HEADER}\nimport "./gone.mjs";\ntest("hidden", (t) => t.pass());`,
    });
    const all = await run(project, "npm test");
    expect(outcomes(all)).toEqual({
      "test/cart.mjs: adds": "passed",
      "test/cart.mjs: subtracts": "assertion",
      "test/cart.mjs: rounds": "missing",
      "test/cart.mjs: throws": "error",
      "test/cart.mjs: throws a word": "error",
      "test/cart.mjs: asserts": "assertion",
      "test/cart.mjs: checks nothing": "error",
      "test/cart.mjs: waits": "skipped",
      "test/cart.mjs: ships": "skipped",
      "test/cart.mjs: is known to fail": "skipped",
      "test/tax.mjs: taxes": "passed",
      "test/broken.mjs: test/broken.mjs": "load",
    });
    expect(all.incomplete).toBe(false);
    const failure = (name: string) => named(all, name)[0].failure;
    expect(failure("subtracts")).toMatchObject({ at: "test/cart.mjs:3", message: expect.stringMatching(/- 5\n\+ 3/) });
    expect(failure("throws")).toMatchObject({ at: "test/cart.mjs:5", message: "Error: first\nsecond" });
    expect(failure("throws a word")?.message).toContain("sold out");
    expect(failure("test/broken.mjs")?.message).toContain("test/gone.mjs");
    expect(JSON.stringify(all.tests)).not.toContain(project.root);

    const only = named(all, "taxes");
    expect(await run(project, "npm test", { only })).toMatchObject({ tests: only, incomplete: false });
    expect((await run(project, "node_modules/.bin/ava --tap test/tax.mjs")).tests).toEqual(only);
    const [load] = named(all, "test/broken.mjs");
    const hidden = { ...only[0], id: `${load.id}hidden`, file: load.file };
    expect([standsFor(load, hidden), standsFor(load, only[0])]).toEqual([true, false]);
  });

  itWith(["ava"], "blames the file for what fails outside a test", async () => {
    const project = shop({
      "test/hook.mjs": `${TAX}\ntest.beforeEach(() => { throw new Error("no database"); });`,
      "test/exit.mjs": `${HEADER} test("leaves", () => process.exit(0));`,
      "test/stray.mjs": `${HEADER} test("forgets", (t) => { Promise.reject(new Error("late")); t.pass(); });`,
    });
    const result = await run(project, "node_modules/.bin/ava --no-worker-threads");
    expect(outcomes(result)).toEqual({
      "test/hook.mjs: test/hook.mjs": "load",
      "test/exit.mjs: test/exit.mjs": "load",
      "test/stray.mjs: forgets": "passed",
      "test/stray.mjs: test/stray.mjs": "load",
    });
    expect(named(result, "test/hook.mjs")[0].failure).toMatchObject({
      message: "Error: no database",
      at: "test/hook.mjs:2",
    });
  });

  itWith(["ava"], "reruns a file only in the step that has it", async () => {
    const project = shop({
      ...scripts("ava test/one.mjs && ava test/two.mjs"),
      "test/one.mjs": TAX,
      "test/two.mjs": TAX,
    });
    const only = named(await run(project, "npm test"), "taxes").slice(1);
    expect(only).toMatchObject([{ file: "test/two.mjs" }]);
    expect(await run(project, "npm test", { only })).toMatchObject({ tests: only, exit: 0, incomplete: false });
  });

  itWith(["ava"], "tells a filter that matches nothing, a run that bailed, and a file that hangs", async () => {
    const project = shop({
      "test/cart.mjs": CART,
      "test/hang.mjs": `${HEADER} test("hangs", () => new Promise(() => setInterval(() => {}, 1000)));`,
    });
    const ava = (words: string) => run(project, `node_modules/.bin/ava ${words}`);
    expect((await ava("test/cart.mjs --match nothing")).could_not_run).toBe("it ran no tests");
    expect((await ava("test/cart.mjs --fail-fast")).incomplete).toBe(true);
    expect(outcomes(await ava("test/hang.mjs --timeout 1s"))).toEqual({ "test/hang.mjs: test/hang.mjs": "load" });
  });
});
