import { describe, expect, it } from "vitest";
import { recentFailures } from "../../../src/log.js";
import { reply } from "../../support/messages-server.js";
import { FAULTS, GOOD_REPLIES, serve, timeoutFor } from "../../support/model-faults.js";
import { folder } from "../../support/sandbox.js";
import { ASK_FIRST, CLEAR, classification, rewrite, VAGUE } from "./advisor-fixture.js";

const ADVISORY = "prompt_optimizer:\n  enabled: true\n  mode: advisory\n";

function withModel(timeouts = {}) {
  return folder().writeUserSettings(`${ADVISORY}model: ${JSON.stringify({ provider: "anthropic", timeouts })}\n`);
}

function hook(box, fields, env = {}) {
  const input = JSON.stringify({ session_id: "one", cwd: box.root, hook_event_name: "UserPromptSubmit", ...fields });
  return box.start(["hook", "claude"], { input, env }).finished;
}

const contextOf = ({ json }) => json.hookSpecificOutput.additionalContext;
const SILENCE = { status: 0, stdout: "", stderr: "" };

describe("the advisor, in the hook's own process", () => {
  it.each(["prompt", "promptText"])("reads %s and needs no model, and remembers the conversation", async (key) => {
    const box = folder().writeUserSettings(ADVISORY);
    expect(contextOf(await hook(box, { [key]: VAGUE }))).toContain(ASK_FIRST);
    expect(await hook(box, { [key]: VAGUE })).toMatchObject(SILENCE);
  });

  it.each(GOOD_REPLIES)("delivers a model's rewrite from $name", async ({ send }) => {
    const { env } = await serve([send(classification()), send(rewrite())]);
    expect(contextOf(await hook(withModel(), { prompt: VAGUE }, env))).toContain(rewrite().rewritten_prompt);
  });

  describe.each([
    ["classify", (fault) => [fault.send(classification())]],
    ["optimize", (fault) => [reply.json(classification()), fault.send(rewrite())]],
  ])("when the %s call meets", (call, script) => {
    it.each(FAULTS)("$name, prints nothing, exits 0 and logs the cause", async (fault) => {
      const box = withModel({ [call]: timeoutFor(fault) });
      expect(await hook(box, { prompt: VAGUE }, (await serve(script(fault))).env)).toMatchObject(SILENCE);
      expect(recentFailures(box.env)[0].fields.cause).toContain(`the ${call} call failed (${fault.code})`);
    });
  });

  it.each([
    [CLEAR, false],
    ["ok", false],
    [VAGUE, true],
  ])("for %j, loads the SDK and calls the model: %s", async (prompt, fires) => {
    const server = await serve([reply.json(classification({ action: "skip" }))]);
    const box = withModel().write({
      "probe.cjs":
        'process.on("exit", () => require("fs").writeFileSync("loaded", Object.keys(require.cache).join()));',
    });
    expect(await hook(box, { prompt }, { ...server.env, NODE_OPTIONS: "--require ./probe.cjs" })).toMatchObject(
      SILENCE,
    );
    expect(box.read("loaded").includes("vendor-anthropic")).toBe(fires);
    expect(server.requests).toHaveLength(fires ? 1 : 0);
  });

  it("traces each branch on stderr under WORKGATE_DEBUG", async () => {
    const { env } = await serve([reply.json(classification()), reply.json(rewrite())]);
    const result = await hook(withModel(), { prompt: VAGUE }, { ...env, WORKGATE_DEBUG: "1" });
    const messages = result.stderr
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).msg);
    expect(messages).toEqual(expect.arrayContaining(["tier 0", "model call", "tier 1"]));
    expect(contextOf(result)).toContain("<rewritten-prompt>");
  });
});
