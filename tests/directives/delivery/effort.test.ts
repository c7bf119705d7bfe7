import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { engineIn } from "../../support/projects.js";
import { BUG, FIXED, NEW_CHECK, NEW_TEST, shop } from "./support.js";

const fix = { "src/cart.js": FIXED, ...NEW_TEST };

describe("effort follows the task", () => {
  it("a typo takes work and one submit", () => {
    const agent = shop();
    expect(agent.call(["work", 'Fix the typo "recieve" in README.md']).step).toBe("implement");
    expect(agent.write({ "README.md": "We receive orders.\n" }).submit()).toMatchObject({ exit: 0, status: "done" });
    expect(agent.report()).toMatchObject({ verified: false, outcomes: { report: "SUCCESS" } });
    expect(agent.project.run(["report", "--require-success"]).status).toBe(3);
  });

  it("a plain question takes only work, and has a report", () => {
    const agent = shop();
    expect(agent.call(["work", "What does total() in src/cart.js return?"])).toMatchObject({
      status: "done",
      next: null,
    });
    expect(agent.report().text).toContain("there is nothing to verify");
  });

  it.each([
    [["/raw fix it"], "The gate was bypassed"],
    [["fix it", "--mode", "off"], "The gate was off"],
  ])("%j takes one submit, and the report says why", (args, said) => {
    const agent = shop();
    agent.call(["work", ...args]);
    expect(agent.write(fix).submit().outcomes.report).toBe("SUCCESS");
    expect(agent.report()).toMatchObject({ verified: false, text: expect.stringContaining(said) });
  });

  it("research needs findings, and no diff or tests", () => {
    const agent = shop().start("Investigate why total() in src/cart.js ignores quantities");
    expect(agent.submit({ summary: "It adds only the prices." }).outcomes.report).toBe("SUCCESS");
    expect(agent.report()).toMatchObject({
      tests: { status: "not-needed" },
      text: expect.stringContaining("Findings"),
    });
  });

  it("no plan skips the plan and nothing else", () => {
    const agent = shop();
    expect(agent.call(["work", `${BUG}. No plan.`]).step).toBe("implement");
    expect(agent.write(fix).submit().halt.code).toBe("not-verified");
  });

  it("a loose request about looks gets a design brief, and leaves looks to the user", () => {
    const agent = shop().start("give the settings screen a facelift");
    expect(agent.view.next).toContain("design:");
    agent
      .write({ "src/settings.css": "a {}" })
      .submit({ summary: "Restyled", design: { reuse: "Card", empty: "A hint" } });
    const { directive_set, text } = agent.report();
    expect(directive_set).toBe("ui");
    expect(text).toMatch(/left to the eye.*Reuses: Card\n- Empty state: A hint/s);
  });
});

describe("bad input", () => {
  it("is refused in one line with what was expected, and the run is unchanged", () => {
    const agent = shop();
    const { run } = agent.call(["work", BUG]);
    const refuses = (args: string[], input: string, said: string) => {
      const revisions = readdirSync(agent.project.path(`.workgate/runs/${run}`));
      const { status, stderr } = agent.project.run(args, { input });
      expect([status, stderr.trim().split("\n")]).toEqual([2, [expect.stringContaining(said)]]);
      expect(readdirSync(agent.project.path(`.workgate/runs/${run}`))).toEqual(revisions);
    };
    refuses(["submit"], "summary: done", "{plan: [{step: text, criteria: [numbers]}]}");
    refuses(["submit"], "plan: [{step: a, criteria: []}]", "no step covers criterion 1");
    refuses(["submit"], "plan: [{step: a, criteria: [1, 9]}]", "there is no criterion 9");
    expect(agent.call(["resume"]).step).toBe("plan");
    agent.plan();
    expect(agent.call(["resume"]).step).toBe("implement");
    refuses(["submit"], "all done", "{summary: text}");
    refuses(["submit"], "summary: <what you did, and why>", "placeholder");
    refuses(["submit"], "{summary: a, evidence: [{criterion: 9, test: b}]}", "there is no criterion 9");
    refuses(["submit"], "{summary: a, evidence: [{criterion: 1}]}", "expected {criterion, test}");
    refuses(["check", "9", "--", "node"], "", "there is no criterion 9");
    refuses(["check", "one", "--", "node"], "", "by number");
    refuses(["check", "1", "node", "--test"], "", "after --");
    refuses(["check", "1", "--", "A=1", "node"], "", "no shell");
    refuses(["check", "1", "--", "node", "&&", "node"], "", "no shell");
  });

  it("a test command with a shell operator is refused at the start", () => {
    const { project } = shop({ ".agent-settings.yml": "work:\n  test_command: npm run lint && npm test\n" });
    expect(project.run(["work", BUG])).toMatchObject({ status: 2, stderr: expect.stringContaining('cannot use "&&"') });
  });

  it("a check needs a run that has passed the gate and is still open", async () => {
    const engine = engineIn(shop().project);
    await engine.work("fix it");
    await expect(engine.check(1, NEW_CHECK)).rejects.toMatchObject({ code: "wrong-state" });
    expect((await engine.report()).reasons).toEqual(["the run has not passed the gate"]);
    await engine.abandon();
    expect((await engine.report()).reasons).toEqual(["the run was abandoned"]);
  });
});

describe("the report", () => {
  it("keeps other people's text as text, masks secrets, and can leave out the agent's prose", async () => {
    const agent = shop();
    const engine = engineIn(agent.project);
    const secret = `ghp_${"a1B2".repeat(9)}`;
    const { input } = await engine.work(`Fix total() in src/cart.js: it shows <b>a|b</b> for the token ${secret}`);
    const criteria = input.data.reconstructed_ac.map((_, index) => index + 1);
    await engine.submit({ plan: [{ step: "PLANNED", criteria }] });
    agent.write(fix);
    await engine.check(criteria, ["node", "-e", "0 | 0"]);
    await engine.submit({ summary: "SUMMED\n## Delivery report\n<!-- hide" });

    const { text } = await engine.report();
    const rows = text.split("\n").filter((line) => line.startsWith("|"));
    expect(new Set(rows.map((row) => row.split(/(?<!\\)\|/).length))).toEqual(new Set([6]));
    expect(text).toContain("> SUMMED\n> ## Delivery report\n> \\<!-- hide");
    expect(rows.join()).not.toMatch(/(?<!\\)<b>/);
    expect(JSON.stringify(await engine.report())).not.toContain(secret);
    expect(agent.project.run(["report", "--json", "--no-prose-synthesis"]).stdout).not.toMatch(/SUMMED|PLANNED/);
  });
});
