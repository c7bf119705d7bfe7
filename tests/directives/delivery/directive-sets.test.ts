import { expect, it } from "vitest";
import * as z from "zod";
import { type DirectiveSet, defineStep } from "../../../src/index.js";
import { engineIn } from "../../support/projects.js";
import { repository } from "../../support/sandbox.js";
import { SHOP } from "./support.js";

const TYPO = 'Fix the typo "recieve" in README.md';

const docs: DirectiveSet<string> = {
  name: "docs",
  applies: ({ text }) => text.includes("README"),
  brief: {
    slot: { key: "audience", schema: z.string() },
    instruction: "Say who reads this page.",
    template: ["audience: <who>"],
    report: (audience) => [{ title: "Audience", lines: [audience] }],
  },
  steps: [
    defineStep({
      id: "words",
      async run({ changedFiles, runCommand, data }) {
        const paths = changedFiles()?.map(({ path }) => path) ?? [];
        const { output } = await runCommand(["node", "-p", "process.argv.slice(1).join()", ...paths]);
        return { outcome: "SUCCESS", text: `${data.request_type}: ${output.trim()}` };
      },
    }),
  ],
};

it("a program's set adds to the instruction, the submission, the steps and the report", async () => {
  const project = repository(SHOP);
  const engine = engineIn(project, { directiveSets: [docs], waitSeconds: Number.POSITIVE_INFINITY });
  expect((await engine.work(TYPO)).next).toContain("Say who reads this page.");
  project.write({ "README.md": "# Shop\n\nWe receive orders.\n" });
  await expect(engine.submit({ summary: "Done", audience: 1 })).rejects.toThrow("audience");
  await expect(engineIn(project).submit({ summary: "Done" })).rejects.toThrow('directive set "docs"');
  expect((await engine.submit({ summary: "Done", audience: "Buyers" })).status).toBe("done");
  expect(await engine.report()).toMatchObject({ directive_set: "docs", audience: "Buyers", design: null });
  const { text, request_type } = await engineIn(project).report();
  expect(text).toContain("### Audience\n\n- Buyers");
  expect(text).toContain(`### The words step\n\n${request_type}: README.md`);
  expect((await engine.report({ prose: false })).text).not.toContain("Buyers");

  await engine.work("Rename the column id to cart_id in migrations/001.sql. No plan");
  project.write({ "migrations/001.sql": "create table carts (cart_id int);\n" });
  expect((await engine.submit({ summary: "Done" })).outcomes).not.toHaveProperty("words");
});

it("a step's command outlasts the wait, and the step gets its event again", async () => {
  const project = repository(SHOP);
  const waits = "const t = setInterval(() => fs.existsSync('.git/go') && clearInterval(t), 20)";
  const slow = defineStep({
    id: "slow",
    after: "refine",
    async run({ event, runCommand, command }) {
      if (event.type !== "submit") return { ask: { instruction: "Submit.", command: command("submit") } };
      const { exit } = await runCommand(["node", "-e", waits]).catch(() => ({ exit: "swallowed" }));
      return { outcome: "SUCCESS", text: `${event.submission.name} ${exit}` };
    },
  });
  const hasty = engineIn(project, { steps: [slow], waitSeconds: 0 });
  await hasty.work(TYPO);
  expect((await hasty.submit({ name: "exit" })).next).toContain("still running");
  project.write({ ".git/go": "" });
  const view = await engineIn(project, { steps: [slow], waitSeconds: Number.POSITIVE_INFINITY }).resume();
  expect([view.step, view.text.split("\n")[0]]).toEqual(["implement", "exit 0"]);
});

it("a module's step takes work while it is halted, if it says so", () => {
  const project = repository({
    ...SHOP,
    ".agent-project-settings.yml": "work: {steps: [{module: review.mjs, after: refine}]}",
    "review.mjs": `export default { acceptsWorkWhileHalted: true, run: ({ event }) => event.type === "submit"
      ? { outcome: "SUCCESS" } : { outcome: "PARTIAL", halt: { code: "review", question: "Well?" } } };`,
  });
  project.run(["trust"]);
  expect(project.run(["work", TYPO]).status).toBe(3);
  expect(project.run(["submit", "--json"], { input: "a: 1" }).json.step).toBe("implement");
});
