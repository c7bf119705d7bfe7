import { chai } from "vitest";

/** `toMatchObject` looks at own properties alone, and a RegExp has none: `{ text: /done/ }` would match any text. */
function bareRegExp(expected: unknown, path: string, seen = new Set<unknown>()): string | undefined {
  if (expected instanceof RegExp) return path;
  if (typeof expected !== "object" || expected === null || "asymmetricMatch" in expected || seen.has(expected)) return;
  seen.add(expected);
  return Object.entries(expected)
    .map(([key, value]) => bareRegExp(value, `${path}.${key}`, seen))
    .find(Boolean);
}

chai.Assertion.overwriteMethod(
  "toMatchObject",
  (original) =>
    function (this: unknown, expected: unknown) {
      const path = bareRegExp(expected, "expected");
      if (path) throw new TypeError(`${path} is a bare RegExp, which cannot fail: use expect.stringMatching()`);
      return original.call(this, expected);
    },
);
