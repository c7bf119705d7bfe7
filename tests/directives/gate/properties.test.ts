import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../../../src/index.js";
import { FUZZ_TIMEOUT, runs } from "../../support/fuzz.js";
import { engineIn, shop } from "../../support/projects.js";
import { CHECKOUT, folder } from "../../support/sandbox.js";

const numRuns = runs(150);
const prompts = readFileSync(join(CHECKOUT, "data/prompts-tune.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line).text);

const plain = (text) => text.replace(/[\s`]+/g, "");

/** What must hold of every reconstruction that the rules write. */
function expectSound({ input: { data }, halt }, mode) {
  const { raw, goal, constraints, reconstructed_ac: criteria, assumptions, confidence } = data;
  expect(goal).toMatch(/^[^\n]+$/);
  for (const constraint of constraints) expect(raw).toContain(constraint);
  for (const line of assumptions) expect(line).toMatch(/^assumes: [^\n]+$/);
  for (const { anchor } of criteria) expect(raw).toContain(anchor);
  if (confidence.band === "low") expect([criteria, halt.options.length]).toEqual([[], 3]);
  if (criteria.length === 0) return;
  expect(criteria.length).toBeLessThanOrEqual(mode === "mini" ? 3 : 7);
  if (mode === "mini") return;
  const written = plain(
    [...criteria.flatMap(({ text, anchor }) => [text, anchor]), ...assumptions].join(),
  ).toLowerCase();
  for (const constraint of constraints) expect(written).toContain(plain(constraint).toLowerCase());
}

describe("the rules refiner", () => {
  it.each(["mini", "max"])("keeps its own rules in %s on realistic prompts", FUZZ_TIMEOUT, async (mode) => {
    const engine = engineIn(folder());
    const property = fc.asyncProperty(fc.constantFrom(...prompts), async (prompt) => {
      const view = await engine.work(prompt, { mode });
      if (!view.input.data.bypass) expectSound(view, mode);
    });
    await fc.assert(property, { seed: 1, numRuns, unbiased: true });
  });

  it("takes any text and any answer, or refuses it clearly", FUZZ_TIMEOUT, async () => {
    const engine = engineIn(shop());
    const piece = fc.oneof(
      fc.string({ unit: "binary", maxLength: 8 }),
      fc.constantFrom(
        ..."fix |rename | to |don't touch |src/cart/total.ts|a/b.c|`|```|\n|\"|?|. |, |TODO|<x>|@/|../|/api/x|修复|drop 1".split(
          "|",
        ),
      ),
    );
    const text = fc.array(piece, { minLength: 1, maxLength: 12 }).map((pieces) => pieces.join(""));
    const property = fc.asyncProperty(text, text, async (prompt, answer) => {
      try {
        const view = await engine.work(prompt);
        expectSound(view, "max");
        if (view.halt) expect((await engine.answer(answer, { run: view.run })).input.data.raw).toBe(prompt);
      } catch (error) {
        if (!(error instanceof InputError) || !["empty", "not-text", "usage", "needs-text"].includes(error.code))
          throw error;
      }
    });
    await fc.assert(property, { seed: 1, numRuns });
  });
});

it("no stack file can stop a run", FUZZ_TIMEOUT, async () => {
  const sandbox = folder();
  const engine = engineIn(sandbox, { onWarning: () => {} });
  const keys = fc.constantFrom(
    "dependencies",
    "require",
    "scripts",
    "engines",
    "compilerOptions",
    "paths",
    "next",
    "test",
    "__proto__",
  );
  const shaped = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, fc.jsonValue({ maxDepth: 1 }), fc.dictionary(keys, tie("value"))),
  })).value;
  const toml = fc
    .array(
      fc.constantFrom("[project]\n", "[tool.poetry]\n", "dependencies = ", '["django>=5"]', "7", "{}", "\n", "tool = "),
    )
    .map((parts) => parts.join(""));
  const content = fc.oneof(
    shaped.map((value) => JSON.stringify(value)),
    toml,
    fc.string(),
    fc.uint8Array(),
  );
  const names = ["package.json", "composer.json", "pyproject.toml", "requirements.txt", "tsconfig.json", "AGENTS.md"];
  const property = fc.asyncProperty(
    fc.record(Object.fromEntries(names.map((name) => [name, content]))),
    async (files) => {
      sandbox.write(files);
      expect((await engine.work("Bump lodash to 4.17.21")).outcomes.refine).toBe("SUCCESS");
    },
  );
  await fc.assert(property, { seed: 1, numRuns });
});
