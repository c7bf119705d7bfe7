import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { defineStep } from "../../../src/index.js";
import { engineIn } from "../../support/projects.js";
import { CHECKOUT } from "../../support/sandbox.js";
import { BUG, FIXED, NEW_CHECK, NEW_TEST, shop } from "./support.js";

const fix = { "src/cart.js": FIXED, ...NEW_TEST };

function documentedProject() {
  const example = readFileSync(join(CHECKOUT, "docs/library.md"), "utf8").split("## A step of your own")[1];
  const block = (language: string) => example.split(`\`\`\`${language}\n`)[1].split("\n```")[0];
  const agent = shop({
    "CHANGELOG.md": "# Changes\n",
    "steps/changelog.mjs": block("js"),
    ".agent-project-settings.yml": block("yaml"),
  });
  mkdirSync(agent.project.path("node_modules"));
  symlinkSync(CHECKOUT, agent.project.path("node_modules/workgate"), "junction");
  return agent;
}

describe("the documented step", () => {
  it("holds the run until it is met, once the project is trusted", () => {
    const agent = documentedProject();
    expect(agent.project.run(["trust"]).stdout).toContain("steps/changelog.mjs");
    agent.start().write(fix).check(NEW_CHECK);
    expect(agent.submit()).toMatchObject({ step: "changelog", next: expect.stringContaining("Update CHANGELOG.md") });
    agent.write({ "CHANGELOG.md": "## Unreleased\n" });
    expect(agent.call(["resume"]).outcomes).toMatchObject({ changelog: "SUCCESS", report: "SUCCESS" });
    expect(agent.report().verified).toBe(true);
  });

  it("is not loaded before trust, after an edit, or after trust is taken back", () => {
    const agent = documentedProject();
    const { project } = agent;
    expect(project.run(["work", BUG]).stderr).toContain("workgate trust");
    project.run(["abandon"]);
    project.run(["trust"]);
    agent.start().write({ ...fix, "steps/changelog.mjs": "process.exit(9)" });
    expect(project.run(["submit"], { input: "summary: done" })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("not trusted"),
    });
    project.run(["trust"]);
    expect(project.run(["trust", "--revoke", "--json"]).json.trusted).toBe(false);
    expect(project.run(["resume"]).status).toBe(2);
  });
});

describe("a program's own step", () => {
  async function runWith(step) {
    const agent = shop();
    const engine = engineIn(agent.project, { steps: [step] });
    await engine.work(`${BUG}. No plan.`);
    agent.write(fix);
    await engine.check([1], NEW_CHECK);
    return { agent, engine, view: await engine.submit({ summary: "done" }) };
  }

  it("can halt for the user, and an edit meanwhile is tested again", async () => {
    const halt = { code: "sign-off", question: "Ship it?" };
    const run = ({ event }) => (event.type === "answer" ? { outcome: "SUCCESS" } : { outcome: "BLOCKED", halt });
    const { agent, engine, view } = await runWith(defineStep({ id: "sign-off", run }));
    expect(view.outcomes).toMatchObject({ verify: "SUCCESS", "sign-off": "BLOCKED" });
    agent.write({ "src/cart.js": "" });
    expect(await engine.answer("yes")).toMatchObject({ step: "test", status: "awaiting_agent" });
  });

  it("after the report does not hide from the list that the run is verified", async () => {
    const { agent } = await runWith(defineStep({ id: "notify", after: "report", run: () => ({ outcome: "SUCCESS" }) }));
    expect(agent.project.run(["list"]).stdout).toContain("  verified  ");
  });

  it.each([{ proceed: true }, { end: true }])("that falls short with %j leaves the run unverified", async (how) => {
    const { engine } = await runWith(defineStep({ id: "lint", run: () => ({ outcome: "PARTIAL", ...how }) }));
    expect(await engine.report()).toMatchObject({
      status: "done",
      verified: false,
      reasons: expect.arrayContaining(["the lint step is PARTIAL"]),
    });
  });
});
