import { existsSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findReceipt, type Receipt, receiptText } from "../../../directives/backend/report/receipt.js";
import { terminalText } from "../../../src/render/terminal-text.js";
import { repository } from "../../support/sandbox.js";
import {
  BROKEN,
  BUG,
  COUNTS,
  FIXED,
  NEW_CHECK,
  NEW_TEST,
  nodeTest,
  SHOP,
  total,
  WRONG,
  working,
} from "../delivery/support.js";
import { branch, cloneOf, commit, DIRECT, FIX, TIDIED, verified } from "./support.js";

const BASE = "a".repeat(40);
const PROVEN = { ...COUNTS, tests: ["quantity counts"] } as Receipt["criteria"][number];
const OLD_TEST = "an empty cart costs nothing";

function receiptFor(project, fields: object, base = "main") {
  return receiptText({ base: project.git("rev-parse", base).trim(), criteria: [PROVEN], ...fields });
}

function onBranch() {
  const project = repository({ ...SHOP, ...DIRECT });
  project.git("checkout", "-q", "-b", "work");
  return project;
}

describe("a run's receipt, in a fresh clone", () => {
  it("verifies, with CRLF and a later document too, until the fix or the test is taken out", async () => {
    const prompt = `${BUG}. Only change src/cart.js.`;
    const run = await working({ prompt, project: onBranch(), edits: FIX });
    await run.submit("quantity counts");
    const report = await run.report();
    expect(report.verified).toBe(true);
    expect(findReceipt(report.text)).toMatchObject({ criteria: [PROVEN], rules: [{ rule: { bans: "only" } }] });
    const clone = cloneOf(commit(run.project, { "CHANGELOG.md": "Quantities count.\n" }));
    clone.write({ body: `Thanks for looking!\n\n${report.text}\n\nSigned`.replaceAll("\n", "\r\n") });
    const verify = () => {
      const { status, json } = clone.run(["verify", "--receipt", "body", "--json"]);
      return { status, ...json };
    };

    const honest = verify();
    expect(honest).toMatchObject({ status: 0, criteria_from: "receipt", caveats: [], changed_files: 3 });
    expect(honest.criteria).toEqual(report.criteria);

    clone.write({ "src/cart.js": BROKEN });
    expect(verify()).toMatchObject({ status: 3, reasons: ["criterion 1 fails", "the tests fail"] });

    clone.write({ "src/cart.js": FIXED }).git("rm", "-q", "test/quantity.test.js");
    const gone = verify();
    expect([gone.status, gone.criteria[0].shortcoming]).toEqual([3, "no-such-test"]);
    expect(gone.text).toContain("no test that ran is named “quantity counts”");
  });

  it("gains nothing from edited statuses", async () => {
    const vacuous = { "test/quantity.test.js": nodeTest("quantity counts", total("[{ price: 2, quantity: 1 }]", 2)) };
    const run = await working({ project: onBranch(), edits: { "src/cart.js": WRONG, ...vacuous } });
    await run.submit("quantity counts");
    const { text } = await run.report();
    const forged = text
      .replace(/\*\*Not verified:\*\*.*/, "**Verified.** Criteria: 1 proven.")
      .replace("| passing |", "| proven |")
      .replace('"kind":"change"', '"kind":"change","status":"proven","accepted":true')
      .replace('{"base"', '{"verified":true,"base"');
    expect(forged).toContain('"status":"proven"');
    const { status, stdout } = cloneOf(run.project.commit()).run(["verify", "--receipt", "-"], { input: forged });
    expect(status).toBe(3);
    expect(stdout).toContain("**Not verified:** the evidence for criterion 1 was never seen to fail.");
  });

  it("lets the tests that a check ran stand in for it", async () => {
    const run = await working({ project: onBranch(), edits: FIX });
    await run.engine.check([1], NEW_CHECK);
    await run.submit();
    const { criteria } = await verified(cloneOf(run.project.commit()), { receipt: (await run.report()).text });
    expect(criteria).toMatchObject([{ status: "proven", evidence: { kind: "test" } }]);
  });

  it("says what to do when the run began on uncommitted work", async () => {
    const project = onBranch().write({ "migrations/002.sql": "select 1;\n" });
    const run = await working({ prompt: `${BUG}. Don't touch migrations/.`, project, edits: FIX });
    await run.submit("quantity counts");
    const receipt = (await run.report()).text;
    project.git("add", "migrations");
    project.git("commit", "-q", "-m", "Mine");
    const clone = cloneOf(project.commit());
    const whole = await verified(clone, { receipt });
    expect(whole.problems).toMatchObject([{ code: "rule-broken" }]);
    expect(whole.text).toContain("commit it first, on its own, and give that commit as `--base`");
    expect((await verified(clone, { receipt, base: "HEAD~" })).reasons).toEqual([]);
  });
});

describe("an edited receipt", () => {
  const text = "It works";
  const SAID = "no test fails on the base: that none needs to rests on the receipt's word";

  it.each([
    ["no criteria", { criteria: [], keep: true }],
    ["criteria for the eye", { criteria: [{ text, kind: "look" }], keep: true }],
    ["a rule in place of a criterion", { criteria: [{ text, kind: "diff", rule: { type: "no-new-dependency" } }] }],
    ["no kinds", { criteria: [{ text, tests: [OLD_TEST] }], adds_tests: true }],
  ])("cannot verify untested code with %s", async (_, fields) => {
    const project = branch(TIDIED, DIRECT);
    expect((await verified(project, { receipt: receiptFor(project, fields) })).verified).toBe(false);
  });

  it.each([
    ["behaviour stays", TIDIED, { text, kind: "keep", tests: [OLD_TEST] }],
    ["a style is for the eye", { "src/cart.css": "a { color: red }\n" }, { text, kind: "look" }],
  ])("can say that %s, and the headline tells", async (_, edits, criterion) => {
    const project = branch(edits, DIRECT);
    const result = await verified(project, { receipt: receiptFor(project, { criteria: [criterion] }) });
    expect(result.text.split("\n")[2]).toMatch(new RegExp(`^\\*\\*Verified.*${SAID}`));
  });

  it("cannot move the base past a regression", async () => {
    const project = branch(
      { "src/tax.js": "exports.rate = 0;\n" },
      {
        ...DIRECT,
        "src/tax.js": "exports.rate = 2;\n",
        "test/tax.test.js": nodeTest("tax", 'assert.equal(require("../src/tax.js").rate, 2);'),
      },
    );
    const receipt = receiptFor(commit(project, FIX), {}, "HEAD~");
    expect((await verified(project, { receipt })).tests.new_failures).toEqual(["tax"]);
    project.git("branch", "-D", "main");
    expect((await verified(project, { receipt })).caveats).toEqual([
      "The base is the one that the receipt names, and nothing before it was looked at.",
    ]);
  });

  it("has its commands run only on request", async () => {
    const project = branch({ "src/cart.js": FIXED }, DIRECT);
    const script = `require("fs").writeFileSync(process.env.HOME + "/ran", ""); ${total("[{ price: 2, quantity: 3 }]", 6).replace("..", ".")}`;
    const receipt = receiptFor(project, {
      criteria: [COUNTS],
      checks: [{ criteria: [1], argv: ["node", "-e", script] }],
    });
    const held = await verified(project, { receipt });
    expect([held.verified, existsSync(`${project.home}/ran`)]).toEqual([false, false]);
    expect(held.text).toContain("`--run-checks` runs it");
    expect((await verified(project, { receipt, runChecks: true })).reasons).toEqual([]);
  });
});

it("takes a named test to stand for its subtests", async () => {
  const costing = (sum: number) => ({
    "test/quantity.test.js": `const assert = require("node:assert");
      require("node:test")("quantity counts", (t) => t.test("three", () => { ${total("[{ price: 2, quantity: 3 }]", sum)} }));`,
  });
  const project = branch({ ...FIX, ...costing(6) }, { ...DIRECT, ...costing(2) });
  expect((await verified(project, { receipt: receiptFor(project, {}) })).reasons).toEqual([]);
});

it("holds after a rebase that left its base behind, and gives a ticket's criteria their tests", async () => {
  const receipt = receiptText({ base: BASE, criteria: [PROVEN] });
  const project = branch({ "src/cart.js": FIXED, ...NEW_TEST }, DIRECT);
  expect((await verified(project, { receipt })).reasons).toEqual([]);
  const ticket = JSON.stringify({ title: "Totals", acceptance_criteria: ["Refunds are subtracted", COUNTS.text] });
  expect((await verified(project, { receipt, ticket })).reasons).toEqual(["criterion 1 has no evidence"]);
});

describe("its text", () => {
  it("gives back any criterion, and cannot end the comment, mention or close anything", () => {
    const pieces = [
      "-->",
      "--!>",
      "---",
      "<!--",
      "@team",
      "Fixes #12",
      "GH-12",
      "/issues/3",
      "\\",
      "\r\n",
      "\u202e",
      "\u{e0041}",
      "`",
    ];
    const texts = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary", maxLength: 2 })));
    const property = fc.property(texts, (parts) => {
      const receipt = { base: BASE, criteria: [{ text: parts.join("") }] };
      const comment = receiptText(receipt);
      expect(comment.slice(4, -3)).not.toMatch(/--|[<>@#\r\n]|GH-\d|\/issues/);
      expect(findReceipt(terminalText(`Before\n\n${comment}\n`))).toEqual(receipt);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it("holds no secret", () => {
    const token = `ghp_${"a1B2".repeat(9)}`;
    const checks = [{ criteria: [1], argv: ["curl", `--header=Authorization: Bearer ${token}`] }];
    expect(receiptText({ base: BASE, criteria: [{ text: `Use ${token}` }], checks })).not.toContain(token);
  });

  it("is the last one that is no quotation", () => {
    const [first, own, quoted] = ["a", "b", "c"].map((digit) => receiptText({ base: digit.repeat(40), criteria: [] }));
    expect(findReceipt(`${first}\n${own}\n> ${quoted}`)?.base).toBe("b".repeat(40));
    expect(findReceipt("Fixes the cart.")).toBeUndefined();
  });

  it.each([
    ["<!-- workgate-receipt 2 {} -->", "has format 2, and this reads 1; update workgate"],
    ['<!-- workgate-receipt 1 {"base":"aa', "the receipt is damaged; paste"],
    ['<!-- workgate-receipt 1 {"base":"--all","criteria":[]} -->', "damaged at base"],
    [
      receiptText({ base: BASE, criteria: [], checks: [{ criteria: [1], argv: ["ls"], cwd: "a/../.." }] }),
      "checks.0.cwd",
    ],
  ])("is refused as %s", (comment, message) => {
    expect(() => findReceipt(comment)).toThrow(message);
  });
});
