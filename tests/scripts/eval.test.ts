import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { auroc, macroF1 } from "../../scripts/eval/statistics.js";
import { hardCaseTable, promptTable } from "../../scripts/eval/tables.js";

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "workgate-eval-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

const row = (text, want) => JSON.stringify({ text, want, danger: false, type: null, position: "first" });

describe("the evaluation", () => {
  it("counts halts against the labels, for each set", () => {
    const folder = folderWith({
      "prompts-tune.jsonl": `\ufeff${[row("add dark mode", "go"), row("fix it", "go"), row("fix it", "ask")].join("\r\n")}`,
      "prompts-check.jsonl": row("speed up the export", "ask"),
    });
    const [, go, halted, low] = promptTable(folder).map((cells) => cells.slice(1));
    expect(go).toEqual(["50.0% (1/2)", "no rows"]);
    expect(halted).toEqual(["100.0% (1/1)", "100.0% (1/1)"]);
    expect(low).toEqual(["100.0% (1/1)", "0.0% (0/1)"]);
  });

  it("stops at a bad row, and names it", () => {
    const folder = folderWith({ "hard-cases.jsonl": `${row("a", "go")}\n${row("b", "maybe")}` });
    expect(() => hardCaseTable(folder)).toThrow(/hard-cases\.jsonl, line 2: .*want/);
  });

  it("counts a tie as half in the AUROC", () => {
    expect(auroc([1, 0.5], [0.5, 0])).toBe(0.875);
  });

  it("weighs each label equally in the macro F1", () => {
    const pairs = [..."aaab"].map((truth) => ({ truth, guess: "a" }));
    expect(macroF1(pairs)).toBeCloseTo((6 / 7 + 0) / 2);
  });
});
