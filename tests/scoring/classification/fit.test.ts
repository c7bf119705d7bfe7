import { expect, it } from "vitest";
import { fit } from "../../../scripts/fit-types/fit.js";

const example = (type, ...phrases) => ({
  type,
  votes: [],
  count: 1,
  signs: { form: new Map(), word: new Map(), phrase: new Map(phrases.map((name) => [name, ""])), strength: 1 },
});

it("weighs a sign that tells types apart, and drops one that was seen once", () => {
  const pairs = Array.from({ length: 30 }, () => [example("improvement", "speed"), example("feature", "able")]);
  const { phrase } = fit([...pairs.flat(), example("research", "taste")]);
  expect(Object.keys(phrase)).toEqual(["able", "speed"]);
  expect(phrase.speed.improvement).toBeGreaterThan(1);
  expect(phrase.able.feature).toBeGreaterThan(1);
  expect(phrase.able.improvement ?? 0).toBeLessThanOrEqual(0);
});
