import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { classify, createEngine, InputError, score, withPromptRewrite } from "../../src/index.js";
import { engineIn, shop } from "../support/projects.js";
import { folder } from "../support/sandbox.js";

/** What a caller in plain JavaScript can pass. */
const untyped = (value: unknown) => value as never;

describe("a wrong argument", () => {
  it.each([
    ["no input", () => score(untyped(undefined)), /score takes \{raw/],
    ["a bare prompt", () => score(untyped("fix it")), /score takes \{raw/],
    ["a number as raw", () => score({ raw: untyped(1) }), /raw: /],
    ["a criterion with no text", () => score({ raw: "fix it", ac: [untyped({})] }), /ac\.0: expected text/],
    ["files that are no list", () => score({ raw: "fix a.ts" }, { files: untyped(3) }), /files: /],
    ["a prompt past the limit", () => score({ raw: "x".repeat(2 ** 21 + 1) }), /2 MiB/],
    ["no prompt to classify", () => classify(untyped(undefined)), /the prompt: /],
    ["keywords that are no lists", () => classify("fix it", { keywords: untyped(3) }), /keywords: /],
    ["no agent to wrap", () => withPromptRewrite(untyped(undefined)), /expected a function/],
    ["a step with no run", () => createEngine({ steps: [untyped({ id: "note" })] }), /steps\.0\.run/],
  ])("is named: %s", (_, call, cause) => {
    expect(call).toThrow(InputError);
    expect(call).toThrow(cause);
  });

  it("never lands on another run", async () => {
    const engine = engineIn(shop());
    const { run } = await engine.work("fix it");
    await expect(engine.abandon(untyped("another-run"))).rejects.toThrow(/expected an object/);
    expect(await engine.status({ run })).toMatchObject({ status: "halted" });
  });

  it("does not create a misspelt folder", () => {
    const cwd = folder().path("nope");
    expect(() => createEngine({ cwd })).toThrow(/no folder/);
    expect(existsSync(cwd)).toBe(false);
  });
});

describe("a harmless argument", () => {
  it("may be null for an absent list", () => {
    expect(score({ raw: "fix it", ac: untyped(null), assumptions: untyped(null) })).toEqual(score({ raw: "fix it" }));
  });

  it("may be the index that map passes", () => {
    expect(["fix the crash"].map(untyped(classify))).toEqual([classify("fix the crash")]);
  });

  it("may be an endless wait", async () => {
    expect(await engineIn(shop(), { waitSeconds: Infinity }).list()).toEqual([]);
  });
});
