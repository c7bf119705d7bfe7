import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { assess, score } from "../../scoring/confidence.js";
import { read } from "../../scoring/reading/read.js";
import { runs } from "../support/fuzz.js";

const prompts = ["prompts-tune.jsonl", "hard-cases.jsonl"].flatMap((name) =>
  readFileSync(new URL(`../../data/${name}`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).text),
);
const RANK = { low: 0, medium: 1, high: 2 };
const SEEDED = { seed: 7, numRuns: runs(400) };

const marks = fc.constantFrom(..."\"'`“”「」()[]{}<>/\\@#.,:;!?-_ \n\r\t", "```\n", "Error: ", "https://", "\ud83d");
const words = fc.constantFrom(...prompts.slice(0, 200).flatMap((prompt) => prompt.split(/(?<= )/).slice(0, 8)));
const anyText = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.array(fc.oneof(marks, words), { maxLength: 40, size: "max" }).map((parts) => parts.join("")),
);

const changedBands = (change, sample = prompts) =>
  sample.filter((raw) => score({ raw: change(raw) }).band !== score({ raw }).band);

describe("for any text", () => {
  it("the score is the plain sum, and a halt has a gap", () => {
    const lines = fc.array(anyText, { maxLength: 2 });
    fc.assert(
      fc.property(anyText, lines, lines, lines, (raw, ac, assumptions, answers) => {
        const { confidence, gaps } = assess({ raw, ac, assumptions, answers }, { files: ["src/a.ts"] });
        const sum = Object.values(confidence.dimensions).reduce((total, points) => total + points);
        expect(confidence.score).toBe(sum / 10);
        expect(confidence.band).toBe(sum >= 8 ? "high" : sum >= 5 ? "medium" : "low");
        expect(gaps.length > 0).toBe(confidence.band !== "high");
      }),
      SEEDED,
    );
  });

  it("every span is the text at its place, and clauses do not overlap", () => {
    fc.assert(
      fc.property(fc.oneof(anyText, fc.constantFrom(...prompts)), (text) => {
        const { clauses, mentions, pastes } = read(text);
        const spans = [...clauses, ...clauses.flatMap((clause) => clause.words), ...mentions, ...pastes];
        expect(spans.filter((span) => !span.text || span.text !== text.slice(span.start, span.end))).toEqual([]);
        expect(clauses.filter((clause, at) => at > 0 && clause.start < clauses[at - 1].end)).toEqual([]);
      }),
      SEEDED,
    );
  });
});

describe("no band changes with", () => {
  it("line ends", () => {
    expect(changedBands((raw) => raw.replaceAll("\n", "\r\n"))).toEqual([]);
  });

  it("trailing space, or a byte order mark", () => {
    expect(changedBands((raw) => `\ufeff${raw.replaceAll("\n", "  \n")} \t\n\n`)).toEqual([]);
  });

  it("the letter case of prose", () => {
    const prose = prompts.filter((raw) => {
      const { mentions, pastes } = read(raw);
      return mentions.length + pastes.length === 0;
    });
    expect(prose.length).toBeGreaterThan(400);
    expect(changedBands((raw) => raw.toUpperCase(), prose)).toEqual([]);
    expect(changedBands((raw) => raw.toLowerCase(), prose)).toEqual([]);
  });
});

describe("no band rises with", () => {
  const raised = (rest, highest) =>
    prompts.filter((raw) => RANK[score({ raw, ...rest }).band] > Math.max(RANK[score({ raw }).band], highest));

  it("filler criteria", () => {
    expect(
      raised({ ac: ["it should work correctly", "there are no regressions", "the code is clean"] }, RANK.low),
    ).toEqual([]);
  });

  it("assumptions, beyond medium", () => {
    const assumptions = [
      "assumes: target=src/cart/total.ts",
      "assumes: outcome=the total includes tax",
      "assumes: stack=next@15",
    ];
    expect(raised({ assumptions }, RANK.medium)).toEqual([]);
  });
});

// Quadratic work on these would outlast the test's own time limit many times over.
describe("a quarter of a megabyte is read to its end", () => {
  it.each(["a", "漢", "“", "'a ", "a/", "a.", " ", "and it ", "at x (", "```\n", "<a", "fix foo, ", "yarn not "])(
    "of %j",
    (unit) => {
      const raw = `${unit.repeat(2 ** 18 / unit.length)}\n\`\`\`\n\`\`\`\nsrc/last.ts`;
      expect(assess({ raw }).reading.mentions.at(-1).text).toBe("src/last.ts");
    },
    30_000,
  );
});
