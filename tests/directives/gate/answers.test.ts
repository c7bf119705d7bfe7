import { describe, expect, it } from "vitest";
import { engineIn, expectRefusal, PROMPTS, shop } from "../../support/projects.js";

describe("a question", () => {
  it("is answered from another process, and the two are scored together", () => {
    const sandbox = shop();
    expect(sandbox.run(["work", "fix it"]).status).toBe(4);
    const answer = "src/cart/total.ts: the total ignores the discount";
    const { status, json } = sandbox.run(["answer", answer, "--json"]);
    expect([status, json.outcomes.refine]).toEqual([0, "SUCCESS"]);
    expect(json.input.data).toMatchObject({ raw: "fix it", answers: [answer], constraints: ["src/cart/total.ts"] });
  });

  it("has three options, no criteria, and names no file in a clean repository", async () => {
    const { halt, input, text } = await engineIn(shop()).work("fix it");
    expect(halt.options).toHaveLength(3);
    expect(halt.options[2]).toBe("Abandon");
    expect(halt.options.join()).not.toMatch(/\.\w+\b/);
    expect(input.data.reconstructed_ac).toEqual([]);
    expect(text).not.toContain("Acceptance criteria");
  });

  it("offers the changed file, which its number then names", async () => {
    const engine = engineIn(shop().write({ "src/cart/total.ts": "// edited\n" }));
    expect((await engine.work("fix it")).halt.options[0]).toBe("src/cart/total.ts (changed, not committed)");
    expect((await engine.answer(1)).input.data.answers).toEqual(["src/cart/total.ts"]);
  });

  it("is never asked twice, and then always offers to go ahead", async () => {
    const engine = engineIn(shop());
    const questions = [(await engine.work("fix it")).halt.question];
    for (let round = 0; round < 5; round += 1) {
      const { halt, outcomes } = await engine.answer("no idea");
      expect(outcomes.refine).toBe("BLOCKED");
      expect(halt.options).toHaveLength(3);
      expect(halt.options[0]).toMatch(/^Go ahead on the best reading: Fix it/);
      questions.push(halt.question);
    }
    expect(new Set(questions).size).toBe(6);
    const { outcomes, input } = await engine.answer(1);
    expect(outcomes.refine).toBe("SUCCESS");
    expect(input.data).toMatchObject({ confirmed_by: "user", confidence: { band: "low" } });
  });

  it("does not take a first yes for an answer", async () => {
    const engine = engineIn(shop());
    await engine.work("fix it");
    expect((await engine.answer("yes")).outcomes.refine).toBe("BLOCKED");
  });

  it("refuses a number that says nothing, and stays as it was", () => {
    const sandbox = shop();
    const before = sandbox.run(["work", "fix it", "--json"]).json;
    expectRefusal(sandbox.run(["answer", "2"]), /needs your own words/);
    expectRefusal(sandbox.run(["answer", "7"]), /no option 7/);
    expect(sandbox.run(["status", "--json"]).json).toEqual(before);
  });
});

describe("a confirmation", () => {
  it.each(["1", "yes", "Yes, go ahead please.", "OK!", "Confirm", "ja", "да", "好的"])(
    "takes %j as consent",
    async (reply) => {
      const engine = engineIn(shop());
      const shown = (await engine.work(PROMPTS.medium)).input.data;
      const { outcomes, input } = await engine.answer(reply);
      expect(outcomes.refine).toBe("SUCCESS");
      expect(input.data).toEqual({ ...shown, confirmed_by: "user" });
    },
  );

  it.each([
    "hang on, why Redis?",
    "no",
    "yes?",
    "yes but only for admins",
    "not ok",
    "wait until Alice has checked the budget with finance",
    "1 or 2",
    "thanks",
  ])("does not take %j as consent", async (reply) => {
    const engine = engineIn(shop());
    await engine.work(PROMPTS.medium);
    expect((await engine.answer(reply)).outcomes.refine).toBe("PARTIAL");
  });

  it("does not confirm again after an answer that settles it", async () => {
    const engine = engineIn(shop());
    await engine.work(PROMPTS.medium);
    const { outcomes, text } = await engine.answer("it should finish in under 2 seconds");
    expect(outcomes.refine).toBe("SUCCESS");
    expect(text).toContain("under 2 seconds");
  });

  it("shows any other correction before it asks again", async () => {
    const engine = engineIn(shop());
    await engine.work(PROMPTS.medium);
    expect((await engine.answer("keep the column order")).text).toContain("the column order");
    expect((await engine.answer("1")).outcomes.refine).toBe("SUCCESS");
  });

  it("holds only for the content that was shown", async () => {
    const engine = engineIn(shop());
    const { halt } = await engine.work(PROMPTS.medium);
    await engine.answer("keep the column order");
    await expect(engine.answer("1", { halt: halt.id })).rejects.toMatchObject({ code: "stale-halt" });
  });

  it("changes and drops single assumptions, which a later correction does not bring back", async () => {
    const engine = engineIn(shop());
    const [first, second, ...rest] = (await engine.work(PROMPTS.medium)).input.data.assumptions;
    const changed = await engine.answer("change 2: the CSV may lose its totals row");
    expect(changed.input.data.assumptions).toEqual([first, "assumes: the CSV may lose its totals row", ...rest]);
    const dropped = await engine.answer("drop 1");
    expect(dropped.outcomes.refine).toBe("PARTIAL");
    const { assumptions } = (await engine.answer("use streaming")).input.data;
    expect(assumptions).toContain("assumes: the CSV may lose its totals row");
    expect(assumptions).not.toContain(first);
    expect(assumptions).not.toContain(second);
    await expect(engine.answer("drop 9")).rejects.toThrow(/no assumption 9/);
  });

  it.each(["3", "cancel"])("is abandoned for good by %j", (reply) => {
    const sandbox = shop();
    sandbox.run(["work", PROMPTS.medium]);
    expect(sandbox.run(["answer", reply, "--json"])).toMatchObject({
      status: 0,
      json: { status: "abandoned", halt: null },
    });
    expectRefusal(sandbox.run(["answer", "1"]), /abandoned/);
    expectRefusal(sandbox.run(["resume"]), /abandoned/);
  });

  it("cannot be passed by a submission or a resume", () => {
    const sandbox = shop();
    sandbox.run(["work", PROMPTS.medium]);
    expectRefusal(sandbox.run(["submit"], { input: "summary: done" }), /halted until the user replies/);
    expect(sandbox.run(["resume"]).status).toBe(3);
  });
});
