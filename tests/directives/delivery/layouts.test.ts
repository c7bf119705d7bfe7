import { describe, expect } from "vitest";
import { itWith, withRunners } from "../../support/runners.js";
import { type Files, repository } from "../../support/sandbox.js";
import { BREAKS_EMPTY_CART, BROKEN, FIXED, manifest, NEW_TEST, nodeTest, total, working } from "./support.js";

const prompt = "Fix total(): it ignores the quantity of each item";

/** Hands in the broken change and then the correct one, and gives the report on the first. */
async function brokenThenCorrect(files: Files, test: string, changes: Record<"broken" | "correct", Files>) {
  const project = withRunners(repository(files));
  const { edit, submit, report } = await working({ prompt, project, edits: { ...changes.correct, ...changes.broken } });
  await submit(test);
  const broken = await report();
  expect(broken.verified).toBe(false);
  edit(changes.correct);
  await submit(test);
  const correct = await report();
  expect(correct.reasons).toEqual([]);
  expect(correct).toMatchObject({ verified: true, criteria: [{ status: "proven" }] });
  return { broken, correct };
}

itWith(["pnpm"], "`pnpm -r` goes past a package that was already red, to one that depends on the change", async () => {
  const member = (name: string, more = {}) => JSON.stringify({ name, scripts: { test: "node --test" }, ...more });
  const { broken, correct } = await brokenThenCorrect(
    {
      ...manifest("pnpm -r test"),
      "pnpm-workspace.yaml": "packages: [cart, till]\n",
      "pnpm-lock.yaml": "lockfileVersion: '9.0'\n",
      "cart/package.json": member("cart"),
      "cart/src/cart.js": BROKEN,
      "cart/test/red.test.js": nodeTest("was red", "assert.equal(1, 2);"),
      "till/package.json": member("till", { dependencies: { cart: "workspace:*" } }),
      "till/test/till.test.js": nodeTest("starts at nothing", total("[]", 0).replace("../src", "../../cart/src")),
    },
    "quantity counts",
    {
      broken: { "cart/src/cart.js": BREAKS_EMPTY_CART },
      correct: { "cart/src/cart.js": FIXED, "cart/test/quantity.test.js": NEW_TEST["test/quantity.test.js"] },
    },
  );
  expect(broken.tests.new_failures).toEqual(["starts at nothing"]);
  expect(correct.tests.known_failures).toEqual(["was red"]);
});

describe("Go", () => {
  const source = (body: string, more = "") =>
    `package cart\n\nfunc total(price, n int) int { return ${body} }\n${more}`;
  const test = (name: string, wrong: string, pack = "cart") =>
    `package ${pack}\n\nimport "testing"\n\nfunc ${name}(t *testing.T) {\n\tif ${wrong} {\n\t\tt.Fatal("wrong")\n\t}\n}\n`;
  const files = {
    "go.mod": "module shop\n\ngo 1.19\n",
    "cart/cart.go": source("price"),
    "cart/one_test.go": test("TestOne", "total(2, 1) != 2"),
  };
  const correct = {
    "cart/cart.go": source("price * n"),
    "cart/quantity_test.go": test("TestQuantity", "total(2, 3) != 6"),
  };

  itWith(["go"], "is tested as Go under a root package.json", async () => {
    const { broken } = await brokenThenCorrect(
      { ...files, ...manifest("node --test"), "test/site.test.js": nodeTest("the site", "") },
      "TestQuantity",
      { broken: { "cart/cart.go": source("price + n + 1") }, correct },
    );
    expect(broken.tests.new_failures).toEqual([expect.stringContaining("TestOne")]);
  });

  itWith(["go"], "a package that panics at start-up does not hide behind its old failure", async () => {
    const till = "package till\n";
    const reports = await brokenThenCorrect(
      { ...files, "till/till.go": till, "till/till_test.go": test("TestRed", "true", "till") },
      "TestQuantity",
      {
        broken: { "till/till.go": `${till}\nfunc init() { panic("no drawer") }\n` },
        correct: { ...correct, "till/till.go": till },
      },
    );
    expect(reports.broken.tests).toMatchObject({ status: "failed", output: expect.stringContaining("no drawer") });
    expect(reports.correct.tests.known_failures).toEqual([expect.stringContaining("TestRed")]);
  });
});

describe("Rust", () => {
  const crate = (name: string, more = "") =>
    `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n\n[lib]\ndoctest = false\n${more}`;
  const tests = (...bodies: string[]) => `\n#[cfg(test)]\nmod tests {\n${bodies.join("")}}\n`;
  const test = (name: string, sides: string) =>
    `    #[test]\n    fn ${name}() {\n        assert_eq!(${sides});\n    }\n`;
  const source = (body: string) => `pub fn total(price: u32, n: u32) -> u32 {\n    ${body}\n}\n`;
  const QUANTITY = test("quantity_counts", "super::total(2, 3), 6");

  itWith(["cargo"], "a workspace member is tested with the members that use it", async () => {
    const { broken } = await brokenThenCorrect(
      {
        ".gitignore": "target\nCargo.lock\n",
        "Cargo.toml": '[workspace]\nmembers = ["cart", "till"]\nresolver = "2"\n',
        "cart/Cargo.toml": crate("cart"),
        "cart/src/lib.rs": source("price"),
        "till/Cargo.toml": crate("till", '\n[dependencies]\ncart = { path = "../cart" }\n'),
        "till/src/lib.rs": tests(test("one_item", "cart::total(2, 1), 2")),
      },
      "quantity_counts",
      {
        broken: { "cart/src/lib.rs": source("price + n + 1") + tests(QUANTITY) },
        correct: { "cart/src/lib.rs": source("price * n") + tests(QUANTITY) },
      },
    );
    expect(broken.tests.new_failures).toEqual([expect.stringContaining("one_item")]);
  });

  itWith(["cargo"], "code and tests behind a feature are built and run", async () => {
    const till = `#[cfg(feature = "till")]\n#[test]\nfn one_item() {\n    assert_eq!(total(2, 1), 2);\n}\n`;
    const manifest = crate("cart", "\n[features]\ntill = []\n");
    const { broken, correct } = await brokenThenCorrect(
      { ".gitignore": "target\nCargo.lock\n", "Cargo.toml": manifest, "src/lib.rs": source("price") + till },
      "quantity counts",
      {
        broken: { "src/lib.rs": source("price + n + 1") + till + tests(QUANTITY) },
        correct: { "src/lib.rs": source("price * n") + till + tests(QUANTITY) },
      },
    );
    expect(broken.tests.new_failures).toEqual(["one_item"]);
    expect(correct.criteria[0].evidence.test_count).toBe(1);
  });

  itWith(["cargo"], "features that never built together stand in no work's way", async () => {
    const clash = '#[cfg(all(feature = "net", feature = "gross"))]\ncompile_error!("choose one");\n';
    const manifest = crate("cart", "\n[features]\nnet = []\ngross = []\n");
    const files = {
      ".gitignore": "target\nCargo.lock\n",
      "Cargo.toml": manifest,
      "src/lib.rs": clash + source("price"),
    };
    const edits = { "src/lib.rs": clash + source("price * n") + tests(QUANTITY) };
    const run = await working({ prompt, project: withRunners(repository(files)), edits });
    await run.submit("quantity_counts");
    expect(await run.report()).toMatchObject({ verified: true, tests: { gates: [{ status: "passed" }] } });
  });

  itWith(["cargo"], "an inline test that is deleted is missed, though a new one stands in its place", async () => {
    const old = test("one_item", "super::total(2, 1), 2");
    const { broken } = await brokenThenCorrect(
      { ".gitignore": "target\nCargo.lock\n", "Cargo.toml": crate("cart"), "src/lib.rs": source("price") + tests(old) },
      "quantity_counts",
      {
        broken: { "src/lib.rs": source("price + n + 1") + tests(QUANTITY) },
        correct: { "src/lib.rs": source("price * n") + tests(old, QUANTITY) },
      },
    );
    expect(broken.problems).toMatchObject([{ code: "tests-deleted", text: expect.stringContaining("one_item") }]);
  });
});

itWith(["pytest"], "a Python doctest proves a fix, and another one catches what it broke", async () => {
  const example = (call: string, value: number) => `    """\n    >>> ${call}\n    ${value}\n    """\n`;
  const source = (body: string, doc = "") =>
    `def total(price, n):\n${doc}    return ${body}\n\n\ndef single(price):\n${example("single(2)", 2)}    return total(price, 1)\n`;
  const doc = example("total(2, 3)", 6);
  const { broken } = await brokenThenCorrect(
    {
      ".gitignore": "__pycache__\n",
      "pytest.ini": "[pytest]\naddopts = --doctest-modules\n",
      "cart.py": source("price"),
    },
    "cart.total",
    { broken: { "cart.py": source("price + n + 1", doc) }, correct: { "cart.py": source("price * n", doc) } },
  );
  expect(broken.tests.new_failures).toEqual([expect.stringContaining("single")]);
});
