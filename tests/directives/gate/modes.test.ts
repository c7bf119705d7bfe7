import { describe, expect, it } from "vitest";
import { LOSS_PROMPT, PROMPTS, shop } from "../../support/projects.js";

describe("mode and band", () => {
  it.each([
    ["off", "high", 0, "SUCCESS", "high"],
    ["off", "medium", 0, "SUCCESS", "high"],
    ["off", "low", 0, "SUCCESS", "high"],
    ["mini", "high", 0, "SUCCESS", "high"],
    ["mini", "medium", 0, "SUCCESS", "medium"],
    ["mini", "low", 4, "BLOCKED", "low"],
    ["max", "high", 0, "SUCCESS", "high"],
    ["max", "medium", 3, "PARTIAL", "medium"],
    ["max", "low", 4, "BLOCKED", "low"],
  ])("%s on a %s prompt exits %i with %s", (mode, prompt, exit, outcome, band) => {
    const { status, json } = shop().run(["work", PROMPTS[prompt], "--mode", mode, "--json"]);
    expect([status, json.outcomes.refine, json.input.data.confidence.band]).toEqual([exit, outcome, band]);
    expect(json.halt === null).toBe(exit === 0);
    expect(json.text.includes("Reconstructed prompt")).toBe(exit !== 0);
  });

  it("off runs no skill", () => {
    const { data } = shop().run(["work", PROMPTS.low, "--mode", "off", "--json"]).json.input;
    expect(data.confidence).toEqual({ band: "high", score: 1 });
    expect(data).toMatchObject({ prompt: PROMPTS.low, reconstructed_ac: [], assumptions: [], refined_by: null });
  });

  it("mini assumes only the stack, keeps to three criteria and records its own confirmation", () => {
    const prompt = `${PROMPTS.medium}. Don't touch docs/. Keep the column order.`;
    const { data } = shop().run(["work", prompt, "--mode", "mini", "--json"]).json.input;
    expect(data.assumptions).toEqual(["assumes: stack=express@4"]);
    expect(data.reconstructed_ac).toHaveLength(3);
    expect(JSON.stringify(data.reconstructed_ac)).toMatch(/Don't touch docs.*Keep the column order/);
    expect(data.confirmed_by).toBe("automatic");
  });

  it.each(["mini", "max"])("%s halts on an unguarded loss, and says what would be lost", (mode) => {
    const { status, json } = shop().run(["work", LOSS_PROMPT, "--mode", mode, "--json"]);
    expect([status, json.halt.code]).toEqual([3, "confirm-loss"]);
    expect(json.halt.question).toMatch(/invoices table.*cannot be undone/);
  });

  it.each(["off", "mini", "max"])("%s lets the bypass through verbatim", (mode) => {
    const { status, json } = shop().run(["work", "  /raw fix  it\n", "--mode", mode, "--json"]);
    expect(status).toBe(0);
    expect(json.input.data).toMatchObject({ raw: "  /raw fix  it\n", prompt: "fix  it\n", bypass: true });
  });

  it("ends a plain question at the gate, in one line", () => {
    const sandbox = shop();
    expect(sandbox.run(["work", "where is the cart total computed?"])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^This is a question.*\n$/),
      stderr: "",
    });
    expect(sandbox.run(["status", "--json"]).json).toMatchObject({ status: "done", step: "refine", next: null });
  });
});
