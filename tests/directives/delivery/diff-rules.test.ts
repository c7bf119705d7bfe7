import { describe, expect, it } from "vitest";
import { engineIn } from "../../support/projects.js";
import { BUG, FIXED, manifest, NEW_TEST, shop, working } from "./support.js";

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

describe("a criterion with a rule needs no check", () => {
  const dependsOn = (version: string) => manifest("node --test", { dependencies: { round: version } });
  const installed = (version: string) => ({ "node_modules/round/package.json": JSON.stringify({ version }) });
  const fix = { "src/cart.js": FIXED, ...NEW_TEST };

  it.each([
    [{ type: "reach", paths: ["cart.js"] }, fix, "passing"],
    [{ type: "reach", paths: ["README*"] }, fix, "failed"],
    [{ type: "files", allowed: "tests" }, NEW_TEST, "passing"],
    [{ type: "files", allowed: "tests" }, fix, "failed"],
    [{ type: "files", allowed: "documents" }, { "README.md": "" }, "passing"],
    [{ type: "files", allowed: "documents" }, { "src/cart.js": "// Sums.\n" }, "unverified"],
    [{ type: "no-new-dependency" }, dependsOn("^2.0.0"), "passing"],
    [{ type: "no-new-dependency" }, manifest("node --test", { dependencies: { round: "^1.0.0", pad: "1" } }), "failed"],
    [
      { type: "version", name: "round", version: "2.0.0" },
      { ...dependsOn("^2.0.0"), ...installed("2.0.0") },
      "passing",
    ],
    [{ type: "version", name: "round", version: "2.0.0" }, dependsOn("^2.0.0"), "failed"],
    [{ type: "version", name: "round" }, fix, "failed"],
  ])("%j, whatever its words", async (rule, edits, status) => {
    const files = { ...dependsOn("^1.0.0"), ...installed("1.0.0") };
    const run = await working({ files, criteria: [{ text: "It keeps to the rule", kind: "diff", rule }], edits });
    expect((await run.report()).criteria[0].status).toBe(status);
  });
});

it.each([
  ["edited", { "data/orders.db": "2" }],
  ["deleted", { data: null }],
  ["added to", { "data/more.db": "2" }],
])("a rule holds for an ignored folder that is %s", async (_, edits) => {
  const files = { ".gitignore": "data\n", "data/orders.db": "1" };
  const run = await working({
    prompt: `/raw ${BUG}. Don't touch data/`,
    files,
    edits: { ...edits, "src/cart.js": FIXED },
  });
  expect((await run.report()).problems).toMatchObject([
    { code: "rule-broken", text: expect.stringContaining("data/") },
  ]);
});
