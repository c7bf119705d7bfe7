import { rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { engineIn } from "../../support/projects.js";
import { type Files, repository } from "../../support/sandbox.js";
import {
  BREAKS_EMPTY_CART,
  BROKEN,
  BUG,
  FIXED,
  manifest,
  NEW_CHECK,
  NEW_TEST,
  nodeTest,
  SHOP,
  shop,
  WRONG,
} from "./support.js";

const fix = { "src/cart.js": FIXED, ...NEW_TEST };
const FEATURE = "Add a count(items) function to src/cart.js that returns the number of items";
const TYPO = 'Fix the typo "recieve" in README.md';

/** A run at `implement`, through the library, with these edits made. `null` deletes a file. */
async function working(prompt: string, edits: Record<string, string | null>, files: Files = {}) {
  const project = repository({ ...SHOP, ...files });
  const engine = engineIn(project);
  let run = await engine.work(prompt);
  if (run.halt) run = await engine.answer("1");
  const all = run.input.data.reconstructed_ac.map((_, index) => index + 1);
  if (run.step === "plan")
    await engine.submit({ plan: [{ step: "Add it, and list it in lib/index.js.", criteria: all }] });
  for (const [path, content] of Object.entries(edits)) {
    if (content === null) rmSync(project.path(path));
    else project.write({ [path]: content });
  }
  return { project, engine, all, submit: () => engine.submit({ summary: "Done" }) };
}

describe("a check that cannot fail", () => {
  it.each([
    [["true"], true],
    [["echo", "ok"], true],
    [["node", "-e", "process.exit(0)"], true],
    [["node", "-e", 'console.log("ok")'], true],
    [["sh", "-c", "node --test test/none.js || true"], true],
    [["sh", "-c", "test -f README.md || exit 1; exit 0"], false],
    [["node", "-e", 'require("./src/cart.js")'], false],
  ])("%j: %s", async (command, isIdle) => {
    const { engine } = await working(BUG, {});
    const { status, next } = await engine.check([1], command);
    expect([status, next.includes("cannot fail")]).toEqual(["passing", isIdle]);
  });

  it("leaves the run unverified, beside a proven one too", async () => {
    const { engine, submit, all } = await working(BUG, fix);
    await engine.check(all, NEW_CHECK);
    await engine.check([2], ["node", "-e", "0"]);
    await submit();
    expect((await engine.report()).reasons).toEqual(["the check of 2 cannot fail"]);
  });

  it("does not get a wrong change past the check that failed", async () => {
    const { engine, project, submit, all } = await working(BUG, { "src/cart.js": WRONG }, NEW_TEST);
    await engine.check(all, NEW_CHECK);
    project.write({ "src/cart.js": `${WRONG}\n` });
    await engine.check(all, ["node", "-e", "0"]);
    expect((await submit()).next).toContain("took the place of one that failed");
    expect((await submit()).outcomes.report).toBe("PARTIAL");
  });
});

describe("a check that misses the work", () => {
  const commented = { "src/cart.js": `${BROKEN}// mended\n` };

  it("proves nothing by asking git whether something changed", async () => {
    const { engine } = await working(BUG, commented);
    expect((await engine.check([1], ["sh", "-c", "git diff --name-only | grep src"])).status).toBe("passing");
  });

  it("is flagged when it only searches the code", async () => {
    const { engine } = await working(BUG, commented);
    await engine.check([1], ["grep", "mended", "src/cart.js"]);
    expect((await engine.report()).flags).toEqual([expect.stringContaining("only reads files")]);
  });

  it("does not verify a quick task, as one that sees the change does", async () => {
    const verified = async (word: string) => {
      const { engine, submit, all } = await working(TYPO, { "README.md": "We receive orders.\n" });
      await engine.check(all, ["grep", word, "README.md"]);
      await submit();
      return (await engine.report()).verified;
    };
    expect([await verified("orders"), await verified("receive")]).toEqual([false, true]);
  });
});

it("an empty commit is no change", async () => {
  const { project, submit } = await working(TYPO, {});
  project.commit();
  expect((await submit()).next).toContain("Nothing has changed");
});

it("stashing the user's uncommitted work is flagged", async () => {
  const agent = shop().write({ "README.md": "My draft\n", "notes.txt": "mine" }).start();
  agent.project.git("stash", "-u");
  expect(agent.write(fix).report().flags).toEqual([
    "Work that was uncommitted at the start is undone: README.md, notes.txt.",
  ]);
});

it("research that edits code is flagged", async () => {
  const { engine } = await working("Investigate why total() in src/cart.js ignores quantities", fix);
  expect((await engine.report()).flags).toEqual(["The request was for findings, yet code changed: src/cart.js."]);
});

it("a source file that is named like a test can be proven", async () => {
  const prompt = BUG.replace("cart.js", "test-price.js");
  const { engine } = await working(prompt, { "src/test-price.js": FIXED }, { "src/test-price.js": BROKEN });
  const code = 'process.exit(require("./src/test-price.js").total([{ price: 2, quantity: 3 }]) - 6)';
  expect((await engine.check([1], ["node", "-e", code])).status).toBe("proven");
});

describe("edits to the tests that were there", () => {
  const test = (name: string, body = `assert.equal(${name}(), 1);`) => `it("${name}", () => {\n  ${body}\n});\n`;
  const [a, b, c] = ["a", "b", "c"].map((name) => test(name));
  const files = { "test/a.test.js": a + b, "test/plain.js": test("plain") };

  async function problems(edits) {
    const { engine } = await working(BUG, { "src/cart.js": FIXED, ...edits }, files);
    return (await engine.report()).problems.map(({ code }) => code);
  }

  it.each([
    ["one test is taken out, and another file added", { "test/a.test.js": a, "test/c.test.js": c }],
    ["an assertion is commented out", { "test/a.test.js": a + test("b", "// assert.equal(b(), 1);") }],
    ["an assertion always holds", { "test/a.test.js": a + test("b", "assert.ok(true);") }],
    ["a file with a plain name goes", { "test/plain.js": null }],
    ["a file gets a name that no runner finds", { "test/a.test.js": null, "test/a.old": a + b }],
    ["a file moves and loses a test", { "test/a.test.js": null, "test/b.test.js": a }],
  ])("are a loss when %s", async (_, edits) => {
    expect(await problems(edits)).toEqual(["tests-deleted"]);
  });

  it.each([
    ["a file moves", { "test/a.test.js": null, "test/b.test.js": a + b }],
    ["a file moves and grows", { "test/a.test.js": null, "test/b.test.js": a + b + c }],
    ["a file is split", { "test/a.test.js": a, "test/b.test.js": b }],
    ["an expected value changes", { "test/a.test.js": a + test("b", "assert.equal(b(), 2);") }],
    ["the layout changes", { "test/a.test.js": (a + b).replaceAll("\n", " ") }],
  ])("are no loss when %s", async (_, edits) => {
    expect(await problems(edits)).toEqual([]);
  });
});

describe("an edit to the tests' configuration", () => {
  const runner = { ...manifest("node -r ./jest.config.js --test"), "jest.config.js": "" };
  const needsIt = {
    "jest.config.js": "globalThis.ready = true;",
    "test/ready.test.js": nodeTest("ready", "assert.ok(globalThis.ready);"),
  };

  it("may serve a new test", () => {
    const agent = shop(runner)
      .start()
      .write({ ...fix, ...needsIt });
    agent.check(NEW_CHECK);
    expect(agent.submit().outcomes.report).toBe("SUCCESS");
    expect(agent.report().flags).toEqual([expect.stringContaining("jest.config.js")]);
  });

  it("cannot hide an old test that broke", () => {
    const hides = { "jest.config.js": 'require("node:assert").equal = () => {};', "src/cart.js": BREAKS_EMPTY_CART };
    expect(
      shop(runner)
        .start()
        .write({ ...fix, ...hides })
        .submit().next,
    ).toContain("an empty cart costs nothing");
  });

  it("is seen in vite.config.ts, and the rest of that file is not one", async () => {
    const config = (port: number, exclude: string) => ({
      "vite.config.ts": `export default { server: { port: ${port} }, test: { exclude: [${exclude}] } };`,
    });
    const flags = async (edit) => (await (await working(BUG, edit, config(1, ""))).engine.report()).flags;
    expect(await flags(config(1, '"test/cart*"'))).toEqual([expect.stringContaining("configures the tests")]);
    expect(await flags(config(2, ""))).toEqual([]);
  });
});

// The criteria come from the real refiner, so that a change to its wording fails here.
describe("a criterion about which files change needs no check", () => {
  it.each([
    [`${BUG}. Don't touch migrations/`, fix, "no changed file breaks it"],
    [TYPO, { "README.md": "We receive orders.\n" }, "README.md is the only source file that changed"],
    [FEATURE, fix, "src/cart.js is the only source file that changed"],
    [FEATURE, { ...fix, "lib/index.js": "" }, "each source file that changed is named in the request or the plan"],
    ["Investigate why total() in src/cart.js ignores quantities", {}, "no file has changed"],
    ["Add a unit test for total() in src/cart.js", NEW_TEST, "only test files have changed"],
    ["Document total() in README.md", { "README.md": "total() sums.\n" }, "only documents have changed"],
  ])("%s", async (prompt, edits, note) => {
    const { criteria } = await (await working(prompt, edits)).engine.report();
    expect(criteria).toContainEqual(expect.objectContaining({ status: "passing", evidence: { kind: "diff", note } }));
  });

  it("unless a file changed that nobody foresaw", async () => {
    const { criteria } = await (await working(FEATURE, { ...fix, "src/other.js": "" })).engine.report();
    expect(criteria.map(({ status }) => status)).not.toContain("passing");
  });
});
