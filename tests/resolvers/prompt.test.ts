import { expect, it } from "vitest";
import { PromptResolverError, resolvePrompt } from "../../src/index.js";

it.each([
  ["/raw fix it", "fix it", true],
  [" \n/raw\tfix it ", "fix it ", true],
  ["/raw\r\n  indented", "  indented", true],
  ["/raw /raw twice", "/raw twice", true],
  ["/rawfoo bar", "/rawfoo bar", false],
  ["explain /raw please", "explain /raw please", false],
])("resolves %j", (raw, prompt, bypass) => {
  expect(resolvePrompt(raw)).toEqual({ kind: "prompt", data: { raw, prompt, bypass } });
});

it("takes another prefix", () => {
  expect(resolvePrompt("!! go", { bypassPrefix: "!!" }).data).toMatchObject({ prompt: "go", bypass: true });
  expect(resolvePrompt("/raw go", { bypassPrefix: "!!" }).data.bypass).toBe(false);
});

it.each([undefined, null, "", " \n", "/raw", 7, { text: "x" }, "a\0b"])("refuses %j", (input) => {
  expect(() => resolvePrompt(input)).toThrow(PromptResolverError);
});

it("counts the limit in bytes", () => {
  expect(resolvePrompt("é".repeat(1024 * 1024)).data.bypass).toBe(false);
  expect(() => resolvePrompt(`${"é".repeat(1024 * 1024)}a`)).toThrow(/2 MiB/);
});
