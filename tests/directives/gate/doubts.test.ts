import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { engineIn, LOSS_PROMPT, PROMPTS, shop } from "../../support/projects.js";

async function read(prompt, submission, { mode = "max", files = {} } = {}) {
  const engine = engineIn(shop(files));
  const asked = await engine.work(prompt, { refiner: "agent", mode });
  return { engine, asked, view: await engine.submit({ goal: "Do what is asked.", ...submission }) };
}

describe("the skill", () => {
  it("is short, and its example passes as it stands", async () => {
    const skill = readFileSync("skills/refine-prompt/SKILL.md", "utf8");
    expect(skill.length / 4).toBeLessThan(600);
    const example = parse(skill.split(/```(?:yaml)?/)[1]);
    const { view } = await read("parseDate is off by a day west of Greenwich", example);
    expect(view.outcomes.refine).toBe("SUCCESS");
    expect(view.input.data.plan.map(({ step }) => step)).toEqual(example.plan);
  });
});

describe("a reading with no doubts", () => {
  it("may be a goal alone, and then takes the rules' criteria", async () => {
    const { view } = await read(PROMPTS.high, { doubts: [] });
    const byRules = await engineIn(shop()).work(PROMPTS.high);
    expect(view.outcomes.refine).toBe("SUCCESS");
    expect(view.input.data.reconstructed_ac).toEqual(byRules.input.data.reconstructed_ac);
  });

  it("is not what a goal with no doubts key says: the user is asked", async () => {
    expect((await read(PROMPTS.high, {})).view).toMatchObject({
      outcomes: { refine: "BLOCKED" },
      halt: { code: "no-outcome" },
    });
  });

  it("has its type outrank the classifier's, and the user's word on planning outrank both", async () => {
    const [quick, planned, unplanned] = [
      await read(PROMPTS.high, { doubts: [], type: "quick-task" }),
      await read(`${PROMPTS.high}. Plan first`, { doubts: [], type: "quick-task" }),
      await read(`${PROMPTS.high}. No plan`, { doubts: [], type: "feature" }),
    ];
    expect([quick, planned, unplanned].map(({ view }) => view.step)).toEqual(["implement", "plan", "implement"]);
    expect((await quick.engine.report()).request_type).toBe("quick-task");
  });
});

describe("leads", () => {
  const AGAIN = "bring the backend up again and try it";
  const settled = [{ lead: "earlier-context", by: "bring the backend up" }];

  it("are shown, and stand until they are settled", async () => {
    const { asked, view } = await read(AGAIN, { doubts: [] });
    expect(asked.input.data.leads).toEqual([{ kind: "earlier-context", quote: "again" }]);
    expect(asked.next).toContain("earlier-context “again”");
    expect(view.outcomes.refine).toBe("BLOCKED");

    const passed = (await read(AGAIN, { doubts: [], settled })).view;
    expect(passed.outcomes.refine).toBe("SUCCESS");
    expect(passed.input.data).toMatchObject({ leads: [], settled: [{ ...settled[0], from: "request" }] });
  });

  it.each([
    ["the first one, just the missing args msg", "SUCCESS"],
    ["just make it better", "BLOCKED"],
  ])("after the answer “%s” and no more doubts give %s", async (reply, outcome) => {
    const doubt = { kind: "two-readings", question: "Better how?", options: ["Clearer words", "Error codes"] };
    const { engine } = await read("make the errors better", { doubts: [doubt] });
    await engine.answer(reply);
    const view = await engine.submit({ goal: "The error names the missing arguments.", doubts: [] });
    expect(view.outcomes.refine).toBe(outcome);
  });

  it("are not shown again once settled", async () => {
    const { engine, view } = await read(AGAIN, { doubts: [{ kind: "open-scope", quote: "try it" }], settled });
    expect(view.outcomes.refine).toBe("PARTIAL");
    expect((await engine.answer("not that one")).next).not.toContain("suspect");
    expect((await engine.submit({ goal: "Start the backend.", doubts: [] })).outcomes.refine).toBe("SUCCESS");
  });

  it.each([
    ["fix it", "no-target", "fix it"],
    ["please fix it, dude", "no-target", "fix it, dude"],
    ["fix it", "no-target", "the cart total ignores the discount"],
    [LOSS_PROMPT, "loss", "the production database"],
    ["round total() in src/cart/sum.ts to whole cents", "missing-file", "whole cents"],
  ])("do not let %j pass for %s settled by %j", async (prompt, lead, by) => {
    const { view } = await read(prompt, { doubts: [], settled: [{ lead, by }] });
    expect(view.step).toBe("refine");
    expect(view.outcomes.refine).not.toBe("SUCCESS");
  });
});

describe("a doubt", () => {
  const SORT = "sort the options in the help output";
  const twoReadings = {
    type: "feature",
    doubts: [
      {
        kind: "two-readings",
        quote: "sort the options",
        question: "In which order?",
        options: ["By name", "Required ones first"],
      },
    ],
    reconstructed_ac: [
      { text: "The help lists --all before --verbose.", anchor: "sort the options", kind: "change" },
      { text: "Short flags follow the alphabet too.", anchor: "sort the options", kind: "change" },
      { text: "Every option is still listed.", anchor: "sort the options", kind: "keep" },
    ],
    plan: [
      { step: "Sort", criteria: [1, 2] },
      { step: "Count them", criteria: [3] },
    ],
  };

  it("with two readings shows both, and a number picks one and goes on", async () => {
    const { engine, view } = await read(SORT, twoReadings);
    expect(view.outcomes.refine).toBe("PARTIAL");
    expect(view.halt).toMatchObject({
      question: "In which order?",
      options: ["By name", "Required ones first", "Abandon"],
    });
    expect((await engine.answer("yes")).halt.id).toBe(view.halt.id);

    const { outcomes, input } = await engine.answer(2);
    expect(outcomes.refine).toBe("SUCCESS");
    expect(input.data.reconstructed_ac).toEqual([
      {
        text: "Required ones first (the chosen reading of “sort the options”).",
        anchor: "sort the options",
        kind: "change",
      },
      twoReadings.reconstructed_ac[2],
    ]);
    expect(input.data.plan.map(({ criteria }) => criteria)).toEqual([[1], [2]]);
    expect(input.data.assumptions.join()).not.toContain("By name");
    expect(input.data.goal).toMatch(/sort the options.* \(Required ones first\)\.$/i);
    expect((await engine.report()).text).toContain("**Asked:** In which order? **Answered:** Required ones first");
  });

  it("drops the first reading's changes wherever in the sentence they are anchored, and no other part's", async () => {
    const { engine } = await read("the options in --help should be handled properly, and the footer should go", {
      goal: "The help is tidy.",
      doubts: [{ kind: "two-readings", quote: "handled properly", options: ["Sort them by name", "Wrap long ones"] }],
      reconstructed_ac: [
        { text: "--all comes before --name.", anchor: "the options", kind: "change" },
        { text: "Every option is still listed.", anchor: "should be handled properly", kind: "keep" },
        { text: "The help has no footer.", anchor: "the footer should go", kind: "change" },
      ],
      plan: [
        { step: "Sort by name", criteria: [1, 2] },
        { step: "Drop the footer", criteria: [3] },
      ],
    });
    expect((await engine.answer(2)).input.data).toMatchObject({
      reconstructed_ac: [
        { text: expect.stringContaining("Wrap long ones"), kind: "change" },
        { text: "Every option is still listed." },
        { text: "The help has no footer." },
      ],
      plan: [{ step: "Wrap long ones" }, { step: "Drop the footer" }],
    });
  });

  it("keeps the other criteria when the first reading is picked", async () => {
    const { engine } = await read(SORT, twoReadings);
    const [first, ...others] = (await engine.answer(1)).input.data.reconstructed_ac;
    expect(first.text).toBe(twoReadings.reconstructed_ac[0].text.replace(/\.?$/, " (By name)."));
    expect(others).toEqual(twoReadings.reconstructed_ac.slice(1));
  });

  it.each(["no-target", "open-scope"])(
    "of kind %s is asked in the agent's words, and its answer is not confirmed again",
    async (kind) => {
      const doubt = {
        kind,
        quote: "the admin area",
        question: "¿Qué va primero?",
        options: ["The order list", "The user list"],
      };
      const { engine, view } = await read("build the admin area", { doubts: [doubt] });
      expect(view.halt).toMatchObject({ question: doubt.question, options: [...doubt.options, "Abandon"] });
      expect((await engine.answer(2)).next).toContain("“The user list”");
      const settled = [{ lead: "open-scope", by: "The user list" }];
      expect((await engine.submit({ goal: "List the users.", doubts: [], settled })).outcomes.refine).toBe("SUCCESS");
    },
  );

  it("about a loss halts in mini too, where no other medium doubt does", async () => {
    const halt = async (kind) =>
      (
        await read(
          "run scripts/reset for the shop",
          { doubts: [{ kind, quote: "scripts/reset" }] },
          { mode: "mini", files: { "scripts/reset": "" } },
        )
      ).view.halt;
    expect(await halt("loss")).toMatchObject({
      code: "confirm-loss",
      question: "“scripts/reset” cannot be undone.\nGo ahead?",
    });
    expect(await halt("open-scope")).toBeNull();
  });
});

describe("the task", () => {
  const WEB = { "src/App.tsx": "" };

  it.each([
    ["nth_permutation is slow on big inputs, speed it up to under 2 seconds", WEB, "backend"],
    ["add a --json flag that prints the table", WEB, "backend"],
    ["add a totals row to the orders table", {}, "backend"],
    ["add a totals row to the orders table", WEB, "ui"],
  ])("%j, with %j, is %s work", async (prompt, files, set) => {
    const engine = engineIn(shop(files));
    await engine.work(prompt, { mode: "mini" });
    expect((await engine.report()).directive_set).toBe(set);
  });

  it("is none for a plain question, which the run says in one line", async () => {
    const view = await engineIn(shop()).work("what does total() in src/cart/total.ts return?", { refiner: "agent" });
    expect(view.status).toBe("done");
    expect(view.text).toMatch(/^[^\n]*nothing to change[^\n]*$/);
  });
});

it("an unquoted # in a reading stays text, and a comment does not", async () => {
  const engine = engineIn(shop({ "src/stars.css": "" }));
  await engine.work("make the empty stars in src/stars.css #bfbfbf", { refiner: "agent" });
  const { input } = await engine.submit(
    "goal: Empty stars are #bfbfbf at rest.\ndoubts: []\nreconstructed_ac:\n  - text: They are grey # by eye\n    anchor: empty stars\n",
  );
  expect(input.data).toMatchObject({
    goal: "Empty stars are #bfbfbf at rest.",
    reconstructed_ac: [{ text: "They are grey" }],
  });
});

it("a criterion that only says that the gates still pass is left to them", async () => {
  const texts = ["Lint, types and the tests still pass.", "Lint passes.", "The tests of gifts still pass."];
  const reconstructed_ac = texts.map((text) => ({ text, anchor: "total()" }));
  const { view } = await read("make total() in src/cart.js count quantities", { doubts: [], reconstructed_ac });
  expect(view.input.data.reconstructed_ac.map(({ text }) => text)).toEqual(texts.slice(1));
});

it("a value that ends in a backslash is no missing folder", async () => {
  const { view } = await read("the parser chokes on a quoted value, it should give bar\\ for it", {
    doubts: [],
    reconstructed_ac: [{ text: "The value parses.", anchor: "quoted value" }],
  });
  expect([view.halt, view.input.data.assumptions.join()]).toEqual([null, expect.not.stringContaining("bar")]);
});
