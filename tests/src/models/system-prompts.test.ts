import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { systemPrompt } from "../../../src/models/system-prompts.js";
import { folder } from "../../support/sandbox.js";

const FILE = ".agent-prompts/prompt-rewrite/system.md";
const promptOf = (box) => systemPrompt(box.root, "prompt-rewrite/system.md", "built in");

describe("a project's own system prompt", () => {
  it.each([
    ["no folder", {}, "built in"],
    ["another skill's prompt", { ".agent-prompts/other/system.md": "other" }, "built in"],
    ["a plain file", { [FILE]: "ours\n" }, "ours\n"],
    ["a file from Windows", { [FILE]: Buffer.from("\uFEFFours\r\n", "utf16le") }, "ours\n"],
  ])("with %s", (_, files, expected) => {
    expect(promptOf(folder(files))).toBe(expected);
  });

  it.each([
    ["is empty", { [FILE]: " \n" }],
    ["is not a file", { [`${FILE}/inside`]: "x" }],
    ["over the limit", { [FILE]: "x".repeat(2 ** 20 + 1) }],
  ])("is refused when it %s", (cause, files) => {
    expect(() => promptOf(folder(files))).toThrow(cause);
  });

  it.each([FILE, ".agent-prompts/prompt-rewrite", ".agent-prompts"])("is never read through a link at %s", (link) => {
    const box = folder();
    box.write({ [FILE]: "private" }, box.home);
    mkdirSync(join(box.path(link), ".."), { recursive: true });
    symlinkSync(join(box.home, link), box.path(link));
    expect(() => promptOf(box)).toThrow("link");
  });
});
