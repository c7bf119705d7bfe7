import { describe, expect, it } from "vitest";
import { classify } from "../../scoring/classification/classify.js";
import { score } from "../../scoring/confidence.js";
import { labelledRow, readRows } from "../../scripts/eval/rows.js";

// Only totals are asserted: the rows of the check set are held out, and a failure must not show them.
const rows = readRows("data/prompts-check.jsonl", labelledRow).map((row) => ({
  ...row,
  band: score({ raw: row.text }).band,
}));
const halted = (want: string): number => rows.filter((row) => row.want === want && row.band !== "high").length;

describe("the word rules, on prompts that they were not tuned on", () => {
  it("halt few of the clear ones", () => {
    expect(halted("go")).toBeLessThanOrEqual(10);
  });

  it("halt most of the hopeless ones, and some of the doubtful", () => {
    expect(halted("ask")).toBeGreaterThanOrEqual(118);
    expect(halted("confirm")).toBeGreaterThanOrEqual(13);
  });

  it("give most the right type", () => {
    const right = rows.filter(({ text, type }) => type && classify(text).request_type === type);
    expect(right.length).toBeGreaterThanOrEqual(161);
  });
});
