import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fold, keyOf, lowerCase } from "../../scoring/text/fold.js";
import { PhraseMatcher } from "../../scoring/text/phrases.js";
import { splitSentences } from "../../scoring/text/sentences.js";

describe("folding", () => {
  it("drops case and accents", () => {
    expect([fold("Añade İşlem, Don’t"), keyOf("Größe"), keyOf("Don’t")]).toEqual([
      "anade islem, don't",
      "grosse",
      "dont",
    ]);
  });

  it("keeps every offset", () => {
    const keepsLength = fc.property(fc.string({ unit: "binary" }), (text) => fold(text).length === text.length);
    fc.assert(keepsLength, { seed: 1, numRuns: 500 });
  });
});

describe("the phrase matcher", () => {
  const matcher = new PhraseMatcher([
    ["act", "drop, delet*, (wipe|purge) table(s), give ... back, überweise, supprime, i'm, 删除"],
    ["noun", "drop down, drop, deletion"],
  ]);
  const found = (text: string): string[] =>
    matcher.find(lowerCase(text)).map(({ start, reach, tags }) => `${text.slice(start, reach)}:${tags}`);

  it.each([
    ["Drop the drop down", ["Drop:act,noun", "drop down:noun"]],
    ["dropped a raindrop", []],
    ["deleting a deletion", ["deleting:act", "deletion:noun"]],
    ["purge tables, wipe table", ["purge tables:act", "wipe table:act"]],
    ["give the money back", ["give the money back:act"]],
    ["überweise uberweise ueberweise", ["überweise:act", "uberweise:act", "ueberweise:act"]],
    ["supprimé", []],
    ["im", ["im:act"]],
    ["请删除它", ["删除:act"]],
  ])("in %j finds %j", (text, phrases) => {
    expect(found(text)).toEqual(phrases);
  });
});

it.each([
  ["fix it. then test", ["fix it.", "then test"]],
  ["bump a.ts to 1.5, e.g. today! why?", ["bump a.ts to 1.5, e.g. today!", "why?"]],
  ["git add . if a != b\nstop", ["git add . if a != b", "stop"]],
  ['print "done!" and exit', ['print "done!" and exit']],
  ["直して。テストも", ["直して。", "テストも"]],
])("splits %j into sentences", (text, sentences) => {
  expect(splitSentences(text).map((range) => text.slice(...range).trim())).toEqual(sentences);
});
