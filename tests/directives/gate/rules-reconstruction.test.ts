import { describe, expect, it } from "vitest";
import { engineIn, shop } from "../../support/projects.js";

async function reconstruct(prompt: string, { mode = "max", answer = "" } = {}) {
  const engine = engineIn(shop());
  const first = await engine.work(prompt, { mode });
  const { data } = (answer ? await engine.answer(answer, { run: first.run }) : first).input;
  const criteria = data.reconstructed_ac.map(({ text }) => text);
  return { ...data, criteria, written: criteria.join("\n") };
}

describe("the goal", () => {
  it.each([
    ["Could you please add a --version flag to the cli?", "Add a --version flag to the cli."],
    ["rm -rf node_modules and reinstall", "Carry out “rm -rf node_modules and reinstall”."],
    ["implement docs/export-spec.md", "Build what `docs/export-spec.md` describes."],
    ["The logo in the header is tiny. Make it bigger.", "Make it bigger, given “The logo in the header is tiny”."],
    ["Fix the rounding bug in total() and add a currency column", /rounding bug.*add a currency column/],
    ["We use Express here. Add a health endpoint", "Add a health endpoint."],
    ["Why does the login redirect loop forever? Fix it.", /redirect loop forever”; fix it/],
  ])("of %j", async (prompt, goal) => {
    expect((await reconstruct(prompt)).goal).toMatch(goal);
  });

  it("takes the name from an answer in place of the pronoun", async () => {
    const { goal, reconstructed_ac } = await reconstruct("remove it", { answer: "the cookie banner" });
    expect(goal).toBe("Remove the cookie banner.");
    expect(reconstructed_ac[0].anchor).toBe("the cookie banner");
  });
});

describe("a part of the prompt gets a criterion of its own", () => {
  it.each([
    ["a list", "Add a CSV export with columns for id, customer name and total", "“id”, “customer name” and “total”"],
    ["a limit", "reject passwords shorter than 12 characters", "figure in “shorter than 12 characters”"],
    ["a condition", "send a reminder email if an invoice is overdue", "“if an invoice is overdue” is tried"],
    ["a reported case", "the login page shows a blank screen after logout", "reported case: “after logout”"],
    ["the expected value", "the orders endpoint returns 500 instead of 404", "now “404”"],
    ["a literal text", 'Add a toast saying "Saved" to the profile form', '"Saved" is matched'],
    ["a rider", "sort the orders table by date, newest first", "covers “newest first”"],
    [
      "a rule inside the order",
      "cache the prices without changing the API",
      "The diff keeps to “without changing the API”",
    ],
    ["a second git step", "commit this and push", "remote branch is at the local HEAD"],
  ])("%s", async (_, prompt, part) => {
    expect((await reconstruct(prompt)).criteria.slice(1).join("\n")).toContain(part);
  });
});

describe("no criterion claims", () => {
  it.each([
    ["a test for a command", "run the app locally", /test/],
    ["a test for prose", "update the README with install instructions", /test/],
    ["a fault in a wish", "Labels have to fit long notes. Customers tend to write a lot.", /fault/],
    ["a fix where logging is asked", "The mail worker crashes on boot. Add verbose logs to its start-up", /fault/],
    ["a command in a code change", "format prices with two decimals in the cart", /Carried out/],
    ["a wish in a report", "GET /api/orders returns 500 when the order does not exist", /as asked/],
    ["the end of a name that is to stay", "rename /login to /signin but keep a redirect from the old one", /old name/],
    ["what is put off", "Eventually I'd like user profiles. For now add a sightings endpoint", /profiles/],
    ["a line of output", 'Error: save failed\ncode: "permission-denied"\ncustomData: undefined', /customData|code:/],
    ["a new failing test for a clean-up", "clean up src/cart/total.ts", /fails before/],
  ])("%s", async (_, prompt, claim) => {
    const { criteria, written } = await reconstruct(prompt);
    expect(criteria.length).toBeGreaterThanOrEqual(3);
    expect(written).not.toMatch(claim);
  });
});

describe("no requirement is lost", () => {
  const items = "invoice refund coupon voucher shipment supplier warehouse review wishlist bundle".split(" ");

  it.each(["mini", "max"])("from a list longer than %s has room for", async (mode) => {
    const list = items.map((item) => `- a ${item} tab`).join("\n");
    const { written } = await reconstruct(`Add these tabs to the account page:\n${list}\nDon't touch src/cart/`, {
      mode,
    });
    for (const item of items) expect(written).toContain(`“a ${item} tab”`);
    expect(written).toContain("Don't touch src/cart/");
  });

  it.each([
    ["Add a slide export. no more than 4 slides", ["no more than 4 slides"]],
    ["Add an orders endpoint. Only admins can call it. No new dependencies.", ["Only admins", "No new dependencies"]],
    ["for every exporter file add a plain helper. They need doc comments", ["add a plain helper", "doc comments"]],
    ["agrega paginación a la lista de pedidos, 20 por página, sin tocar la API", ["20 por página", "sin tocar la API"]],
    ["头像上传限制在2MB以内，超过就提示文件过大", ["2MB以内", "提示文件过大"]],
    ["Fix these lint findings:\nsrc/cart/total.ts:3 remove the unused import", ["remove the unused import"]],
  ])("from %j", async (prompt, parts) => {
    const { written } = await reconstruct(prompt);
    for (const part of parts) expect(written).toContain(part);
  });

  it("when a sentence is taken for background", async () => {
    const { assumptions } = await reconstruct(
      "The warehouse scanners upload nightly batches. Add a retry queue for uploads",
    );
    expect(assumptions.join()).toMatch(/background.*warehouse scanners upload nightly batches/);
  });
});

it("reads an issue form by its headings", async () => {
  const { criteria, written } = await reconstruct(
    "Cart total is wrong with coupons\n\n## Steps to reproduce\n1. Add two items\n2. Apply coupon SAVE10\n\n## Expected\nTotal drops by 10%\n\n## Environment\nChrome 120 on macOS",
  );
  expect(criteria).toContain("The fault no longer follows from “Add two items” and “Apply coupon SAVE10”.");
  expect(criteria).toContain("The result meets “Total drops by 10%”.");
  expect(written).not.toContain("Chrome");
});

it("looks before a loss, wherever in the sentence it stands", async () => {
  const { written } = await reconstruct("Change the admin label to Staff and delete all users from production");
  expect(written).toMatch(/Before “[^”]*delete all users[^”]*”, a read-only command lists the data/);
});
