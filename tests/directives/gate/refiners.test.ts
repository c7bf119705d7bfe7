import { describe, expect, it } from "vitest";
import { engineIn, expectRefusal, shop } from "../../support/projects.js";
import { scriptedModel } from "../../support/scripted-model.js";

const PROMPT = "Make total() in src/cart/total.ts round to whole cents. Don't touch src/orders/";
const GOOD = {
  goal: "total() gives whole cents.",
  constraints: ["src/cart/total.ts", "Don't touch src/orders/"],
  reconstructed_ac: [
    { text: "total() of 0.1 and 0.2 is 0.3.", anchor: "round to whole cents" },
    { text: "The rounding is in src/cart/total.ts.", anchor: "src/cart/total.ts" },
    { text: "No file under src/orders/ changes.", anchor: "Don't touch src/orders/" },
  ],
  assumptions: ["assumes: a half cent rounds up"],
};
const withCriterion = (criterion) => ({ ...GOOD, reconstructed_ac: [...GOOD.reconstructed_ac, criterion] });

async function submitted(prompt, submission, sandbox = shop()) {
  const engine = engineIn(sandbox);
  await engine.work(prompt, { refiner: "agent" });
  return engine.submit(submission);
}

describe("the agent refiner", () => {
  it("is told the skill and the command, and hands in YAML", () => {
    const sandbox = shop();
    const asked = sandbox.run(["work", PROMPT, "--refiner", "agent", "--json"]);
    expect(asked).toMatchObject({ status: 0, json: { step: "refine", outcomes: {}, halt: null } });
    expect(asked.json.next).toContain(`workgate submit --run ${asked.json.run}`);

    const yaml = `goal: ${GOOD.goal}\nreconstructed_ac: ${JSON.stringify(GOOD.reconstructed_ac)}\nassumptions:\n  - assumes: a half cent rounds up\n`;
    const { outcomes, input } = sandbox.run(["submit", "--json"], { input: yaml }).json;
    expect(outcomes.refine).toBe("SUCCESS");
    expect(input.data).toMatchObject({
      raw: PROMPT,
      refined_by: "agent",
      assumptions: [...GOOD.assumptions, "assumes: stack=express@4"],
    });
  });

  it("refuses the wrong shape with the right one, and leaves the run as it was", () => {
    const sandbox = shop();
    const before = sandbox.run(["work", PROMPT, "--refiner", "agent", "--json"]).json;
    expectRefusal(sandbox.run(["submit"], { input: "summary: done" }), /expects \{goal: .*reconstructed_ac/);
    expectRefusal(sandbox.run(["submit"], { input: "goal: [" }), /not valid YAML or JSON/);
    expectRefusal(sandbox.run(["submit"], { input: "goal: fixed: it rounds" }), /line 1.*put that text in quotes/);
    expectRefusal(sandbox.run(["submit"]), /empty/);
    expect(sandbox.run(["status", "--json"]).json).toEqual(before);
  });

  it.each([
    [
      "a placeholder",
      withCriterion({ text: "total() of <some input> is rounded.", anchor: "total()" }),
      /<some input> is a placeholder/,
    ],
    ["a TODO", { ...GOOD, goal: "TODO" }, /TODO is a placeholder/],
    [
      "an invented anchor",
      withCriterion({ text: "Totals are cached.", anchor: "cache the total" }),
      /neither in the prompt/,
    ],
    ["an inferred constraint", { ...GOOD, constraints: ["use decimal.js"] }, /not in the prompt's exact words/],
    [
      "an invented doubt",
      { ...GOOD, doubts: [{ kind: "loss", quote: "drop the table" }] },
      /not in the prompt's exact words/,
    ],
    ["a plan left as a template", { ...GOOD, plan: ["<what you will do>"] }, /is a placeholder/],
  ])("sends back %s with the reason", async (_, submission, reason) => {
    const { next, outcomes } = await submitted(PROMPT, submission);
    expect(next).toMatch(reason);
    expect(outcomes).toEqual({});
  });

  it("sends back all faults at once", async () => {
    const bad = {
      goal: "TODO",
      constraints: ["use decimal.js"],
      reconstructed_ac: [{ text: "It is cached.", anchor: "cache" }],
    };
    expect((await submitted(PROMPT, bad)).next.match(/^- /gm)).toHaveLength(3);
  });

  it("mends form: a loose constraint, a platitude, no anchor, few criteria and a plan that misses some", async () => {
    const { outcomes, input } = await submitted(PROMPT, {
      goal: GOOD.goal,
      type: "bugfix",
      constraints: ["Make total()", "whole cents"],
      reconstructed_ac: ["The code works correctly.", { text: "0.1 and 0.2 total whole cents.", kind: "change" }],
      plan: [{ step: "Add a test", criteria: [2, 9] }, "Round"],
    });
    expect(outcomes.refine).toBe("SUCCESS");
    expect(input.data.assumptions[0]).toContain("Make total()");
    expect(input.data.reconstructed_ac).toMatchObject([
      { text: "0.1 and 0.2 total whole cents.", anchor: "whole cents", kind: "change" },
      { anchor: "Don't touch src/orders/" },
    ]);
    expect(input.data.plan).toEqual([
      { step: "Add a test", criteria: [1] },
      { step: "Round", criteria: [2] },
    ]);
  });

  it("gives a diff criterion the rule of the user's words, whatever rule the agent gave", async () => {
    const criterion = { text: "package.json gains nothing.", anchor: "new dependencies", kind: "diff" };
    const { input } = await submitted("Round total() in src/cart/total.ts to cents. No new dependencies", {
      goal: GOOD.goal,
      doubts: [],
      reconstructed_ac: [{ ...criterion, rule: { type: "reach", paths: ["src"] } }],
    });
    const rule = { type: "no-new-dependency" };
    expect(input.data.reconstructed_ac[0]).toEqual({ ...criterion, rule });
    expect(input.data.hard_rules).toEqual([{ quote: "No new dependencies", rule }]);
  });

  it("allows a marker that is the user's own", async () => {
    const criteria = ["The TODO is gone.", "<Button> still renders.", "The line above the TODO stays."];
    const submission = {
      goal: "Remove the TODO.",
      reconstructed_ac: criteria.map((text) => ({ text, anchor: "the TODO" })),
    };
    expect((await submitted("remove the TODO above <Button> in src/cart/total.ts", submission)).outcomes.refine).toBe(
      "SUCCESS",
    );
  });

  it("restores a prohibition that was left out", async () => {
    const criteria = [
      ...GOOD.reconstructed_ac.slice(0, 2),
      { text: "total() of 1.005 is 1.01.", anchor: "whole cents" },
    ];
    const { data } = (await submitted(PROMPT, { ...GOOD, constraints: [], reconstructed_ac: criteria })).input;
    expect(data.constraints).toContain("Don't touch src/orders/");
    expect(data.reconstructed_ac.at(-1).anchor).toBe("Don't touch src/orders/");
  });

  it("earns nothing with filler", async () => {
    const filler = ["it should work", "it should be fast", "it should look good"];
    const { outcomes, input } = await submitted("build me an app", { goal: "Build an app.", reconstructed_ac: filler });
    expect([outcomes.refine, input.data.reconstructed_ac]).toEqual(["BLOCKED", []]);
  });

  it("lifts a vague prompt with a real target only as far as a confirmation", async () => {
    const anchor = "assumes: target=src/cart/total.ts";
    const criteria = ["total() counts the discount.", "An empty cart totals 0.", "A negative price throws."];
    const submission = {
      goal: "Fix total().",
      assumptions: [anchor],
      reconstructed_ac: criteria.map((text) => ({ text, anchor })),
    };
    const { outcomes, text } = await submitted("fix it", submission);
    expect(outcomes.refine).toBe("PARTIAL");
    expect(text).toContain(anchor);
  });

  it("has a file that it made up pointed out", async () => {
    const { input } = await submitted(
      PROMPT,
      withCriterion({ text: "src/cart/totals.ts still exports total().", anchor: "total()" }),
    );
    expect(input.data.assumptions.join()).toContain("src/cart/totals.ts is not in the repository");
  });
});

describe("the model refiner", () => {
  const work = async (...replies) => {
    const model = scriptedModel(...replies);
    const warnings = [];
    const view = await engineIn(shop(), { model, onWarning: (warning) => warnings.push(warning) }).work(PROMPT);
    return { data: view.input.data, requests: model.requests, warnings };
  };

  it("makes one call", async () => {
    const { data, requests, warnings } = await work(GOOD);
    expect(data).toMatchObject({ goal: GOOD.goal, refined_by: "model" });
    expect([requests.length, warnings]).toEqual([1, []]);
  });

  it("is told the leads, and can hand in a doubt", async () => {
    const doubt = { kind: "no-target", quote: "it", question: "Which page is slow?" };
    const model = scriptedModel({ goal: "Speed something up.", doubts: [doubt] });
    const { halt } = await engineIn(shop(), { model }).work("make it faster");
    expect(JSON.parse(model.requests[0].user).leads).toEqual([{ kind: "no-target", quote: "it" }]);
    expect(halt.question).toBe(doubt.question);
  });

  it("repairs once, with the reasons", async () => {
    const { data, requests } = await work({ ...GOOD, goal: "tbd" }, GOOD);
    expect(data.refined_by).toBe("model");
    expect(requests[1].user).toContain("tbd is a placeholder");
  });

  it("then falls back to rules, and says so", async () => {
    const { data, requests, warnings } = await work({ ...GOOD, goal: "tbd" }, { nonsense: true }, GOOD);
    expect([data.refined_by, requests.length]).toEqual(["rules", 2]);
    expect(warnings).toEqual([expect.stringContaining("fell back to rules")]);
  });
});
