import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { StillRunning } from "../../../resolvers/commands/job.js";
import { projectPlace } from "../../../resolvers/commands/place.js";
import { RUNNERS } from "../../../resolvers/runners/list.js";
import { runTests } from "../../../resolvers/runners/run-tests.js";
import { mayHideTests, scriptOf } from "../../../resolvers/runners/steps.js";
import { itWith, withRunners } from "../../support/runners.js";
import { folder } from "../../support/sandbox.js";
import { named, outcomes, PATIENT, run, scripts } from "./run.js";

const test = (name: string, body = "") => `require("node:test")("${name}", () => { ${body} });\n`;
const RED = 'require("assert").equal(5, 3)';

describe("results behind a project's own script", () => {
  it("keeps a failure that a pipe hides", async () => {
    const piped = await run(folder({ "a.js": test("red", RED) }), ["sh", "-c", "node --test a.js | wc -l"]);
    expect(outcomes(piped)).toEqual({ "a.js: red": "assertion" });
    expect(piped).toMatchObject({ exit: 0, incomplete: false });
  });

  it("hears both runners of a chain, says when it stopped, and skips what chosen tests do not need", async () => {
    const project = folder({ "a.js": test("first"), "b.js": test("second") });
    const chain = ["sh", "-c", "node --test a.js && node --test b.js"];
    const both = await run(project, chain);
    expect(outcomes(both)).toEqual({ "a.js: first": "passed", "b.js: second": "passed" });
    project.write({ "a.js": test("first", RED) });
    expect((await run(project, chain)).incomplete).toBe(true);
    const only = named(both, "second");
    expect(await run(project, chain, { only })).toMatchObject({ exit: 0, tests: only, incomplete: false });
  });

  it("does not hear a runner that a test spawns", async () => {
    const spawns =
      'require("child_process").spawnSync("node", ["--test", "red.js"], { env: { ...process.env, NODE_TEST_CONTEXT: undefined } })';
    const project = folder({ "a.js": test("spawns", spawns), "red.js": test("red", RED) });
    expect(outcomes(await run(project, "node --test a.js"))).toEqual({ "a.js: spawns": "passed" });
  });

  it("tells a file that quit with success before its tests ended, and a run of skipped tests", async () => {
    const project = folder({ "a.js": test("quits", "process.exit(0)") + test("red", RED), "b.js": test("green") });
    expect((await run(project, "node --test a.js b.js")).incomplete).toBe(true);
    expect((await run(project, "node --test --test-name-pattern=nothing b.js")).could_not_run).toBe("it ran no tests");
  });

  itWith(["pnpm"], "hears every package of pnpm -r, and a failure in one that gives no results", async () => {
    const inside = (name: string, script: string, source: string) => ({
      [`${name}/package.json`]: JSON.stringify({ name, scripts: { test: script } }),
      [`${name}/a.js`]: source,
    });
    const project = withRunners(
      folder({
        "pnpm-workspace.yaml": "packages: ['*']\n",
        ...inside("api", "node --test a.js", test("old", RED)),
        ...inside("cart", "node --test a.js", test("adds")),
        ...inside("tools", "node a.js", ""),
      }),
    );
    const command = "pnpm -r --workspace-concurrency=1 test";
    const all = await run(project, command);
    expect(outcomes(all)).toEqual({ "api/a.js: old": "assertion", "cart/a.js: adds": "passed" });
    expect(all.incomplete).toBe(false);
    project.write({ "tools/a.js": RED });
    expect((await run(project, command)).incomplete).toBe(true);
  });

  it.each([
    ["eslint . && mocha", 1, false],
    ["mocha && tsc -p . && c8 report", 1, false],
    ["npm run unit && npm run browser", 1, true],
    ["npm run unit && jest", 2, false],
    ["mocha && node smoke.js", 1, true],
    ["turbo run test", 3, true],
    ["turbo run test --continue", 3, false],
    ["make test", 1, true],
  ])("knows whether a failure in %s after %i runners may hide tests", (script, started, hides) => {
    const project = folder({
      ...scripts(script, { unit: "mocha", browser: "vitest run" }),
      Makefile: "test: unit\n\t@$(PYTEST) tests\nunit:\n\tgo test ./...\n",
    });
    expect(mayHideTests(scriptOf(["npm", "test"], project.root), started, RUNNERS)).toBe(hides);
  });
});

describe("a command that is no known runner", () => {
  it("gives its exit code alone, or why it could not run", async () => {
    const project = folder({ "a.txt": "total" });
    expect(await run(project, "grep -q total a.txt")).toMatchObject({ exit: 0, tests: null, incomplete: false });
    expect(await run(project, "grep -q tax a.txt")).not.toHaveProperty("could_not_run");
    expect((await run(project, "no-such-runner")).could_not_run).toBe("no-such-runner was not found");
  });

  it("gives the JUnit report that it wrote, and never an old one", async () => {
    const report = (name: string) => `<testsuite><testcase classname="Cart" name="${name}"/>
      <testcase classname="Cart" name="subtracts"><failure type="AssertionError" message="5 &gt; 3"/></testcase></testsuite>`;
    const project = folder({ "out/old.xml": report("stale"), "made.txt": report("adds") });
    const copied = await run(project, "cp made.txt out/new.xml", { junit: "out/*.xml" });
    expect(outcomes(copied)).toEqual({ "null: Cart > adds": "passed", "null: Cart > subtracts": "assertion" });
    expect(named(copied, "Cart > subtracts")[0].failure?.message).toBe("5 > 3");
    expect((await run(project, "true", { junit: "out" })).tests).toBeNull();
  });
});

it("joins a run that is under way, and answers again once its place is gone", async () => {
  const project = folder({ "a.js": test("waits", 'while (!require("fs").existsSync("go"));') });
  const command = { argv: ["node", "--test", "a.js"], cwd: "", seconds: 110 };
  const ask = (until = PATIENT.until) =>
    runTests(join(project.base, "job"), command, projectPlace(project.root, project.env), { ...PATIENT, until });
  await expect(ask(0)).rejects.toBeInstanceOf(StillRunning);
  project.write({ go: "" });
  const first = await ask();
  expect(outcomes(first)).toEqual({ "a.js: waits": "passed" });
  rmSync(project.root, { recursive: true });
  expect(await ask()).toEqual(first);
  expect(existsSync(project.root)).toBe(false);
});
