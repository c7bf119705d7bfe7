import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { itWith, withRunners } from "../../support/runners.js";
import { folder, repository } from "../../support/sandbox.js";
import { BREAKS_EMPTY_CART, FIXED, isAlive, manifest, NEW_TEST, nodeTest, SHOP, total } from "../delivery/support.js";
import { branch, cloneOf, commit, DIRECT, FIX, TIDIED, verified } from "./support.js";

const ONE_ITEM = { "test/one.test.js": nodeTest("one item", total("[{ price: 2, quantity: 1 }]", 2)) };
const quick = (edits, files = {}) => branch(edits, { ...DIRECT, ...files });

describe("a branch with no criteria", () => {
  it("is verified by a test that fails on the base, and leaves nothing behind", () => {
    const project = branch({ ...FIX, ...ONE_ITEM });
    const TMPDIR = join(project.base, "tmp");
    mkdirSync(TMPDIR);
    const { status, json, stderr } = project.run(["verify", "--json"], {
      env: { TMPDIR, NODE_DISABLE_COMPILE_CACHE: "1" },
    });
    expect([status, stderr]).toEqual([0, ""]);
    expect(json).toMatchObject({
      verified: true,
      reasons: [],
      caveats: [],
      base: { branch: "main", commit: project.git("rev-parse", "main").trim() },
      criteria: [{ status: "proven", evidence: { tests: [{ name: "quantity counts" }] } }],
      tests: { status: "passed", command: "npm test", passed: 3 },
      branch_tests: [
        { name: "quantity counts", change: "new", on_base: "fails" },
        { name: "one item", change: "new", on_base: "passes" },
      ],
    });
    expect(json.text).toContain("**Verified.**");
    expect(existsSync(project.path(".workgate"))).toBe(false);
    expect(project.git("status", "--porcelain", "--ignored")).toBe("");
    expect(readdirSync(TMPDIR)).toEqual([]);
  });

  it("needs such a test for a change to code, or --keep", () => {
    const project = quick(TIDIED);
    const bare = project.run(["verify"]);
    expect(bare.status).toBe(3);
    expect(bare.stdout).toContain("say with `--keep` that behaviour stays");
    const kept = project.run(["verify", "--keep"]);
    expect(kept.status).toBe(0);
    expect(kept.stdout).toContain("no test fails on the base: that none needs to rests on `--keep`");
  });

  it("does not take a test that passes on the base too", async () => {
    const { verified: isVerified, criteria } = await verified(quick({ "src/cart.js": FIXED, ...ONE_ITEM }));
    expect([isVerified, criteria[0].shortcoming]).toEqual([false, "never-failed"]);
  });

  it("refuses --keep where a test shows that behaviour changed", async () => {
    const { reasons, criteria } = await verified(quick(FIX), { keep: true });
    expect([reasons, criteria[0].shortcoming]).toEqual([["criterion 1 fails"], "behaviour-changed"]);
  });

  it("takes an old test that was red on the base", async () => {
    const { reasons, branch_tests } = await verified(quick({ "src/cart.js": FIXED }, NEW_TEST));
    expect(reasons).toEqual([]);
    expect(branch_tests).toMatchObject([{ name: "quantity counts", change: "unchanged", on_base: "fails" }]);
  });

  it("takes a rewritten test, and says so in the headline", async () => {
    const old = { "test/quantity.test.js": nodeTest("quantity counts", total("[{ price: 2, quantity: 3 }]", 2)) };
    const { text, branch_tests } = await verified(quick(FIX, old));
    expect(text).toMatch(/^\*\*Verified\.\*\*.*1 old test was rewritten/m);
    expect(branch_tests).toMatchObject([{ change: "changed", on_base: "fails" }]);
  });

  it("does not call a test changed for a variable of its new neighbour", async () => {
    const test = (name: string, items: string, sum: number) =>
      `test("${name}", () => {\n  const items = ${items};\n  ${total("items", sum)}\n});\n`;
    const old = `const assert = require("node:assert");\nconst test = require("node:test");\n${test("empty", "[]", 0)}`;
    const edits = { "src/cart.js": FIXED, "test/cart.test.js": old + test("three", "[{ price: 2, quantity: 3 }]", 6) };
    const { branch_tests } = await verified(quick(edits, { "test/cart.test.js": old }));
    expect(branch_tests).toMatchObject([{ name: "three", change: "new" }]);
  });

  it("finds a changed test whose results name no file", async () => {
    const tap = (items: string, sum: number) => ({
      "test/tap.js": [
        'const test = (name, run) => console.log("TAP version 13\\n" + (run() ? "" : "not ") + "ok 1 " + name + "\\n1..1");',
        `test("adds up", () => require("../src/cart.js").total(${items}) === ${sum});\n`,
      ].join("\n"),
    });
    const start = { ".agent-project-settings.yml": "work: {test_command: node test/tap.js}", ...tap("[]", 0) };
    const edits = { "src/cart.js": FIXED, ...tap("[{ price: 2, quantity: 3 }]", 6) };
    const { branch_tests } = await verified(branch(edits, start));
    expect(branch_tests).toMatchObject([{ name: "adds up", file: null, change: "changed", on_base: "fails" }]);
  });

  it("does not take a test that only lost the assertion that a regression breaks", async () => {
    const one = total("[{ price: 2, quantity: 1 }]", 2);
    const cart = (body: string) => ({ "test/cart.test.js": nodeTest("small carts", `\n${body}\n`) });
    const edits = { ...FIX, "src/cart.js": BREAKS_EMPTY_CART, ...cart(one) };
    const { reasons } = await verified(quick(edits, cart(`${total("[]", 0)}\n${one}`)));
    expect(reasons).toEqual(["old tests were changed to pass"]);
  });

  it("shows where a test failed, rather than the helper that it asserts through", async () => {
    const { criteria } = await verified(
      quick({
        "src/cart.js": FIXED,
        "test/same.js": 'module.exports = (a, b) => require("node:assert").equal(a, b);\n',
        "test/quantity.test.js": nodeTest(
          "quantity counts",
          'require("./same.js")(require("../src/cart.js").total([{ price: 2, quantity: 3 }]), 6);',
        ),
      }),
    );
    expect(criteria[0].evidence?.failed_before?.at).toBe("test/quantity.test.js:2");
  });

  itWith(["go"], "tries the tests that a panic on the base kept from running", async () => {
    const source = (guard: string) => ({
      "first.go": `package list\n\nfunc First(all []int) int {\n${guard}\treturn all[0]\n}\n`,
    });
    const test = (name: string, items: string, first: number) =>
      `func Test${name}(t *testing.T) {\n\tif First([]int{${items}}) != ${first} {\n\t\tt.Fail()\n\t}\n}\n`;
    const tests = (...all: string[]) => ({ "first_test.go": `package list\n\nimport "testing"\n\n${all.join("")}` });
    const one = test("One", "1", 1);
    const project = withRunners(repository({ "go.mod": "module list\n", ...source(""), ...tests(one) }));
    project.writeUserSettings("work: {probe_seconds: 0}").write({
      ...source("\tif len(all) == 0 {\n\t\treturn 0\n\t}\n"),
      ...tests(one, test("None", "", 0), test("Two", "2, 3", 2)),
    });
    expect((await verified(project)).branch_tests).toMatchObject([
      { name: "TestNone", on_base: "fails" },
      { name: "TestTwo", on_base: "passes" },
    ]);
  });

  itWith(["cargo"], "finds the tests inside a source file, and needs only the gates for them alone", async () => {
    const crate = (factor: number, ...tests: string[]) => ({
      "src/lib.rs": `pub fn double(x: i32) -> i32 {\n    x * ${factor}\n}\n\n#[cfg(test)]\nmod tests {\n${tests.join("")}}\n`,
    });
    const test = (name: string, x: number) =>
      `    #[test]\n    fn ${name}() {\n        assert_eq!(super::double(${x}), ${2 * x});\n    }\n`;
    const [zero, two] = [test("zero", 0), test("two", 2)];
    const cargo = {
      "Cargo.toml": '[package]\nname = "double"\nversion = "0.1.0"\n[lib]\ndoctest = false\n',
      ".gitignore": "target\nCargo.lock\n",
    };
    const project = withRunners(
      repository({ ...cargo, ...crate(3, zero) }).writeUserSettings("work: {probe_seconds: 0}"),
    );
    expect(await verified(project.write(crate(2, zero, two)))).toMatchObject({
      reasons: [],
      branch_tests: [{ name: "tests::two", change: "new", on_base: "fails" }],
    });
    expect(await verified(project.write(crate(3, zero, test("none", 0))))).toMatchObject({ reasons: [], criteria: [] });
  });

  it("gives a deleted test no leave for the words of a commit", async () => {
    const project = quick({ ...FIX, "src/cart.js": BREAKS_EMPTY_CART, "test/cart.test.js": null });
    project.git("commit", "-q", "--amend", "-m", "Remove the old tests, as asked");
    const result = await verified(project);
    expect([result.verified, result.problems.map(({ code }) => code)]).toEqual([false, ["tests-deleted"]]);
  });

  it("takes a gate that gives only an exit code as a whole", async () => {
    const files = { ".agent-project-settings.yml": "work: {test_command: sh test/all.sh}", "test/all.sh": "true\n" };
    const result = await verified(
      branch({ "src/cart.js": FIXED, "test/all.sh": "true\ngrep -q quantity src/cart.js\n" }, files),
    );
    expect(result).toMatchObject({
      reasons: [],
      criteria: [{ status: "proven", evidence: { command: "sh test/all.sh" } }],
    });
  });

  it.each([
    ["documents", { "README.md": "# Shop\n", ".github/CODEOWNERS": "* me\n" }, []],
    ["tests", ONE_ITEM, []],
    ["a failing test", NEW_TEST, ["the tests fail"]],
    ["a dependency", manifest("node --test", { dependencies: { ms: "2.1.3" } }), []],
    ["a file of data", { "src/rates.json": "{}" }, ["criterion 1 has no evidence"]],
  ])("judges %s alone", async (_, edits, reasons) => {
    expect((await verified(quick(edits))).reasons).toEqual(reasons);
  });

  it("does not take a suite of which nothing ever loaded for one with old failures", async () => {
    const project = quick({ "test/data.json": "[]" }, { "test/cart.test.js": 'require("./gone");' });
    expect((await verified(project)).text).toContain("**Not verified:** the tests give no verdict (no test loads");
  });

  it("does not verify a dependency where no test runs", async () => {
    const bump = (ms: string) => ({ "package.json": JSON.stringify({ dependencies: { ms } }) });
    expect((await verified(branch(bump("2.1.3"), bump("2.0.0")))).reasons).toEqual([
      "a manifest has changed, and no test was run (set `work.gates`)",
    ]);
  });
});

describe("the gates are the base's", () => {
  const BREAKS = { ...FIX, "src/cart.js": BREAKS_EMPTY_CART };
  const ONLY_NEW = "node --test test/quantity.test.js";

  it.each([
    ["the team's settings", { ".agent-project-settings.yml": `work: {test_command: ${ONLY_NEW}}` }],
    ["personal settings", { ".agent-settings.yml": `work: {gates: [{name: tests, run: ${ONLY_NEW}}]}` }],
    ["the test script", manifest(ONLY_NEW)],
    ["a manifest with no script", { "package.json": "{}" }],
  ])("whatever the branch does to %s", async (_, edits) => {
    const { reasons, tests } = await verified(branch({ ...BREAKS, ...edits }));
    expect(reasons).toContain("the tests fail");
    expect(tests.command).toBe("npm test");
  });
});

describe("a ticket", () => {
  const ticket = (...criteria: string[]) => JSON.stringify({ title: "Quantities", acceptance_criteria: criteria });

  it("gives its only criterion the branch's tests, and holds the diff to its rules", async () => {
    const options = { ticket: ticket("Each price is multiplied", "Don't touch migrations/") };
    const project = quick(FIX);
    const honest = await verified(project, options);
    expect([honest.reasons, honest.criteria.map(({ status }) => status)]).toEqual([[], ["proven", "passing"]]);
    const broken = await verified(commit(project, { "migrations/001.sql": "" }), options);
    expect(broken.reasons).toEqual(["criterion 2 fails"]);
  });

  it("gives several criteria only the tests that can be told to be theirs", async () => {
    const project = quick({
      ...FIX,
      "src/cart.js": `${FIXED}exports.isEmpty = (items) => items.length === 0;\n`,
      "test/empty.test.js": nodeTest("nothing in it", 'assert.ok(require("../src/cart.js").isEmpty([]));'),
      "test/zero.test.js": nodeTest("none of an item is free", total("[{ price: 2, quantity: 0 }]", 0)),
    });
    const { criteria } = await verified(project, {
      ticket: ticket("isEmpty() tells an empty cart", "None of an item is free.", "Refunds are subtracted"),
    });
    expect(criteria.map(({ status, evidence }) => [status, evidence.tests?.[0].name])).toEqual([
      ["proven", "nothing in it"],
      ["proven", "none of an item is free"],
      ["unverified", undefined],
    ]);
    expect(criteria[2].evidence.note).toContain("--receipt");
  });

  it("can give leave to remove a test", async () => {
    const project = quick({ "test/cart.test.js": null }, ONE_ITEM);
    const { problems } = await verified(project, { ticket: "# Remove the test of the empty cart\n\nIt is of no use." });
    expect(problems).toEqual([]);
  });
});

describe("the base", () => {
  const refusal = (project, ...flags: string[]) => {
    const { status, stdout, stderr } = project.run(["verify", ...flags]);
    expect([status, stdout, stderr.trimEnd().split("\n").length]).toEqual([2, "", 1]);
    return stderr;
  };

  it("is where the branch left the default one, on a detached head too", async () => {
    const origin = quick(FIX);
    const fork = origin.git("rev-parse", "main").trim();
    origin.git("checkout", "-q", "main");
    commit(origin, { "src/other.js": "exports.other = 1;\n" });
    const clone = cloneOf(origin);
    clone.git("checkout", "-q", "--detach", "origin/work");
    expect(await verified(clone)).toMatchObject({
      verified: true,
      changed_files: 2,
      base: { commit: fork, branch: "origin/main" },
    });
  });

  it("is asked for in one line when it cannot be had", () => {
    const origin = quick(FIX);
    const shallow = cloneOf(origin, "--depth", "1", "--no-single-branch");
    expect(refusal(shallow)).toMatch(/share no commit.*git fetch --unshallow/);
    expect(refusal(origin, "--base", "trunk")).toContain("git has no commit named trunk; fetch it");
    expect(refusal(origin, "--base", "work")).toContain(
      "nothing differs from work; name an earlier commit with --base",
    );
    origin.git("branch", "-q", "-m", "main", "trunk");
    expect(refusal(origin)).toContain("there is no default branch; name the base with --base");
    expect(refusal(folder(SHOP))).toContain("needs a git repository");
  });
});

it("ends its commands and removes its folders on a signal", async () => {
  const hang = `const fs = require("fs"), to = process.env.PID_FILE; fs.writeFileSync(to + "~", String(process.pid)); fs.renameSync(to + "~", to); setInterval(() => {}, 1000);`;
  const project = branch(FIX, { ".agent-project-settings.yml": "work: {test_command: node hang.js}", "hang.js": hang });
  const [TMPDIR, PID_FILE] = [join(project.base, "tmp"), join(project.base, "pid")];
  mkdirSync(TMPDIR);
  const { child, finished } = project.start(["verify"], { env: { TMPDIR, PID_FILE, NODE_DISABLE_COMPILE_CACHE: "1" } });
  const patiently = { timeout: 50_000 };
  const pid = Number(await vi.waitFor(() => project.read("../pid"), patiently));
  child.kill("SIGTERM");
  expect([(await finished).stdout, child.signalCode]).toEqual(["", "SIGTERM"]);
  await vi.waitFor(() => expect(isAlive(pid)).toBe(false), patiently);
  expect(readdirSync(TMPDIR)).toEqual([]);
});
