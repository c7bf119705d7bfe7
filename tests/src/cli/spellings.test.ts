import { describe, expect, it } from "vitest";
import { expectRefusal } from "../../support/projects.js";
import { folder, repository } from "../../support/sandbox.js";

describe("--mode", () => {
  it.each(["OFF", "false"])("takes %s, as a settings file does", (mode) => {
    const { status, json } = folder().run(["work", "fix it", "--mode", mode, "--json"]);
    expect([status, json.input.data.confidence]).toEqual([0, { band: "high", score: 1 }]);
  });

  it("names the allowed values", () => {
    expectRefusal(folder().run(["work", "fix it", "--mode", "most"]), /off, mini, max/);
  });
});

describe("the bypass prefix in a verdict", () => {
  it("is not read as a path", () => {
    const project = folder();
    expect(project.run(["score", "/raw fix it", "--json"]).json).toEqual(
      project.run(["score", "fix it", "--json"]).json,
    );
  });

  it("is not read as a path by triage, whose gate still skips it", () => {
    const { stdout } = folder().run(["triage", "--stdin", "--json"], { input: "/raw fix it\n" });
    expect(JSON.parse(stdout)).toMatchObject({ band: "low", gate: "skip" });
  });

  it.each(["score", "classify"])("is an empty prompt to %s when it stands alone", (command) => {
    expectRefusal(folder().run([command, "/raw"]), /empty/);
  });
});

describe("an agent's reconstruction", () => {
  const reconstruction = (text = "total() still returns a number", anchor = "Keep the API") =>
    JSON.stringify({
      goal: "total() applies the discount.",
      reconstructed_ac: [
        { text: "total() of 100 with a discount of 10% is 90", anchor: "ignores the discount" },
        { text: "total() with no discount is unchanged", anchor: "src/total.ts" },
        { text, anchor },
      ],
    });
  const submit = (input) => {
    const project = repository({ "src/total.ts": "" });
    project.run(["work", "Fix total() in src/total.ts: it ignores the discount. Keep the API", "--refiner", "agent"]);
    return project.run(["submit", "--json"], { input });
  };

  it.each([
    ["comes in a Markdown fence", `\n\`\`\`json\n${reconstruction()}\n\`\`\`\n`],
    ["names a generic type", reconstruction("total() still returns Promise<number>")],
    ["labels an anchor", reconstruction(undefined, "constraint: Keep the API")],
  ])("passes when it %s", (_, input) => {
    expect(submit(input).json.outcomes.refine).toBe("SUCCESS");
  });

  it("goes back with a real placeholder", () => {
    expect(submit(reconstruction("total() returns <the amount>")).json.next).toMatch(/<the amount> is a placeholder/);
  });

  it("is told in plain words of a second document", () => {
    expectRefusal(submit("goal: g\n---\nconstraints: []\n"), /line 2: .*remove the --- line/);
  });

  it("is told what a criterion looks like", () => {
    expectRefusal(
      submit("{goal: g, reconstructed_ac: [{criterion: x}]}"),
      /\{text, anchor, kind\}.*reconstructed_ac\.0\.text: it is missing/,
    );
  });
});
