import { describe, expect, it } from "vitest";
import { hasSyntaxError, verdictOn } from "../../../resolvers/commands/verdict.js";
import { failuresIn, splitFailures } from "../../../resolvers/testing/failures.js";
import { findTestCommand } from "../../../resolvers/testing/test-command.js";
import { engineIn } from "../../support/projects.js";
import { folder } from "../../support/sandbox.js";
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
    ["python -m unittest discover -s tests/unit", { "tests/unit/test_a.py": "" }],
    ["go test ./...", { "go.mod": "" }],
    [undefined, { "package.json": "{ broken" }],
  ])("is %s", (command, files) => {
    const { root } = folder(files);
    expect(findTestCommand({ root, cwd: root, git: false }, {}, undefined)?.argv.join(" ")).toBe(command);
  });

  it("is the system's PHPUnit where Composer has none", () => {
    const project = folder({ "phpunit.xml": "", "bin/phpunit": "" });
    const { root } = project;
    expect(findTestCommand({ root, cwd: root, git: false }, { PATH: project.path("bin") }, undefined).argv).toEqual([
      "phpunit",
    ]);
  });

  it("is the nearest package's", () => {
    const project = folder({ ...script, "web/package.json": script["package.json"], "web/src/a.js": "" });
    expect(findTestCommand({ root: project.root, cwd: project.path("web/src"), git: true }, {}, undefined).cwd).toBe(
      "web",
    );
  });
});

describe("a runner's output", () => {
  function status(exit: number, output: string) {
    const result = { exit, output, timed_out: false, seconds: 1 };
    return hasSyntaxError(result) ? "could-not-run" : verdictOn(result, ["runner"]).is;
  }

  it.each([
    [0, "ok  \tshop\t0.008s [no tests to run]"],
    [0, "?   \tshop/cart\t[no test files]"],
    [1, "stat /shop/nope: directory not found"],
    [1, "# shop\ncart_test.go:2:7: expected ')', found 'EOF'\nFAIL\tshop [setup failed]"],
    [0, "running 0 tests\n\ntest result: ok. 0 passed; 0 failed"],
    [1, 'PHPUnit 9.6.7\n\nCannot open file "tests/NoTest.php".'],
    [255, 'PHP Fatal error:  Uncaught ParseError: syntax error, unexpected token ";" in tests/CartTest.php:1'],
    [254, ' ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL\u2009 Command "nope" not found'],
    [1, "The following filters did not match any test files:\n nope"],
    [1, 'error: regex "nope" matched 0 tests. Searched 3 files'],
    [1, 'error: Expected "=>" but found "."'],
    [1, 'error: Module not found "nope.ts"'],
    [1, "1 | ((;\n      ^\nerror: Unexpected ;"],
  ])("exit %i with %j tested nothing", (exit, output) => {
    expect(status(exit, output)).toBe("could-not-run");
  });

  it.each([
    [0, "ok  \tshop\t(cached)\n?   \tshop/cmd\t[no test files]", "passed"],
    [0, "ok  \tshop/a\t0.1s [no tests to run]\nok  \tshop/b\t0.1s", "passed"],
    [0, "running 0 tests\nrunning 2 tests\ntest result: ok. 2 passed", "passed"],
    [2, "./cart_test.go:3:9: undefined: Total\nFAIL\tshop [build failed]", "failed"],
  ])("exit %i with %j has %s", (exit, output, expected) => {
    expect(status(exit, output)).toBe(expected);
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
    ["a.test.ts:\n\n# Unhandled error between tests\n---", "Unhandled error between tests"],
    ["⎯⎯⎯⎯ Unhandled Rejection ⎯⎯⎯⎯⎯\nError: late", "Unhandled Rejection"],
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
