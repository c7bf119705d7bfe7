import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { repository } from "../../support/sandbox.js";
import {
  BREAKS_EMPTY_CART,
  BROKEN,
  FIXED,
  manifest,
  NEW_CHECK,
  NEW_TEST,
  nodeTest,
  SHOP,
  shop,
  total,
  working,
} from "./support.js";

const fix = { "src/cart.js": FIXED, ...NEW_TEST };
const scripts = (all: object) => manifest("", { scripts: { test: "node --test", ...all } });
const RED_LINT = { "lint.js": 'console.log("src/old.js:1:1: error: unused variable"); process.exit(1);' };

async function reportAfter(files, edits = {}) {
  const run = await working({ files, edits: { ...fix, ...edits } });
  const { next } = await run.submit("quantity counts");
  return { ...(await run.report()), next };
}

describe("a gate beside the tests", () => {
  it("goes back to the agent when the work breaks it", async () => {
    const files = { ...scripts({ typecheck: "node --check src/admin.js" }), "src/admin.js": "" };
    const { reasons, next } = await reportAfter(files, { "src/admin.js": "exports.a = (;" });
    expect([reasons.at(-1), next]).toEqual(["the types gate fails", expect.stringContaining("npm run typecheck")]);
  });

  it("is reported when it was red at the start, and neither blocks nor hides the tests", async () => {
    const files = { ...RED_LINT, ...scripts({ lint: "node lint.js", test: "npm run lint && node --test" }) };
    expect(await reportAfter(files)).toMatchObject({
      verified: true,
      text: expect.stringContaining("`npm run lint` fails, as it did before the work"),
    });
    const broken = await reportAfter(files, { "src/cart.js": BREAKS_EMPTY_CART });
    expect(broken.tests.new_failures).toEqual(["an empty cart costs nothing"]);
  });
});

describe("a failing test", () => {
  it("is flaky when the whole gate then passes it", async () => {
    const once =
      'const f = process.env.HOME + "/n"; require("fs").appendFileSync(f, "x"); assert.ok(require("fs").statSync(f).size > 1);';
    expect(await reportAfter({ "test/port.test.js": nodeTest("slow port", once) })).toMatchObject({
      verified: true,
      tests: { flaky: ["slow port"] },
      flags: [expect.stringContaining("Flaky")],
    });
  });

  it("is not flaky when it only passes alone", async () => {
    const pair = nodeTest("first", total("[]", 0)) + nodeTest("second", "assert.ok(!globalThis.leak);").split("\n")[1];
    const leaks = FIXED.replace("(items) =>", "(items) => (globalThis.leak = true) &&");
    expect((await reportAfter({ "test/pair.test.js": pair }, { "src/cart.js": leaks })).tests.new_failures).toEqual([
      "second",
    ]);
  });

  it("is not old when the copy fails it in another way", async () => {
    const body = `assert.ok(!process.cwd().includes("scratch"), "no copy"); ${total("[]", 0)}`;
    const { tests } = await reportAfter(
      { "test/cart.test.js": nodeTest("here", body) },
      { "src/cart.js": BREAKS_EMPTY_CART },
    );
    expect(tests).toMatchObject({ status: "failed", known_failures: [] });
  });

  it("is never excused by an exit code alone", async () => {
    const run = await working({ files: manifest("node -e process.exitCode=1"), edits: fix });
    await run.engine.check(1, NEW_CHECK);
    expect((await run.submit()).text).toMatch(/Not verified.*names no test/);
  });
});

it.each([
  [FIXED, true],
  [BREAKS_EMPTY_CART, false],
])("tests that import a dist built during the run: %#", async (source, verified) => {
  const fromDist = (test: string) => test.replace("../src/", "../dist/");
  const build = 'require("fs").cpSync("src", "dist", { recursive: true });';
  const files = {
    ...scripts({ build: "node build.js" }),
    "build.js": build,
    ".gitignore": "dist\n",
    "dist/cart.js": BROKEN,
    "test/cart.test.js": fromDist(SHOP["test/cart.test.js"] as string),
  };
  const edits = {
    "src/cart.js": source,
    "dist/cart.js": source,
    "test/quantity.test.js": fromDist(NEW_TEST["test/quantity.test.js"]),
  };
  expect((await reportAfter(files, edits)).verified).toBe(verified);
});

describe("an odd tree", () => {
  it.each([
    ["a skip-worktree file", (project) => project.git("update-index", "--skip-worktree", "src/cart.js")],
    ["a link that points at itself", (project) => symlinkSync("loop", project.path("loop"))],
  ])("with %s proves a fix, and catches a regression", async (_, arrange) => {
    for (const source of [FIXED, BREAKS_EMPTY_CART]) {
      const project = repository({ ...SHOP, ...manifest("node --test test/*.js") });
      arrange(project);
      const run = await working({ project, edits: { ...fix, "src/cart.js": source } });
      await run.submit("quantity counts");
      expect((await run.report()).verified).toBe(source === FIXED);
    }
  });

  it("with an unresolved conflict is never verified", async () => {
    const project = repository(SHOP);
    project.git("checkout", "-qb", "other");
    project.write({ "README.md": "theirs\n" }).commit().git("checkout", "-q", "main");
    project.write({ "README.md": "ours\n" }).commit();
    const run = await working({ project });
    expect(() => project.git("merge", "other")).toThrow();
    run.edit(fix);
    expect((await run.submit("quantity counts")).next).toContain("A merge conflict is not resolved: README.md");
  });
});

it("eight identical checks at once each get the same answer", async () => {
  const agent = shop().start().write(fix);
  const calls = Array.from({ length: 8 }, () =>
    agent.project.start(["check", "1", "--json", "--", ...NEW_CHECK], { env: { WORKGATE_WAIT_SECONDS: "600" } }),
  );
  const results = await Promise.all(calls.map(({ finished }) => finished));
  expect(results.map(({ stdout, stderr }) => (stdout ? JSON.parse(stdout).status : stderr))).toEqual(
    Array(8).fill("proven"),
  );
});

it("a temporary folder that takes no copy is not held against the work once it does", () => {
  const agent = shop().start().write(fix);
  const env = { TMPDIR: join(agent.project.base, "tmp") };
  expect(agent.check(NEW_CHECK, undefined, { env })).toMatchObject({
    status: "could-not-run",
    evidence: { note: expect.stringContaining("set TMPDIR") },
  });
  expect(agent.submit(undefined, { env }).text).toContain("set TMPDIR");
  mkdirSync(env.TMPDIR);
  expect(agent.submit(undefined, { env }).text).toContain("**Verified.**");
});
