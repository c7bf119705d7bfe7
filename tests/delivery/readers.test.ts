import { describe, expect, it } from "vitest";
import { failuresIn, splitFailures } from "../../resolvers/testing/failures.js";
import { findTestCommand } from "../../resolvers/testing/test-command.js";
import { engineIn } from "../support/projects.js";
import { folder } from "../support/sandbox.js";
import { BUG, manifest, shop } from "./support.js";

describe("the test command", () => {
  const script = manifest("vitest");
  const composer = (name: string) => ({ "composer.json": JSON.stringify({ "require-dev": { [name]: "*" } }) });
  it.each([
    ["npm test", script],
    ["pnpm test", { ...script, "pnpm-lock.yaml": "" }],
    ["yarn test", manifest("jest", { packageManager: "yarn@4.1.0" })],
    ["bun run test", { ...script, "bun.lock": "" }],
    ["vendor/bin/phpunit", { ...script, ...composer("phpunit/phpunit") }],
    ["vendor/bin/pest", { ...composer("pestphp/pest"), "vendor/bin/phpunit": "" }],
    [".venv/bin/python -m pytest", { "pytest.ini": "", ".venv/bin/python": "" }],
    ["python -m unittest discover -s tests", { "tests/test_a.py": "" }],
    ["go test ./...", { "go.mod": "" }],
    [undefined, { "package.json": "{ broken" }],
  ])("is %s", (command, files) => {
    const { root } = folder(files);
    expect(findTestCommand({ root, cwd: root, git: false }, {}, undefined)?.argv.join(" ")).toBe(command);
  });

  it("is the nearest package's", () => {
    const project = folder({ ...script, "web/package.json": script["package.json"], "web/src/a.js": "" });
    expect(findTestCommand({ root: project.root, cwd: project.path("web/src"), git: true }, {}, undefined).cwd).toBe(
      "web",
    );
  });
});

describe("failures", () => {
  it.each([
    ["    not ok 2 - adds\nnot ok 3 - later # TODO", "adds"],
    ["✖ adds (1.2ms)\n✖ failing tests:", "adds"],
    [" FAIL  a.test.ts > cart > adds", "a.test.ts > cart > adds"],
    ["  ● cart › adds\n  ● Console", "cart › adds"],
    ["FAILED tests/test_a.py::test_adds[1] - assert 1 == 2", "tests/test_a.py::test_adds[1]"],
    ["FAIL a.test.js (5.1 s)\n  ● Test suite failed to run", "a.test.js › Test suite failed to run"],
    ["  cart\n    1) adds\n  1 failing\n  1) cart\n       adds:", "adds"],
    ["1) CartTest::testAdds", "CartTest::testAdds"],
    ["  FAILED  Tests\\Cart > it adds      Error", "Tests\\Cart > it adds"],
    ["(fail) cart > adds [0.3ms]", "cart > adds"],
    ["--- FAIL: TestAdds (0.00s)", "TestAdds"],
    ["AssertionError: 1 == 2 in /app/a.js:3:1\n    at main (/app/a.js:3:1)", "AssertionError: 1 == 2 in a.js"],
  ])("are read from %j", (output, name) => {
    expect(failuresIn(output, ["/app"])).toEqual([name]);
  });

  it("are new when a second test of the same name fails", () => {
    expect(splitFailures(["a", "a", "b"], ["a", "b"])).toEqual({ fresh: ["a"], known: ["b"] });
  });
});

describe("a rule against the diff", () => {
  async function breaks(rule: string, path: string) {
    const agent = shop();
    const engine = engineIn(agent.project);
    await engine.work(`/raw ${BUG}${rule}`);
    agent.write({ [path]: "changed" });
    return (await engine.report()).problems.some(({ code }) => code === "rule-broken");
  }

  it.each([
    [". Don't touch migrations/", "migrations/002.sql"],
    [". Do not modify the migrations folder", "migrations/001.sql"],
    [". Never edit README.md or package.json", "package.json"],
    [". Leave `README.md` alone", "README.md"],
    [". README.md must not be changed", "README.md"],
    [", without touching README.md", "README.md"],
    [". Don't change any *.sql files", "migrations/001.sql"],
    [". Don't touch the tests", "test/cart.test.js"],
    [". Don't touch anything outside src/", "README.md"],
    [". Only change src/cart.js", "README.md"],
    [". Don't touch migrations/ or the public API", "migrations/001.sql"],
    [". Bitte migrations/ nicht anfassen", "migrations/001.sql"],
    ["。不要修改migrations/目录", "migrations/001.sql"],
  ])("%j is broken by %s", async (rule, path) => {
    expect(await breaks(rule, path)).toBe(true);
  });

  it.each([
    [". Don't touch migrations/", "src/migrations-helper.js"],
    [". Don't change the signature in src/cart.js", "src/cart.js"],
    [". Keep the exports of src/cart.js unchanged", "src/cart.js"],
    [". Don't delete src/cart.js", "src/cart.js"],
    [". Don't forget to update README.md", "README.md"],
    [". Don't only change src/cart.js", "src/cart.js"],
    [". I haven't changed src/cart.js. I did not touch src/cart.js", "src/cart.js"],
    [". The total does not change in src/cart.js", "src/cart.js"],
    [". src/cart.js is not updated", "src/cart.js"],
    [". Don't change the editor in src/cart.js", "src/cart.js"],
    [". Don't change the api", "src/api/cart.js"],
    [". Don't import from migrations/", "migrations/001.sql"],
    [". Don't edit existing files in migrations/", "migrations/002.sql"],
    [". Don't touch the tests", "test/new.test.js"],
    [". Only change src/cart.js", "test/new.test.js"],
    [". Don't touch src/ except src/cart.js", "src/cart.js"],
    [". Don't touch README.md unless you have to", "README.md"],
  ])("%j is not broken by %s", async (rule, path) => {
    expect(await breaks(rule, path)).toBe(false);
  });
});
