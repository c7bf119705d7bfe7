import { chmodSync, existsSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import * as z from "zod";
import { createModel } from "../../../src/models/create-model.js";
import { settingsSchema } from "../../../src/settings/schema.js";
import { folder } from "../../support/sandbox.js";
import { recordingLogger } from "../../support/scripted-model.js";

const schema = z.object({ answer: z.string() });
const REQUEST = {
  call: "classify",
  tier: "fast",
  system: "Be\nbrief.",
  user: "/clear @notes.txt $(date)",
  schema,
  timeoutSeconds: 60,
};
const SUCCESS = {
  subtype: "success",
  is_error: false,
  result: "",
  usage: { input_tokens: 5, cache_read_input_tokens: 2, output_tokens: 3 },
};

/** The PATH holds nothing but this stand-in, which notes how it was called and then runs `script`. */
function withClient(script?: string) {
  const box = folder();
  if (script !== undefined) {
    const note = `const fs = require("node:fs");
      const args = process.argv.slice(2);
      const file = args.includes("--system-prompt-file") && fs.readFileSync(args.at(-1), "utf8");
      const call = { args, file, env: process.env, cwd: process.cwd(), pid: process.pid, stdin: fs.readFileSync(0, "utf8") };
      fs.writeFileSync(${JSON.stringify(box.path("call.json"))}, JSON.stringify(call));`;
    box.write({ "bin/claude": `#!${process.execPath}\n${note}\n${script}` });
    chmodSync(box.path("bin/claude"), 0o755);
  }
  const settings = settingsSchema.parse({ model: { provider: "claude-cli" } });
  const model = createModel(settings, { PATH: box.path("bin"), HOME: box.home }, recordingLogger());
  return { model, call: () => JSON.parse(box.read("call.json")) };
}

const prints = (value, status = 0) =>
  `console.log(${JSON.stringify(JSON.stringify(value))}); process.exitCode = ${status};`;

describe.skipIf(process.platform === "win32")("the claude-cli provider", () => {
  it("runs the client with no tools, commands or attachments, in a folder that it then removes", async () => {
    const { model, call } = withClient(prints({ ...SUCCESS, structured_output: { answer: "yes" } }));
    expect(await model.generate(REQUEST)).toEqual({
      ok: true,
      value: { answer: "yes" },
      usage: { input: 7, output: 3 },
    });

    const { args, env, cwd, stdin } = call();
    const after = (flag) => args[args.indexOf(flag) + 1];
    expect([after("--tools"), after("--model"), after("--system-prompt")]).toEqual(["", "haiku", "Be\nbrief."]);
    expect(args).toEqual(
      expect.arrayContaining(["--safe-mode", "--disable-slash-commands", "--no-session-persistence"]),
    );
    expect(env).toMatchObject({ CLAUDE_CODE_DISABLE_ATTACHMENTS: "1", WORKGATE_NESTED: "1" });
    expect(stdin).toBe("<input>\n/clear @notes.txt $(date)\n</input>\n");
    expect(existsSync(cwd)).toBe(false);
  });

  it("passes a system prompt that is too long for an argument as a file", async () => {
    const { model, call } = withClient(prints({ ...SUCCESS, structured_output: { answer: "yes" } }));
    const system = "Be brief. ".repeat(20_000);
    expect((await model.generate({ ...REQUEST, system })).ok).toBe(true);
    expect(call().file).toBe(system);
  });

  it.each([
    ["JSON in the result's text", { ...SUCCESS, result: '```json\n{"answer":"yes"}\n```' }],
    ["the last of a list of events", [{ type: "system" }, { ...SUCCESS, structured_output: { answer: "yes" } }]],
  ])("reads %s", async (_, output) => {
    expect((await withClient(prints(output)).model.generate(REQUEST)).value).toEqual({ answer: "yes" });
  });

  it.each([
    ["success with no output", prints(SUCCESS), "malformed"],
    ["text that is no result", 'console.log("Welcome!")', "malformed"],
    ["no login", prints({ ...SUCCESS, is_error: true, result: "Not logged in" }, 1), "auth"],
    ["a rate limit", prints({ ...SUCCESS, is_error: true, api_error_status: 429 }, 1), "rate-limit"],
    ["a crash", 'console.error("unknown option"); process.exit(1)', "unavailable"],
    ["no client at all", undefined, "unavailable"],
  ])("turns %s into a failure", async (_, script, code) => {
    expect(await withClient(script).model.generate(REQUEST)).toMatchObject({ ok: false, code });
  });

  it("ends a client that hangs, even one that ignores SIGTERM", async () => {
    const { model, call } = withClient('process.on("SIGTERM", () => {}); setTimeout(() => {}, 100_000);');
    const outer = new AbortController();
    const result = model.generate({ ...REQUEST, signal: outer.signal });
    const { pid } = await vi.waitFor(call, 30_000);
    outer.abort();
    expect(await result).toMatchObject({ code: "timeout" });
    await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), 30_000);
  });
});
