import { describe, expect, it } from "vitest";
import { pathRulesOf } from "../../../scoring/reading/path-rules.js";
import { read } from "../../../scoring/reading/read.js";

const rulesIn = (prompt: string) => pathRulesOf(read(prompt));

describe("path rules", () => {
  it.each([
    ["Fix total(). Don't touch migrations/.", "any", ["migrations/"]],
    ["dont touch `src/a.ts`, src/b.ts or **/*.snap", "any", ["src/a.ts", "src/b.ts", "**/*.snap"]],
    ["do not edit config/locales or .env", "any", ["config/locales", ".env"]],
    ["never modify src\\legacy\\db.js", "any", ["src/legacy/db.js"]],
    ["leave package.json as it is", "any", ["package.json"]],
    ["vendor/ is off-limits", "any", ["vendor/"]],
    ["src/api.ts must not change", "any", ["src/api.ts"]],
    ["don't touch the billing folder because it is generated", "any", ["billing"]],
    ["don't touch the load-tests folder", "any", ["load-tests"]],
    ["no changes to LICENSE", "any", ["LICENSE"]],
    ["don't change the existing tests", "existing", ["tests"]],
    ["do not delete anything in data/", "deletion", ["data/"]],
    ["only change src/cart.ts", "only", ["src/cart.ts"]],
    ["don't touch anything outside src/", "only", ["src/"]],
    ["fix it without touching a.ts", "any", ["a.ts"]],
    ["the total is wrong, fix it without editing a.ts", "any", ["a.ts"]],
    ["fix the rounding without deleting old.ts", "deletion", ["old.ts"]],
    ["arregla el total sin tocar db/schema.sql", "any", ["db/schema.sql"]],
    ["Behebe den Fehler, ohne config.yml zu ändern", "any", ["config.yml"]],
    ["ne touche pas à src/api.ts", "any", ["src/api.ts"]],
    ["não mexa em src/api.ts", "any", ["src/api.ts"]],
    ["не трогай migrations/", "any", ["migrations/"]],
    ["不要修改migrations/目录下的文件", "any", ["migrations/"]],
    ["src/api.tsは変更しないでください", "any", ["src/api.ts"]],
  ])("%s", (prompt, bans, targets) => {
    const rules = rulesIn(prompt);
    expect(rules).toMatchObject([{ bans, targets, exceptions: [], whole: true }]);
    expect(prompt).toContain(rules[0]?.quote);
  });

  it.each([
    "don't change the API in a.ts",
    "don't change the signature in a.ts or b.ts",
    "config.json is not updated",
    "saving does not change config.json",
    "the build fails without touching dist/",
    "why can't I edit a.ts?",
    "update a.ts and b.ts",
    "don't touch the api",
    "only change the colour in a.css",
    "don't touch src/ except where needed",
  ])("finds none in: %s", (prompt) => {
    expect(rulesIn(prompt)).toEqual([]);
  });

  it("quotes only the rule at the end of a request", () => {
    expect(rulesIn("fix it without touching a.ts")[0]?.quote).toBe("without touching a.ts");
  });

  it("keeps exceptions, and says when a rule is about more than its paths", () => {
    expect(rulesIn("don't touch src/ except src/a.ts")).toMatchObject([
      { targets: ["src/"], exceptions: ["src/a.ts"] },
    ]);
    expect(rulesIn("don't change a.ts or the public API")).toMatchObject([{ targets: ["a.ts"], whole: false }]);
  });
});
