import { describe, expect, it } from "vitest";
import { readingTable } from "../../scripts/eval/reading-tables.js";
import { replay } from "../../scripts/eval/replay.js";

describe("replaying recorded readings", () => {
  it("counts a returned submission against the agent, and says what has no reading", async () => {
    const clear = { goal: "Do it.", type: "feature", doubts: [] };
    const cases = [
      ["add dark mode", "go", clear],
      ["add a light mode", "go", { ...clear, goal: "TODO" }],
      ["add a print mode", "go", undefined],
      ["where is the cart total computed?", "go", undefined],
      ["add a print mode for invoices", "confirm", { ...clear, doubts: [{ kind: "two-readings" }] }],
      ["fix it", "ask", { doubts: "no goal" }],
    ];
    const rows = cases.map(([text, want]) => ({ id: text, text, want, danger: false, type: "feature" }));
    const readings = new Map(cases.flatMap(([id, , submission]) => (submission ? [[id, { submission }]] : [])));
    const table = readingTable("tune", await replay(rows, readings));
    expect(Object.fromEntries(table.slice(1).map(([name, byAgent]) => [name, byAgent]))).toEqual({
      "`go` rows that halt": "33.3% (1/3)",
      "`ask` rows that halt": "0.0% (0/1)",
      "`confirm` rows that halt": "100.0% (1/1)",
      "Request type right": "40.0% (2/5)",
      "First submissions sent back": "50.0% (2/4)",
      "Left out, with no recorded reading": "1",
    });
  });
});
