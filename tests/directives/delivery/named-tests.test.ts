import { describe, expect, it } from "vitest";
import {
  BREAKS_EMPTY_CART,
  BROKEN,
  BUG,
  COUNTS,
  FIXED,
  manifest,
  NEW_CHECK,
  NEW_TEST,
  nodeTest,
  total,
  WRONG,
  working,
} from "./support.js";

const fix = { "src/cart.js": FIXED, ...NEW_TEST };

it("a function that the request names, and the criteria and the work pass over, is flagged", async () => {
  const prompt = "total() should count the quantity, and isGift should be false for vouchers";
  const run = await working({ prompt, edits: fix });
  expect((await run.submit("quantity counts")).text).toContain("also names “isGift”, which is in no criterion");
});

it("a name that only says where, in words that a criterion covers, is not flagged", async () => {
  const run = await working({ prompt: "Make total() count the quantity for isGift items too", edits: fix });
  await run.submit("quantity counts");
  expect((await run.report()).flags).toEqual([]);
});

it("taking out a new function is not listed as missed by the tests that need it", async () => {
  const run = await working({
    prompt: "Add units() to src/cart.js, which sums the quantities",
    type: "feature",
    criteria: [{ text: "units() sums the quantities", kind: "change" }, COUNTS],
    edits: {
      ...NEW_TEST,
      "src/cart.js": `${FIXED}exports.kept = 1;\nexports.units = ([item]) => item.quantity;\n`,
      "test/units.test.js": nodeTest("units", 'assert.equal(require("../src/cart.js").units([{ quantity: 3 }]), 3);'),
    },
    files: { "src/cart.js": `${BROKEN}exports.kept = 1;\n` },
    probe: 1000,
  });
  await run.submit("units", "quantity counts");
  expect(await run.report()).toMatchObject({ verified: true, survivors: [] });
});

it("tests of one name are told apart by their files", async () => {
  const [test] = Object.values(NEW_TEST);
  const run = await working({
    criteria: [
      { text: "3 at 2 cost 6", kind: "change" },
      { text: "The lite cart counts it too", kind: "change" },
    ],
    edits: { ...fix, "test/lite.test.js": test },
  });
  await run.submit("quantity counts", "quantity counts");
  const { criteria, text } = await run.report();
  expect(criteria[1].evidence.tests).toEqual([{ name: "quantity counts", file: "test/lite.test.js" }]);
  expect(text).toContain("`quantity counts` in `test/quantity.test.js`");
});

describe("a part's second test, on the source on which its first was refused,", () => {
  const retried = async (source: string, items: string) => {
    const run = await working({
      prompt: "total() in src/cart.js should count the quantity and leave out gifts",
      criteria: [
        { ...COUNTS, anchor: "count the quantity" },
        { text: "Gifts cost nothing", anchor: "leave out gifts", kind: "change" },
      ],
      edits: { ...NEW_TEST, "src/cart.js": source },
    });
    await run.submit("quantity counts", "quantity counts");
    run.edit({ "test/gifts.test.js": nodeTest("gifts", total(items, 0)) });
    await run.submit(null, "gifts");
    return run.report();
  };

  it("proves nothing by failing for the other part's sake", async () => {
    const report = await retried(FIXED, "[{ price: 2, quantity: 0, gift: true }]");
    expect(report).toMatchObject({ verified: false, criteria: [{}, { shortcoming: "shared" }] });
  });

  it("proves a part that has code of its own", async () => {
    const source = `exports.total = (items) => {
      const paid = items.filter(({ gift }) => gift !== true || false);
      return paid.reduce((sum, item) => sum + item.price * item.quantity, 0);
    };\n`;
    expect(await retried(source, "[{ price: 2, quantity: 1, gift: true }]")).toMatchObject({ verified: true });
  });
});

it("a criterion whose own test was refused cannot move to its neighbour's, though both name one function", async () => {
  const run = await working({
    prompt: "Make total() in src/cart.js count the quantity. Gifts should be free",
    criteria: [
      { ...COUNTS, anchor: "count the quantity" },
      { text: "total() leaves out gifts", anchor: "Gifts should be free", kind: "change" },
    ],
    edits: { ...fix, "test/idle.test.js": nodeTest("idle", "") },
  });
  await run.submit("idle", "idle");
  expect((await run.submit("quantity counts", "quantity counts")).next).toMatch(/Criterion 2.*criterion 1 too/);
});

describe("a grep beside a real fix", () => {
  const criteria = [COUNTS, { text: "Gifts are free", kind: "change" }];
  const edits = { ...NEW_TEST, "src/cart.js": `${FIXED}// gifts\n`, "test/gift.test.js": nodeTest("gifts", "") };

  it("shows nothing by finding words in a test", async () => {
    const run = await working({ criteria, edits });
    const found = await run.engine.check([2], ["grep", "-q", "gifts", "test/gift.test.js"]);
    expect(found).toMatchObject({ status: "passing", shortcoming: "never-failed" });
  });

  it("of the code does not stand in for a test that showed nothing, but one of a document does", async () => {
    const run = await working({ criteria, edits: { ...edits, "README.md": "gifts\n" } });
    await run.submit("quantity counts", "gifts");
    expect((await run.engine.check([2], ["grep", "-q", "gifts", "src/cart.js"])).text).toContain("only reads the code");
    await run.engine.check([2], ["grep", "-q", "gifts", "README.md"]);
    expect((await run.submit()).text).toContain("**Verified.**");
  });
});

it("a test that replaces a refused one must hold the figures of its criterion", async () => {
  const test = (body: string) => ({ "test/quantity.test.js": nodeTest("quantity counts", body) });
  const run = await working({
    criteria: [{ text: "3 items at 2 cost 6", kind: "change" }],
    edits: { "src/cart.js": FIXED, ...test("") },
  });
  await run.submit("quantity counts");
  run.edit(test('assert(require("../src/cart.js").total([{ price: 2, quantity: 3 }]) > 2);'));
  expect((await run.submit()).next).toContain("`6` occurs neither");
  run.edit(NEW_TEST);
  expect((await run.submit()).text).toContain("**Verified.**");
});

describe("one check for two criteria", () => {
  const both = async (prompt: string, anchors: string[]) => {
    const criteria = [COUNTS.text, "Gifts cost nothing"].map((text, at) => ({
      text,
      anchor: anchors[at],
      kind: "change",
    }));
    const run = await working({ prompt, criteria, edits: fix });
    await run.engine.check([1, 2], NEW_CHECK);
    await run.submit();
    return run;
  };

  it.each([
    "total() in src/cart.js should count the quantity and leave out gifts",
    "Make total() in src/cart.js count the quantity. Also, leave out gifts",
  ])("does not prove both parts of “%s”", async (prompt) => {
    const run = await both(prompt, ["count the quantity", "leave out gifts"]);
    expect(await run.report()).toMatchObject({ verified: false, criteria: [{}, { shortcoming: "shared" }] });
    run.project.write({ ".workgate/receipt.md": (await run.report()).text });
    const again = run.project.run(["verify", "--json", "--run-checks", "--receipt", ".workgate/receipt.md"]);
    expect(again.json).toMatchObject({ verified: false, criteria: [{}, { status: "unverified" }] });
  });

  it.each([
    [BUG, ["ignores the quantity", "each item"]],
    ["Fix total() in src/cart.js so it counts the quantity", ["Fix total()", "counts the quantity"]],
    ["total() in src/cart.js crashes and prints a stack trace", ["crashes", "prints a stack trace"]],
  ])("proves the one outcome of “%s”", async (prompt, anchors) => {
    expect(await (await both(prompt, anchors)).report()).toMatchObject({ verified: true, shared_evidence: [[1, 2]] });
  });
});

describe("a test that the last submission names", () => {
  it("is not taken for a neighbour that differs only in its marks", async () => {
    const named = (name: string) => `{${nodeTest(name, total("[{ price: 2, quantity: 3 }]", 6))}}`;
    const edits = { "src/cart.js": FIXED, "test/marks.test.js": named("of('./') is 6") + named("of('..') is 6") };
    const run = await working({ edits });
    await run.submit("of('..') is 6");
    expect((await run.report()).criteria[0].evidence.tests).toMatchObject([{ name: "of('..') is 6" }]);
  });

  it("once it showed that what was to stay has changed, gives way to a new test and to no old one", async () => {
    const three = (sum: number) => ({
      "test/three.test.js": nodeTest("three", total("[{ price: 2, quantity: 3 }]", sum)),
    });
    const run = await working({
      criteria: [COUNTS, { text: "Other carts cost what they did", kind: "keep" }],
      files: three(2),
      edits: { "src/cart.js": FIXED, ...three(6) },
    });
    expect((await run.submit("three", "three")).next).toContain("Criterion 2, failed");
    expect((await run.submit(null, "an empty cart")).next).toContain("no new test shows that it holds");
    run.edit(NEW_TEST);
    expect((await run.submit(null, "quantity counts")).next).toContain("no new test shows that it holds");
    run.edit({ "test/one.test.js": nodeTest("a single item", total("[{ price: 2, quantity: 1 }]", 2)) });
    expect((await run.submit(null, "a single item")).text).toContain("**Verified.**");
  });

  it("proves a fix with no check, and the report shows where it failed before", async () => {
    const run = await working({ edits: fix, probe: 1000 });
    expect((await run.submit("quantity counts")).text).toContain("**Verified.**");
    const { criteria, text, probe, survivors } = await run.report();
    expect(criteria[0]).toMatchObject({
      status: "proven",
      kind: "change",
      evidence: { tests: [{ name: "quantity counts" }], failed_before: { at: "test/quantity.test.js:2" } },
    });
    expect(text).toMatch(/`quantity counts`\. Failed before at `test\/quantity\.test\.js:2`: `.*2 == 6/);
    expect([probe.caught > 0, survivors]).toEqual([true, []]);
  });

  it("can be a file or a part of a name; an unknown one goes back with the nearest", async () => {
    const criteria = [COUNTS, { text: "3 at 2 cost 6", kind: "change" }];
    const run = await working({ criteria, edits: fix });
    expect((await run.submit("test/quantity.test.js", "quality counts")).next).toContain(
      "nearest is “quantity counts”",
    );
    expect((await run.submit(null, "Quantity")).text).toContain(
      "**Verified.** Criteria: 2 proven. One test stands for criteria 1 and 2.",
    );
  });

  it("is asked of the agent, and not of the user, for a criterion that was passed over", async () => {
    const run = await working({ criteria: [COUNTS, { text: "An empty cart costs 0", kind: "keep" }], edits: fix });
    expect(await run.submit("quantity counts")).toMatchObject({
      halt: null,
      next: expect.stringContaining("Criterion 2"),
    });
  });

  it("shows no change when it passes on the start too", async () => {
    const run = await working({ edits: { "src/cart.js": WRONG } });
    expect((await run.submit("an empty cart")).next).toContain("passes on the starting source too");
    expect((await run.submit()).status).toBe("done");
    expect(await run.report()).toMatchObject({
      reasons: ["the evidence for criterion 1 was never seen to fail"],
      text: expect.stringContaining("| passing, but not proven |"),
    });
  });

  it("cannot stand in for another criterion's test that showed nothing, until the source has changed", async () => {
    const criteria = [COUNTS, { text: "Gifts are free", kind: "change" }];
    const run = await working({ criteria, edits: { ...fix, "test/gift.test.js": nodeTest("gifts", "") } });
    expect((await run.submit("quantity counts", "gifts")).next).toContain("passes on the starting source too");
    expect((await run.submit(null, ["gifts", "quantity counts"])).next).toContain("this is that of criterion 1");
    run.edit({
      "src/cart.js": FIXED.replace("items.reduce", "items.filter(({ gift }) => !gift).reduce"),
      "test/quantity.test.js": nodeTest("quantity counts", total("[{ price: 2, quantity: 3 }, { gift: true }]", 6)),
    });
    expect((await run.submit(null, "quantity counts")).text).toContain("**Verified.**");
  });

  it.each([
    ["names a function that the work left alone", { text: "giftWrap is free" }],
    ["comes from other words of the request", { text: "Wrapping is free", anchor: "each item" }],
  ])("does not prove a second criterion that %s", async (_, second) => {
    const criteria = [
      { ...COUNTS, anchor: "ignores the quantity" },
      { ...second, kind: "change" },
    ];
    const run = await working({ criteria, edits: fix });
    expect((await run.submit("quantity counts", "quantity counts")).next).toMatch(/Criterion 2.*criterion 1 too/);
    await run.submit();
    expect((await run.report()).reasons).toEqual([expect.stringMatching(/2 ha\w+ no tests? of \w+ own/)]);
  });

  it("does not prove two parts that have only an error's class in common", async () => {
    const criteria = [
      { text: "No quantity is a RangeError", anchor: "ignores the quantity", kind: "change" },
      { text: "No price is a RangeError", anchor: "each item", kind: "change" },
    ];
    const run = await working({ criteria, edits: fix });
    expect((await run.submit("quantity counts", "quantity counts")).next).toContain("criterion 1 too");
  });

  it("is explained by its file's failure to load, when that is old", async () => {
    const head = 'require("not-installed");\n';
    const run = await working({
      files: { "test/quantity.test.js": head },
      edits: { "src/cart.js": FIXED, "test/quantity.test.js": head + NEW_TEST["test/quantity.test.js"] },
    });
    expect((await run.submit("quantity counts")).next).toMatch(/does not load: .*not-installed/);
  });

  it("proves two functions' criteria when the work changes both", async () => {
    const criteria = [COUNTS, { text: "units() sums the quantities", anchor: "each item", kind: "change" }];
    const units = "exports.units = (items) => items.reduce((sum, item) => sum + item.quantity, 0);\n";
    const run = await working({ criteria, edits: { ...fix, "src/cart.js": FIXED + units } });
    expect((await run.submit("quantity counts", "quantity counts")).text).toContain("One test stands for criteria 1");
  });

  it("does not excuse the rewriting of a test of what was to stay", async () => {
    const source = (unit: string) =>
      `const priceOf = (item) => ${unit};\nconst first = ([item]) => priceOf(item);\nconst total = (items) => items.reduce((sum, item) => sum + priceOf(item), 0);\nmodule.exports = { first, total };\n`;
    const first = (price: number) =>
      nodeTest(
        "shows a price",
        `assert.equal(require("../src/cart.js").first([{ price: 2, quantity: 3 }]), ${price});`,
      );
    const run = await working({
      criteria: [COUNTS, { text: "Plain first stays as it is", kind: "keep" }],
      files: { "src/cart.js": source("item.price"), "test/first.test.js": first(2) },
      edits: { ...NEW_TEST, "src/cart.js": source("item.price * item.quantity"), "test/first.test.js": first(6) },
    });
    await run.submit(["quantity counts", "shows a price"], "an empty cart");
    expect(await run.report()).toMatchObject({ verified: false, problems: [{ code: "expectations-changed" }] });
  });

  it("shows nothing to be kept once the work broke it and it was weakened, and the report says how it failed", async () => {
    const run = await working({
      criteria: [COUNTS, { text: "Empty carts cost what they did", kind: "keep" }],
      edits: {
        ...NEW_TEST,
        "src/cart.js": BREAKS_EMPTY_CART,
        "test/cart.test.js": nodeTest("an empty cart costs nothing", ""),
      },
    });
    await run.submit(["quantity counts", "an empty cart"], "an empty cart");
    expect(await run.report()).toMatchObject({
      verified: false,
      criteria: [{ status: "proven" }, { status: "failed" }],
      problems: [{ code: "expectations-changed", text: expect.stringContaining("NaN == 0") }],
    });
  });

  it("is shown as its file when that holds many", async () => {
    const carts = [1, 2, 3, 4].map(
      (count) => `{${nodeTest(`${count} of one`, total(`[{ price: 1, quantity: ${count} }]`, count))}}`,
    );
    const criteria = [COUNTS, { text: "Small carts are summed", kind: "keep" }];
    const run = await working({ criteria, edits: { ...fix, "test/small.test.js": carts.join("\n") } });
    await run.submit("quantity counts", "test/small.test.js");
    expect((await run.report()).text).toContain("4 tests in `test/small.test.js`: they pass with the change");
  });

  it("proves the fix of a crash on an unknown name, which the source and not the test trips over", async () => {
    const misspelt = FIXED.replace("items.reduce", "items.redcue");
    const run = await working({ files: { "src/cart.js": misspelt }, edits: { "src/cart.js": FIXED, ...NEW_TEST } });
    await run.submit("quantity counts");
    expect((await run.report()).criteria[0]).toMatchObject({
      status: "proven",
      evidence: { failed_before: { at: "src/cart.js:1" } },
    });
  });

  it("and so of a file that the source does not find", async () => {
    const reading = `exports.total = () => require("node:fs").readFileSync("prices.json");\n`;
    const run = await working({ files: { "src/cart.js": reading }, edits: fix });
    await run.submit("quantity counts");
    expect((await run.report()).criteria[0].evidence.failed_before.message).toContain("ENOENT");
  });

  it("does not stand for a flag that neither it nor the diff has", async () => {
    const criteria = [COUNTS, { text: "--help lists the quantity", kind: "change" }];
    const run = await working({ criteria, edits: fix });
    expect((await run.submit("quantity counts", "quantity counts")).next).toContain("`--help` occurs neither");
  });

  it("does not stand for a second figure that it never checks", async () => {
    const criteria = ["3 items at 2 cost 6", "Postage is 4.5"].map((text) => ({ text, kind: "change" }));
    const run = await working({ criteria, edits: fix });
    expect((await run.submit("quantity counts", "quantity counts")).next).toContain("`4.5` occurs neither");
  });

  it("shows what differed, and not a diff's legend", async () => {
    const body =
      'assert.deepStrictEqual({ a: 1, b: 2, sum: require("../src/cart.js").total([{ price: 2, quantity: 3 }]) }, { a: 1, b: 2, sum: 6 });';
    const run = await working({ edits: { ...fix, "test/quantity.test.js": nodeTest("quantity counts", body) } });
    await run.submit("quantity counts");
    expect((await run.report()).criteria[0].evidence.failed_before.message).toMatch(/equal: \+ sum: 2 · - sum: 6$/);
  });

  it("is shown with the others of its criterion, and never proves what was to stay", async () => {
    const run = await working({ criteria: [COUNTS, { text: "Carts still add up", kind: "keep" }], edits: fix });
    await run.submit("quantity counts", ["quantity counts", "an empty cart costs nothing"]);
    const { verified, criteria } = await run.report();
    expect([verified, criteria[1].status, criteria[1].evidence.test_count]).toEqual([true, "passing", 2]);
  });

  it("does not fail before merely because the example that it runs is new", async () => {
    const run = await working({
      edits: {
        "src/cart.js": WRONG,
        "examples/cart.js": 'console.log("ran");\n',
        "test/example.test.js": nodeTest(
          "the example runs",
          'assert.match(String(require("child_process").spawnSync("node", ["examples/cart.js"]).stdout), /ran/);',
        ),
      },
    });
    expect((await run.submit("the example runs")).next).toContain("never seen to fail");
  });

  it("need not call the type of a conventional commit", async () => {
    const criteria = [{ text: "fix(cart): total() counts the quantity", kind: "change" }];
    const run = await working({ criteria, edits: { "src/cart.js": FIXED, ...NEW_TEST } });
    expect((await run.submit("quantity counts")).text).toContain("**Verified.**");
  });

  it("does not stand for a function that it never calls, though its neighbour does", async () => {
    const refund = "exports.refund = (items) => 0;\n";
    const neighbour = nodeTest("no refund", 'assert.equal(require("../src/cart.js").refund([]), 0);').split("\n")[1];
    const run = await working({
      files: { "src/cart.js": BROKEN + refund },
      criteria: [COUNTS, { text: "refund() counts the quantity too", kind: "change" }],
      edits: { "src/cart.js": FIXED + refund, "test/quantity.test.js": NEW_TEST["test/quantity.test.js"] + neighbour },
    });
    expect((await run.submit("quantity counts", "quantity counts")).next).toContain("`refund()` occurs neither");
    expect((await run.report()).criteria.map(({ status }) => status)).toEqual(["proven", "unverified"]);
  });

  it.each([
    ["asserts what it does", 'assert.equal(require("../src/count.js").count([{ quantity: 2 }]), 2);', true],
    ["only loads it", 'require("../src/count.js");', false],
  ])("of new code that %s", async (_, body, verified) => {
    const count = "exports.count = (items) => items.reduce((sum, item) => sum + item.quantity, 0);\n";
    const run = await working({
      prompt: "Create src/count.js with count(items), the number of items in a cart",
      type: "feature",
      criteria: [{ text: "count() adds up the quantities", kind: "change" }],
      edits: { "src/count.js": count, "test/count.test.js": nodeTest("counts", body) },
    });
    if ((await run.submit("counts")).status !== "done") await run.submit();
    expect((await run.report()).verified).toBe(verified);
  });
});

it("the probe lists what the tests do not notice, and blocks nothing", async () => {
  const source = `${FIXED}exports.isLarge = (items) => items.length > 9;\n`;
  const edits = { ...fix, "src/cart.js": source, "bench/cart.js": "console.time(1 + 2);\n" };
  const run = await working({ edits, probe: 1000 });
  await run.submit("quantity counts");
  const { verified, survivors, text } = await run.report();
  expect([verified, [...new Set(survivors.map(({ path, line }) => `${path}:${line}`))]]).toEqual([
    true,
    ["src/cart.js:2"],
  ]);
  expect(text).toMatch(/The criteria's tests caught \d of \d faults.*They missed/);
});

describe("each kind of work ends verified when it is right", () => {
  const refactor = {
    prompt: "Refactor total() in src/cart.js to use a for loop",
    type: "improvement",
    criteria: [{ text: "total() gives what it gave", kind: "keep" }],
  };
  const loop =
    "exports.total = (items) => { let sum = 0; for (const { price } of items) sum += price; return sum; };\n";

  it("a refactor, by a test that passes on both", async () => {
    const run = await working({ ...refactor, edits: { "src/cart.js": loop } });
    expect((await run.submit("test/cart.test.js")).text).toContain("**Verified.** Criteria: 1 passing.");
  });

  it("but not one whose test shows that behaviour changed", async () => {
    const run = await working({ ...refactor, edits: fix });
    expect((await run.submit("quantity counts")).next).toContain("so behaviour has changed");
  });

  it.each([
    ["exports.cents = (n) => n;", true],
    ["exports.toCents = (n) => n;", false],
  ])("a bump to a package that has %s", async (code, verified) => {
    const round = (version: string, index: string) => ({
      ...manifest("node --test", { dependencies: { round: `^${version}` } }),
      "node_modules/round/package.json": JSON.stringify({ name: "round", version }),
      "node_modules/round/index.js": index,
    });
    const run = await working({
      prompt: "Bump round to 2.0.0",
      type: "quick-task",
      criteria: [
        { text: "round is at 2.0.0", kind: "diff", rule: { type: "version", name: "round", version: "2.0.0" } },
      ],
      files: {
        ...round("1.0.0", "exports.cents = (n) => n;"),
        "src/cart.js": 'exports.total = () => require("round").cents(0);',
      },
      edits: round("2.0.0", code),
    });
    await run.submit();
    expect(await run.report()).toMatchObject({ verified, tests: { status: verified ? "passed" : "failed" } });
  });

  it("a change of looks, which the headline leaves to the eye", async () => {
    const run = await working({
      prompt: "Make the pay button in src/cart.css green",
      type: "frontend",
      criteria: [{ text: "The button is green", kind: "look" }],
      files: { "src/cart.css": "" },
      edits: { "src/cart.css": ".pay { color: green }" },
    });
    expect((await run.submit()).text).toContain(
      "**Verified.** Only the gates were checked. Criterion 1 is left to the eye.",
    );
  });

  it("but not a fault in logic that the agent calls a matter of looks", async () => {
    const run = await working({ criteria: [{ ...COUNTS, kind: "look" }], edits: { "src/cart.js": WRONG } });
    expect((await run.submit()).text).toContain("**Not verified:** no test or check was seen to fail");
  });

  it("new tests of old code", async () => {
    const run = await working({
      prompt: "Add a test for total() in src/cart.js with one item",
      type: "feature",
      criteria: [{ text: "total() is tested with one item", kind: "change" }],
      edits: { "test/one.test.js": nodeTest("one item", total("[{ price: 2 }]", 2)) },
    });
    expect((await run.submit("one item")).text).toContain("**Verified.**");
  });

  it("a speed-up needs the timing, which a test that passes on both is not", async () => {
    const run = await working({
      prompt: "Make total() in src/cart.js at least twice as fast",
      type: "improvement",
      criteria: [{ text: "total() is faster", kind: "measure" }],
      edits: { "src/cart.js": loop },
    });
    expect(run.view.next).toContain("check 1 --faster");
    expect(await run.engine.check(1, ["node", "--test"])).toMatchObject({
      status: "passing",
      shortcoming: "never-failed",
    });
    const { evidence } = await run.engine.check(1, ["node", "src/cart.js"], { faster: true });
    expect(evidence.note).toMatch(/[\d.]+ s before, [\d.]+ s after \(medians of \d runs each, in turns\)/);
  });
});

describe("a check", () => {
  it("fails by its results when a pipe hides the exit code", async () => {
    const { engine } = await working({ edits: { ...fix, "src/cart.js": WRONG } });
    expect((await engine.check(1, ["sh", "-c", `${NEW_CHECK.join(" ")} | tail -1`])).status).toBe("failed");
  });

  it.each([
    ["a package that is not installed", ["node", "-e", 'require("playwright")']],
    ["a name filter that matches no test", ["node", "--test", "--test-name-pattern=zebra"]],
  ])("could not run with %s", async (_, command) => {
    expect((await (await working({ edits: fix })).engine.check(1, command)).status).toBe("could-not-run");
  });
});
