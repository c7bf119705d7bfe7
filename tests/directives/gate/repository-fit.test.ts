import { symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { engineIn, shop } from "../../support/projects.js";
import { folder, repository } from "../../support/sandbox.js";

const work = (sandbox, prompt, options = {}) => engineIn(sandbox, options).work(prompt);

describe("names against the repository", () => {
  it("halts on a missing file, with the nearest real name", async () => {
    const { halt, text } = await work(shop(), "fix the crash in src/cart/totl.ts");
    expect(halt).not.toBeNull();
    expect(text).toMatch(/src\/cart\/totl\.ts is not in the repository.*src\/cart\/total\.ts/);
  });

  it("lets an answer put the real name in its place", async () => {
    const engine = engineIn(shop());
    await engine.work("fix the crash in src/nope/ghost.ts");
    const { data } = (await engine.answer("I meant src/cart/total.ts")).input;
    expect(data.confidence.band).toBe("high");
    expect(data.goal).toContain("src/cart/total.ts");
    expect(JSON.stringify([data.goal, data.assumptions])).not.toContain("ghost");
  });

  it("leaves alone a longer name that holds the corrected one", async () => {
    const engine = engineIn(shop({ "src/subtotals.ts": "", "totals.tsx": "" }));
    await engine.work("fix the rounding in totals.ts. Do not touch src/subtotals.ts or totals.tsx");
    const { data } = (await engine.answer("src/cart/total.ts")).input;
    expect(data.goal).toBe("Fix the rounding in src/cart/total.ts.");
    expect(data.hard_rules[0].rule.targets).toEqual(["src/subtotals.ts", "totals.tsx"]);
  });

  it("asks for a target beside a new link that leads to itself", async () => {
    const sandbox = shop();
    symlinkSync("loop", sandbox.path("loop"));
    expect((await work(sandbox, "fix it")).halt.code).toBe("no-target");
  });

  it.each([
    ["a spec that exists", "implement docs/export-spec.md"],
    ["a file to be created", "create src/cart/tax.ts with a vat() function that adds 19%"],
    ["a file that is not committed yet", "fix the rounding in src/cart/fresh.ts"],
    ["an ignored file", "fix the port number in local/dev.config.ts"],
    ["a path alias", "fix the rounding in @/cart/total.ts"],
  ])("finds no fault with %s", async (_, prompt) => {
    const sandbox = shop({
      ".gitignore": "local/\n",
      "tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}',
    });
    const { halt, input } = await work(sandbox.write({ "src/cart/fresh.ts": "", "local/dev.config.ts": "" }), prompt);
    expect(halt).toBeNull();
    expect(input.data.assumptions.join()).not.toContain("not in the repository");
  });

  it("compares nothing outside git", async () => {
    expect((await work(folder(), "fix the crash in src/nope/ghost.ts")).halt).toBeNull();
  });

  it("notes a script that the project does not have", async () => {
    const { input } = await work(shop(), "make `npm run lintt` exit 0 on src/cart/total.ts");
    expect(input.data.assumptions).toContain("assumes: lintt is not one of the project's scripts, and lint is meant");
  });

  it("notes a route that no file serves, and no other", async () => {
    const sandbox = repository({
      "package.json": '{"dependencies": {"next": "15"}}',
      "app/api/orders/route.ts": "",
      "app/(shop)/items/[id]/page.tsx": "",
    });
    const assumed = async (prompt) => (await work(sandbox, prompt)).input.data.assumptions.join("\n");
    expect(await assumed("GET /api/order returns 500 for an empty cart")).toContain("/api/orders is meant");
    expect(await assumed("GET /items/42 returns 500 for an empty cart")).not.toContain("not a route");
  });
});
