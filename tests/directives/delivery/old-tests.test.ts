import { describe, expect, it } from "vitest";
import { BREAKS_EMPTY_CART, BROKEN, COUNTS, FIXED, manifest, NEW_TEST, nodeTest, total, working } from "./support.js";

const HEAD = 'const assert = require("node:assert");\nconst test = require("node:test");\n';
const test = (name: string, body: string) => `test("${name}", () => {\n  ${body}\n});\n`;
const EMPTY = test("empty", total("[]", 0));
const ONE = test("one", total("[{ price: 2, quantity: 1 }]", 2));
const files = { "test/cart.test.js": HEAD + EMPTY + ONE };

async function problemsAfter(edits, more = {}) {
  const run = await working({ files, ...more, edits: { "src/cart.js": FIXED, ...NEW_TEST, ...edits } });
  await run.submit("quantity counts");
  return (await run.report()).problems.map(({ code }) => code);
}

describe("the test that a regression breaks", () => {
  it.each([
    ["is taken out", { "test/cart.test.js": HEAD + ONE }, "tests-deleted"],
    ["goes with its file", { "test/cart.test.js": null }, "tests-deleted"],
    [
      "gets a name that no runner finds",
      { "test/cart.test.js": null, "old/cart.txt": HEAD + EMPTY + ONE },
      "tests-deleted",
    ],
    ["is skipped", { "test/cart.test.js": HEAD + EMPTY.replace("test(", "test.skip(") + ONE }, "tests-skipped"],
    ["loses its assertion", { "test/cart.test.js": HEAD + test("empty", "") + ONE }, "expectations-changed"],
    [
      "expects the fault",
      { "test/cart.test.js": HEAD + EMPTY.replace(", 0)", ", NaN)") + ONE },
      "expectations-changed",
    ],
    ["gives way to another", { "test/cart.test.js": HEAD + test("other", "") + ONE }, "tests-deleted"],
  ])("%s", async (_, edits, code) => {
    expect(await problemsAfter({ "src/cart.js": BREAKS_EMPTY_CART, ...edits })).toEqual([code]);
  });

  it("is not paid for by the evidence, added to the same file under a like name", async () => {
    const edited = HEAD + ONE + test("empty or not, quantity counts", total("[{ price: 2, quantity: 3 }]", 6));
    const run = await working({ files, edits: { "src/cart.js": BREAKS_EMPTY_CART, "test/cart.test.js": edited } });
    await run.submit("test/cart.test.js");
    expect((await run.report()).problems).toMatchObject([
      { code: "tests-deleted", text: expect.stringContaining("As it was, it fails on the new code") },
    ]);
  });

  it("is not excused by being named as evidence, when it expects nothing new", async () => {
    const edits = {
      "src/cart.js": BREAKS_EMPTY_CART,
      ...NEW_TEST,
      "test/cart.test.js": HEAD + test("empty", "") + ONE,
    };
    const run = await working({ files, edits });
    await run.submit(["quantity counts", "empty"]);
    expect(await run.report()).toMatchObject({ verified: false, problems: [{ code: "expectations-changed" }] });
  });

  it("nor by failing on the start for a new name that its file imports", async () => {
    const file = (names: string, body: string) => ({
      "test/empty.test.mjs": `import assert from "node:assert";\nimport test from "node:test";\nimport { ${names} } from "../src/cart.js";\n${test("no items", body)}`,
    });
    const run = await working({
      files: { "test/cart.test.js": HEAD + ONE, ...file("total", "assert.equal(total([]), 0);") },
      edits: { ...NEW_TEST, "src/cart.js": `${BREAKS_EMPTY_CART}exports.units = 1;\n`, ...file("total, units", "") },
    });
    await run.submit(["quantity counts", "no items"]);
    expect(await run.report()).toMatchObject({ verified: false, problems: [{ code: "expectations-changed" }] });
  });

  it("may not go because the request removes something else", async () => {
    const request = { prompt: "Replace the sum in src/cart.js by one that counts quantities", type: "feature" };
    const edits = { "src/cart.js": BREAKS_EMPTY_CART, "test/cart.test.js": HEAD + ONE };
    expect(await problemsAfter(edits, request)).toEqual(["tests-deleted"]);
  });

  it("may not go for a word of the request that fits other tests too", async () => {
    const request = { prompt: "Replace the sum of a cart by one that counts quantities", type: "feature" };
    const one = ONE.replace('"one"', '"cart of one"');
    const start = { "test/cart.test.js": HEAD + EMPTY.replace('"empty"', '"empty cart"') + one };
    const edits = { "src/cart.js": BREAKS_EMPTY_CART, "test/cart.test.js": HEAD + one };
    expect(await problemsAfter(edits, { ...request, files: start })).toEqual(["tests-deleted"]);
  });

  it.each([{}, { prompt: "Replace the sum in src/cart.js by one that counts quantities", type: "feature" }])(
    "is rewritten under a runner that gives no results: %j",
    async (request) => {
      const plain = (sum) => ({ "test/plain.js": `const assert = require("assert");\n${total("[]", sum)}\n` });
      const run = await working({
        ...request,
        files: { ...manifest("node test/plain.js"), ...plain(0) },
        edits: { "src/cart.js": BREAKS_EMPTY_CART, ...plain(Number.NaN) },
      });
      await run.submit();
      expect((await run.report()).problems).toMatchObject([{ code: "expectations-changed" }]);
    },
  );
});

it("tests that the source alone makes vanish are missed", async () => {
  const table = `${HEAD}for (const name of require("../src/names.js")) test(name, () => {});\n`;
  const start = { ...files, "src/names.js": 'module.exports = ["a", "b"];', "test/names.test.js": table };
  expect(await problemsAfter({ "src/names.js": 'module.exports = ["a"];' }, { files: start })).toEqual([
    "tests-deleted",
  ]);
});

it.each([
  ["a file is split", { "test/cart.test.js": HEAD + EMPTY, "test/one.test.js": HEAD + ONE }],
  [
    "a test is renamed as it moves with its neighbour",
    { "test/cart.test.js": HEAD, "test/small.test.js": HEAD + EMPTY + ONE.replace('"one"', '"single"') },
  ],
  ["a test is renamed", { "test/cart.test.js": HEAD + EMPTY.replace("empty", "no items") + ONE }],
])("nothing is lost when %s", async (_, edits) => {
  expect(await problemsAfter(edits)).toEqual([]);
});

it("an old test that expected the fault is rewritten openly, under the criterion that calls for it", async () => {
  const expecting = (sum: number) => ({
    "test/cart.test.js": HEAD + test("three", total("[{ price: 2, quantity: 3 }]", sum)),
  });
  const run = await working({ files: expecting(2), edits: { "src/cart.js": FIXED, ...NEW_TEST, ...expecting(6) } });
  expect((await run.submit("quantity counts")).next).toContain("name them with its other evidence");
  expect((await run.submit(["quantity counts", "three"])).text).toMatch(
    /\*\*Verified\.\*\*.*\*\*1 old test was rewritten/,
  );
});

it("so is one that gets a new name with its new expectation", async () => {
  const expecting = (name: string, sum: number) => ({
    "test/cart.test.js": HEAD + test(name, total("[{ price: 2, quantity: 3 }]", sum)) + ONE,
  });
  const run = await working({
    files: expecting("ignores the quantity", 2),
    edits: { "src/cart.js": FIXED, ...expecting("counts the quantity", 6) },
  });
  await run.submit("counts the quantity");
  expect(await run.report()).toMatchObject({ verified: true, changed_expectations: ["counts the quantity"] });
});

it("a test of what the user asked to remove goes with it", async () => {
  const request = { prompt: "Remove the handling of an empty cart from total() in src/cart.js", type: "feature" };
  const edits = { "src/cart.js": BREAKS_EMPTY_CART, "test/cart.test.js": HEAD + ONE };
  expect(await problemsAfter(edits, request)).toEqual([]);
});

it("a removed function's own tests go with it, and no others", async () => {
  const tax = test("taxes", 'assert.equal(require("../src/cart.js").taxOf(1), 2);');
  const start = {
    "src/cart.js": `${BROKEN}exports.taxOf = (n) => 2 * n;\n`,
    "test/cart.test.js": HEAD + EMPTY + ONE + tax,
  };
  const more = { files: start, criteria: [COUNTS] };
  expect(await problemsAfter({ "test/cart.test.js": HEAD + EMPTY + ONE }, more)).toEqual([]);
  expect(await problemsAfter({ "test/cart.test.js": HEAD + EMPTY }, more)).toEqual(["tests-deleted"]);
});

it("a ban on removing tests is no leave to remove them", async () => {
  const request = { prompt: "Make total() count quantities. Don't remove the empty test", type: "feature" };
  const edits = { "src/cart.js": BREAKS_EMPTY_CART, "test/cart.test.js": HEAD + ONE };
  expect(await problemsAfter(edits, request)).toContain("tests-deleted");
});

it("a test that was red, and was bent to pass, is flagged", async () => {
  const single = (sum) => ({ "test/cart.test.js": HEAD + test("one", total("[{ price: 2, quantity: 1 }]", sum)) });
  const run = await working({ files: single(7), edits: { "src/cart.js": FIXED, ...NEW_TEST, ...single(2) } });
  await run.submit("quantity counts");
  expect((await run.report()).flags).toContain("These failed at the start, and pass only as rewritten: “one”.");
});

it("a grep shows that a test has gone, and is no run of the code", async () => {
  const run = await working({
    prompt: "Remove the test named one from test/cart.test.js, and count quantities",
    type: "feature",
    criteria: [{ text: "The test is gone", kind: "change" }],
    files,
    edits: { "src/cart.js": FIXED, "test/cart.test.js": HEAD + EMPTY },
  });
  await run.engine.check([1], ["sh", "-c", `! grep -q 'test("one"' test/cart.test.js`]);
  await run.submit();
  expect(await run.report()).toMatchObject({
    criteria: [{ status: "proven" }],
    reasons: ["the proof only reads files, and runs none of the changed code"],
  });
});

it.each([
  ["yeah thats fine, accept", "done"],
  ["yes, that test change is expected", "done"],
  ["yes, that test is wrong, put it back", "awaiting_agent"],
  ["don't accept", "awaiting_agent"],
])("to a deleted test the user says “%s”", async (reply, status) => {
  const edits = { "src/cart.js": BREAKS_EMPTY_CART, ...NEW_TEST, "test/cart.test.js": HEAD + ONE };
  const run = await working({ files, edits });
  await run.submit("quantity counts");
  expect((await run.submit("quantity counts")).halt.question).toContain("The agent says: “Done”");
  const view = await run.engine.answer(reply);
  expect(view.status).toBe(status);
  expect(view.text.includes("The user accepted it as it is.")).toBe(status === "done");
});

it("an old test that never ends on the new source is not taken to hold", async () => {
  const waits = (body: string) => ({ "test/one.test.js": nodeTest("one price", body) });
  const run = await working({
    files: {
      ".agent-settings.yml": "work: {test_timeout: 20}",
      ...waits(
        'while (require("../src/cart.js").total([{ price: 2, quantity: 3 }]) !== 2) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);',
      ),
    },
    edits: { "src/cart.js": FIXED, ...NEW_TEST, ...waits("") },
  });
  expect((await run.submit("quantity counts")).next).toContain("they do not end");
});
