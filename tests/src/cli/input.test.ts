import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { expectRefusal } from "../../support/projects.js";
import { folder } from "../../support/sandbox.js";

describe("bad input", () => {
  it.each([
    ["no prompt", ["work"], undefined, /prompt is missing/],
    ["an empty prompt", ["work", ""], undefined, /prompt is empty/],
    ["white space", ["work", "--stdin"], " \r\n\t\u200b", /prompt is empty/],
    ["the bypass alone", ["work", "/raw  "], undefined, /after \/raw is empty/],
    ["too much", ["work", "--stdin"], "a ".repeat(1024 * 1024 + 1), /limit of 2 MiB/],
    ["binary data", ["work", "--stdin"], Buffer.from([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0xff]), /not text/],
    ["a NUL", ["work", "--stdin"], "fix\0it", /not text/],
    ["a missing file", ["work", "--file", "nope.txt"], undefined, /nope.txt: there is no such file/],
    ["a folder for a file", ["work", "--file", "."], undefined, /it is a folder/],
    ["two sources", ["work", "fix it", "--stdin"], "x", /more than once/],
    ["an unknown mode", ["work", "fix it", "--mode", "loud"], undefined, /off, mini, max/],
    ["an unknown option", ["work", "fix it", "--jsno"], undefined, /--jsno.*--json/],
    ["an unknown command", ["wrok"], undefined, /wrok.*work/],
    ["a model that is not set", ["work", "fix it", "--refiner", "model"], undefined, /model.provider/],
  ])("%s gets one line and exit 2, and stores nothing", (_, args, input, cause) => {
    const sandbox = folder();
    expectRefusal(sandbox.run(args, { input }), cause);
    expect(existsSync(sandbox.path(".workgate"))).toBe(false);
  });
});

describe("the user's text", () => {
  const TEXT = "  fix Ann's page (v2); document $(touch pwned) and `ls`\r\n\t«naïve» 日本語 🙂\n";

  it("is kept byte for byte, however it arrives", () => {
    const sandbox = folder({ "prompt.txt": TEXT, "utf16.txt": Buffer.from(`\uFEFF${TEXT}`, "utf16le") });
    for (const args of [[TEXT], ["--stdin"], ["--file", "prompt.txt"], ["--file", "utf16.txt"]]) {
      expect(sandbox.run(["work", ...args, "--json"], { input: TEXT }).json.input.data.raw).toBe(TEXT);
    }
    expect(existsSync(sandbox.path("pwned"))).toBe(false);
  });

  it.each(["- fix the footer\n- fix the header", "--help prints nothing"])("may start with a dash: %j", (prompt) => {
    expect(folder().run(["work", prompt, "--json"]).json.input.data.raw).toBe(prompt);
  });

  it("cannot drive the terminal", () => {
    const sandbox = folder();
    const prompt = "fix \u001b[2Jit \u009b31m \u202e\u0007";
    const outputs = [["work", prompt], ["list"], ["status", "--json"]].map((args) => sandbox.run(args).stdout);
    for (const character of "\u001b\u009b\u202e\u0007") expect(outputs.join()).not.toContain(character);
    expect(JSON.parse(outputs[2]).input.data.raw).toBe(prompt);
  });
});
