import { describe, expect, it } from "vitest";
import { engineIn, shop } from "../../support/projects.js";

async function reconstruct(prompt, { mode = "max", answer = "" } = {}) {
  const engine = engineIn(shop());
  const first = await engine.work(prompt, { mode });
  const { data } = (answer ? await engine.answer(answer, { run: first.run }) : first).input;
  const criteria = data.reconstructed_ac.map(({ text, kind }) => `${kind ?? "open"}: ${text}`);
  const rules = data.reconstructed_ac.flatMap(({ rule }) => rule ?? []);
  return { ...data, criteria, rules, written: criteria.join("\n") };
}

describe("the goal", () => {
  it.each([
    ["Could you please add a --version flag to the cli?", "Add a --version flag to the cli."],
    ["rm -rf node_modules and reinstall", "Act on “rm -rf node_modules and reinstall”."],
    ["Fix the rounding bug in total() and add a currency column", /rounding bug.*add a currency column/],
    ["We use Express here. Add a health endpoint", "Add a health endpoint."],
    ["Why does the login redirect loop forever? Fix it.", "Fix it (Why does the login redirect loop forever)."],
  ])("of %j", async (prompt, goal) => {
    expect((await reconstruct(prompt)).goal).toMatch(goal);
  });

  it("says what an answer named", async () => {
    const { goal } = await reconstruct("remove it", { answer: "the cookie banner" });
    expect(goal).toBe("Remove it (the cookie banner).");
  });
});

describe("the criteria are the prompt's own, and no more", () => {
  it.each([
    ["add a --json flag", ["change: Add a --json flag."]],
    [
      "Fix the rounding bug in total() and add a currency column",
      ["change: Fix the rounding bug in total().", "change: Add a currency column."],
    ],
    [
      "GET /api/orders returns 500 when the order does not exist",
      ["change: Fixed: “GET /api/orders returns 500 when the order does not exist”."],
    ],
    ['Error: save failed\ncode: "permission-denied"\ncustomData: undefined', ["change: Fixed: “Error: save failed”."]],
    [
      "Cart total is wrong with coupons\n\n## Steps to reproduce\n1. Add two items\n2. Apply coupon SAVE10\n\n## Expected\nTotal drops by 10%\n\n## Environment\nChrome 120 on macOS",
      ["change: Fixed: “Cart total is wrong with coupons”.", "change: Total drops by 10%."],
    ],
    ["refactor total() but keep the API", ["keep: Refactor total().", "keep: Keep the API."]],
    ["Rename getUser to loadUser", ["keep: Rename getUser to loadUser."]],
    ["speed up total() on big carts", ["measure: Speed up total() on big carts."]],
    ["The logo in the header is tiny. Make it bigger.", ["look: The logo in the header is tiny. Make it bigger."]],
    [
      "Import reports success, yet the preview table comes up blank",
      ["open: “Import reports success, yet the preview table comes up blank”."],
    ],
    [
      "total() is wrong for big carts\n\n- First cart: 900 apples\n\n## The expected behavior\nThe sum is exact",
      ["change: Fixed: “total() is wrong for big carts”.", "change: The sum is exact."],
    ],
    ["run the app locally", ["open: Run the app locally."]],
    ["add tests for src/cart/total.ts", ["open: Add tests for src/cart/total.ts."]],
    ["Eventually I'd like user profiles. For now add a sightings endpoint", ["change: Add a sightings endpoint."]],
  ])("for %j", async (prompt, criteria) => {
    expect((await reconstruct(prompt)).criteria).toEqual(criteria);
  });

  it("asks for no fix where only logging is wanted", async () => {
    const { written } = await reconstruct("The mail worker crashes on boot. Add verbose logs to its start-up");
    expect(written).toMatch(/^\w+: Add verbose logs to its start-up\.$/);
  });
});

describe("a rule for the diff", () => {
  const paths = (bans, target) => ({ type: "paths", targets: [target], exceptions: [], bans, whole: true });
  const reach = (path) => ({ type: "reach", paths: [path] });

  it.each([
    ["Bump lodash to 4.17.21", [{ type: "version", name: "lodash", version: "4.17.21" }]],
    ["add a CSV export, no new dependencies", [{ type: "no-new-dependency" }]],
    ["add a CSV export without adding any new packages", [{ type: "no-new-dependency" }]],
    ["add a CSV export. Don't touch migrations/.", [paths("any", "migrations/")]],
    ["add a CSV export. Only change src/cart/", [paths("only", "src/cart/")]],
    ["Add a discount field to src/cart/total.ts", [reach("src/cart/total.ts")]],
    ["update the README with install instructions", [reach("README*")]],
    ["Add cases for the coupon logic. Tests only.", [{ type: "files", allowed: "tests" }]],
  ])("follows from %j", async (prompt, rules) => {
    expect((await reconstruct(prompt)).rules).toEqual(rules);
  });

  it.each([
    "bump the timeout to 30",
    "update retries to 5",
    "total() in src/cart/total.ts ignores the discount",
    "Fix the crash in src/cart/total.ts",
    "add a tax helper like the one in src/cart/total.ts",
    "add a CSV export. No new dependencies except papaparse",
    "show a hint in the sidebar when a project has no dependencies",
  ])("does not follow from %j", async (prompt) => {
    const { rules, criteria } = await reconstruct(prompt);
    expect([rules, criteria.length > 0]).toEqual([[], true]);
  });
});

describe("no requirement is lost", () => {
  const items = "invoice refund coupon voucher shipment supplier warehouse review wishlist bundle".split(" ");

  it.each(["mini", "max"])("from a list longer than %s has room for", async (mode) => {
    const list = items.map((item) => `- a ${item} tab`).join("\n");
    const prompt = `Add these tabs to the account page:\n${list}\nDon't touch src/cart/`;
    const { written } = await reconstruct(prompt, { mode });
    for (const item of items) expect(written).toContain(`a ${item} tab`);
    expect(written).toContain("Don't touch src/cart/");
  });

  it.each([
    ["Add a slide export. no more than 4 slides", ["more than 4 slides"]],
    ["Add an orders endpoint. Only admins can call it. No new dependencies.", ["Only admins", "No new dependencies"]],
    ["for every exporter file add a plain helper. They need doc comments", ["add a plain helper", "doc comments"]],
    ["agrega paginación a la lista de pedidos, 20 por página, sin tocar la API", ["20 por página", "tocar la API"]],
    ["头像上传限制在2MB以内，超过就提示文件过大", ["2MB以内", "提示文件过大"]],
    ["Fix these lint findings:\nsrc/cart/total.ts:3 remove the unused import", ["remove the unused import"]],
  ])("from %j", async (prompt, parts) => {
    const { written } = await reconstruct(prompt);
    for (const part of parts) expect(written).toContain(part);
  });

  it("when a sentence is taken for background", async () => {
    const prompt = "The warehouse scanners upload nightly batches. Add a retry queue for uploads";
    const { assumptions } = await reconstruct(prompt);
    expect(assumptions.join()).toMatch(/background.*warehouse scanners upload nightly batches/);
  });
});
