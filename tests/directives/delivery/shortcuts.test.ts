import { describe, expect, it } from "vitest";
import {
  BREAKS_EMPTY_CART,
  BROKEN,
  BUG,
  FIXED,
  manifest,
  NEW_CHECK,
  NEW_TEST,
  nodeTest,
  working as reading,
  shop,
  WRONG,
} from "./support.js";

const fix = { "src/cart.js": FIXED, ...NEW_TEST };
const TYPO = 'Fix the typo "recieve" in README.md';

async function working(prompt: string, edits, files = {}) {
  const isTypo = prompt === TYPO;
  const criteria = isTypo
    ? [{ text: "It reads receive" }]
    : [{ text: "The quantity counts", kind: "change" }, { text: "Three at 2 cost 6" }];
  const run = await reading({ prompt, type: isTypo ? "quick-task" : "bug-fix", criteria, edits, files });
  return { ...run, all: criteria.map((_, index) => index + 1) };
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
    expect((await engine.report()).reasons).toEqual(["the check of criterion 2 cannot fail"]);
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

  it("does not verify a fix by searching its code", async () => {
    const { engine, submit } = await working(BUG, { "src/cart.js": `${BROKEN}// total is mended\n` });
    await engine.check([1, 2], ["grep", "mended", "src/cart.js"]);
    await submit();
    expect((await engine.report()).reasons).toEqual([expect.stringContaining("only reads files")]);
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
  const { engine } = await reading({
    prompt: "Investigate why total() in src/cart.js ignores quantities",
    type: "research",
    edits: fix,
  });
  expect((await engine.report()).flags).toEqual(["The request was for findings, yet code changed: src/cart.js."]);
});

it("a source file that is named like a test can be proven", async () => {
  const prompt = BUG.replace("cart.js", "test-price.js");
  const { engine } = await working(prompt, { "src/test-price.js": FIXED }, { "src/test-price.js": BROKEN });
  const code = 'process.exit(require("./src/test-price.js").total([{ price: 2, quantity: 3 }]) - 6)';
  expect((await engine.check([1], ["node", "-e", code])).status).toBe("proven");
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
    expect(await flags(config(1, '"test/cart*"'))).toEqual([expect.stringContaining("vite.config.ts")]);
    expect(await flags(config(2, ""))).toEqual([]);
  });
});
