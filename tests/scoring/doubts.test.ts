import { describe, expect, it } from "vitest";
import { score } from "../../src/index.js";

const CLEAR = "Make total() in src/cart/total.ts round to whole cents";

describe("a refiner's doubts", () => {
  it.each([
    ["low", ["no-request", "no-target", "no-outcome", "earlier-context", "missing-attachment"]],
    ["medium", ["two-readings", "several-outcomes", "open-scope", "no-measure", "loose-looks", "loss"]],
  ])("make a prompt %s: %j", (band, kinds) => {
    for (const raw of [CLEAR, "add dark mode", "fix it"])
      expect(kinds.map((kind) => score({ raw, doubts: [{ kind }] }).band)).toEqual(kinds.map(() => band));
  });

  it("leave a loss that code found standing", () => {
    expect(score({ raw: "drop the invoices table in production", doubts: [] }).dimensions.reversibility).toBe(0);
  });

  it("keep assumptions from halting, at the cost of one point", () => {
    const assumptions = ["assumes: the user means the cart's subtotal", "assumes: outcome=banker's rounding"];
    expect(score({ raw: CLEAR, assumptions }).band).toBe("medium");
    expect(score({ raw: CLEAR, assumptions, doubts: [] })).toMatchObject({
      score: 0.9,
      dimensions: { ac_evidence: 1 },
    });
  });

  it("leave a guessed target at medium", () => {
    expect(score({ raw: "fix it", doubts: [], assumptions: ["assumes: target=src/cart/total.ts"] }).band).toBe(
      "medium",
    );
  });
});

describe("settling a lead", () => {
  const earlier = ["`running_min` isn’t stable for equal keys", "ok, fix it", "导出按钮点了没反应"];

  it.each([
    ["now do the same for running_max", "earlier-context", "running_min isn't stable", "high"],
    ["fix it", "no-target", "Running_min … equal keys", "high"],
    ["fix it", "no-target", "导出按钮", "high"],
    ["fix it", "earlier-context", "running_min isn't stable", "low"],
    ["fix it", "no-target", "ok, fix it", "low"],
    ["fix it", "no-target", "running_min drops the last item", "low"],
    ["fix it", "no-target", "unning", "low"],
    ["fix it", "no-target", "", "low"],
    ["go ahead and fix it", "no-target", "ahead and fix", "low"],
  ])("%j, with %s settled by %j, is %s", (raw, lead, by, band) => {
    expect(score({ raw, doubts: [], settled: [{ lead, by }], earlier }).band).toBe(band);
  });
});
