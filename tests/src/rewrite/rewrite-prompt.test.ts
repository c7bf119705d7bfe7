import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { recentFailures } from "../../../src/log.js";
import { rewritePrompt, withPromptRewrite } from "../../../src/rewrite/rewrite-prompt.js";
import { FAULTS, GOOD_REPLIES, serve, timeoutFor } from "../../support/model-faults.js";
import { folder, repository } from "../../support/sandbox.js";
import { recordingLogger, scriptedModel } from "../../support/scripted-model.js";

const PROMPT = "Rename getUser to loadUser in src/users.ts. Don't touch migrations/.";
const METADATA = { intent: "task", domain: "coding", complexity: "simple", clarity: "clear" };
const answer = (rewritten) => ({ rewritten, metadata: METADATA });
const ANSWER = answer(`Goal: ${PROMPT}`);
const ORIGINAL = { rewritten: PROMPT, metadata: null };

const within = (box = folder(), more = {}) => ({ cwd: box.root, env: box.env, logger: recordingLogger(), ...more });
const inMode = (outbound) => ({ settings: { prompt_optimization: { outbound } } });

describe("a rewrite by rules", () => {
  const project = () => folder({ "package.json": '{"dependencies": {"express": "^4.19.0"}}' });

  it("reads goal, constraints, expected output, and adds what the project shows", async () => {
    const { rewritten, metadata } = await rewritePrompt(PROMPT, within(project()));
    expect(rewritten.split("\n")).toEqual([
      "Goal: Rename getUser to loadUser in src/users.ts.",
      expect.stringMatching(/^Constraints: Don't touch migrations\//),
      expect.stringMatching(/^Expected output: The same behaviour/),
      "Stack: express@4",
    ]);
    expect(metadata).toEqual(METADATA);
  });

  it("only sorts in mini, and echoes when off", async () => {
    const { rewritten } = await rewritePrompt(PROMPT, within(project(), inMode("mini")));
    expect(rewritten.split("\n").map((line) => line.split(":")[0])).toEqual(["Goal", "Constraints"]);
    expect(await rewritePrompt(PROMPT, within(project(), inMode("off")))).toEqual(ORIGINAL);
  });

  it("says so when it has nothing to add", async () => {
    const question = "What is the tallest mountain in Peru?";
    expect(await rewritePrompt(question, within())).toMatchObject({ nothing_to_add: true });
    expect(await rewritePrompt("fix it", within())).not.toHaveProperty("nothing_to_add");
    const { stdout, stderr } = folder().run(["rewrite", question]);
    expect([stdout, stderr]).toEqual([`Goal: ${question}\n`, expect.stringContaining("nothing to add")]);
  });

  it("says what is open, with the nearest real name", async () => {
    const { rewritten } = await rewritePrompt(
      "Fix the crash in src/users.ts",
      within(repository({ "src/user.ts": "" })),
    );
    expect(rewritten).toContain("src/users.ts is not in the repository. Missing: its real name (nearest: src/user.ts)");
  });

  it.each(["\n", "\r\n", "\r"])("keeps the lines of a prompt that ends them with %j", async (end) => {
    const { rewritten } = await rewritePrompt(`Add a footer${end}Add a header`, within(folder(), inMode("mini")));
    expect(rewritten).toBe("Goal:\nAdd a footer\nAdd a header");
  });

  it("passes a bypassed prompt on without its prefix", async () => {
    expect(await rewritePrompt(`/raw ${PROMPT}`, within())).toEqual(ORIGINAL);
  });

  it.each([
    ["thanks", "conversation", "general"],
    ["Write a haiku about frost", "creative", "writing"],
    ["What is the tallest mountain in Peru?", "question", "general"],
    ["Review the error handling in src/api.ts", "analysis", "coding"],
    ["The cart page crashes when it is empty", "debugging", "coding"],
    ["Add a cron job that restarts nginx at night", "task", "system-admin"],
  ])("takes %j for %s, in %s", async (prompt, intent, domain) => {
    expect((await rewritePrompt(prompt, within())).metadata).toMatchObject({ intent, domain });
  });

  it("loses no word of any tuning prompt", async () => {
    const options = within();
    for (const row of readFileSync("data/prompts-tune.jsonl", "utf8").trim().split("\n")) {
      const { text } = JSON.parse(row);
      const { rewritten, metadata } = await rewritePrompt(text, options);
      expect(metadata, text).not.toBeNull();
      expect(
        text.split(/[\s.!;。！；]/).filter((word) => !rewritten.includes(word)),
        text,
      ).toEqual([]);
    }
  });
});

describe("a rewrite by a model", () => {
  const through = (server, seconds = 60) => {
    const box = folder();
    const settings = { model: { provider: "anthropic", timeouts: { rewrite: seconds } } };
    return { cwd: box.root, env: { ...box.env, ...server.env }, settings };
  };

  it.each(GOOD_REPLIES)("takes one call, and reads $name", async ({ send }) => {
    const server = await serve([send(ANSWER)]);
    expect(await rewritePrompt(PROMPT, through(server))).toEqual(ANSWER);
    expect(server.requests.map(({ body }) => body.tools)).toEqual([undefined]);
  });

  it.each(FAULTS)("gives the agent the original after $name, and logs why", async (fault) => {
    const options = { ...through(await serve([fault.send(ANSWER)]), timeoutFor(fault)), promptRewrite: true };
    expect(await withPromptRewrite((message) => message, options)(PROMPT)).toBe(PROMPT);
    expect(recentFailures(options.env)).toMatchObject([{ fields: { cause: expect.stringContaining(fault.code) } }]);
  });

  it.each([
    ["Rename getUser to loadUser in src/users.ts.", "Don't touch migrations/"],
    ["Rename getUser to loadUser in src/users.ts. Update migrations/.", "Don't touch migrations/"],
    ["Rename getUser to loadUser. Don't touch migrations/.", "src/users.ts"],
  ])("discards %j, which lost %j", async (rewritten, lost) => {
    const options = within(folder(), { model: scriptedModel(answer(rewritten)) });
    expect(await rewritePrompt(PROMPT, options)).toEqual(ORIGINAL);
    expect(options.logger.warnings[0].cause).toContain(lost);
  });

  it.each([
    ["under 200ms", "under 200 ms", true],
    ["under 200ms", "under 2000ms", false],
    ["for 30 users", "for 300 users", false],
  ])("holds the figure in %j against %j", async (asked, written, kept) => {
    const model = scriptedModel(answer(`Goal: Answer the search ${written}`));
    expect((await rewritePrompt(`Answer the search ${asked}`, within(folder(), { model }))).metadata !== null).toBe(
      kept,
    );
  });

  it.each([
    ["Write a sorter. Use only the standard library.", "Standard library only."],
    ["Write a sorter. It must be stable.", "The sort is stable."],
    ["Write a sorter without recursion", "No recursion."],
  ])("holds the requirement in %j", async (prompt, reworded) => {
    const isKept = async (rewritten) =>
      (await rewritePrompt(prompt, within(folder(), { model: scriptedModel(answer(rewritten)) }))).metadata !== null;
    expect(await isKept("Goal: Write a sorter.")).toBe(false);
    expect(await isKept(`Goal: Write a sorter.\nConstraints: ${reworded}`)).toBe(true);
  });

  it("accepts a prohibition in other words", async () => {
    const reworded = answer(
      "Goal: Rename `getUser` to `loadUser` in src/users.ts\nConstraints:\n- Do not modify migrations/",
    );
    expect(await rewritePrompt(PROMPT, within(folder(), { model: scriptedModel(reworded) }))).toEqual(reworded);
  });

  it("sends only the ends of a long paste, and attaches all of it", async () => {
    const paste = `\`\`\`\n${"const line = compute();\n".repeat(2000)}\`\`\``;
    const model = scriptedModel(answer("Goal: Explain the code below."));
    const { rewritten } = await rewritePrompt(`what does this do\n${paste}`, within(folder(), { model }));
    expect(model.requests[0].user.length).toBeLessThan(3000);
    expect(rewritten).toBe(`Goal: Explain the code below.\n\n${paste}`);
  });

  it("hides a secret from the caller's own model too, and gives it back to the agent", async () => {
    const model = scriptedModel(({ user }) => answer(`Goal: Log in with ${/password=\S+/.exec(user)}`));
    const { rewritten } = await rewritePrompt("log in with password=tr0ub4dor", within(folder(), { model }));
    expect(model.requests[0].user).not.toContain("tr0ub4dor");
    expect(rewritten).toBe("Goal: Log in with password=tr0ub4dor");
  });

  it("discards a rewrite that dropped a credential", async () => {
    const options = within(folder(), { model: scriptedModel(answer("Goal: Log in.")) });
    expect((await rewritePrompt("log in, the password is hunter22", options)).metadata).toBeNull();
    expect(JSON.stringify(options.logger.warnings)).not.toContain("hunter22");
  });

  it.each([
    ["throws", () => Promise.reject(new Error("boom")), 60],
    ["never answers", () => new Promise(() => {}), 0.05],
  ])("survives a model that %s", async (_, generate, rewrite) => {
    const options = within(folder(), { model: { generate }, settings: { model: { timeouts: { rewrite } } } });
    expect(await rewritePrompt(PROMPT, options)).toEqual(ORIGINAL);
  });

  it.each([
    ["an empty prompt file", { ".agent-prompts/prompt-rewrite/system.md": "" }, "is empty"],
    ["broken settings", { ".agent-settings.yml": "prompt_optimization:\n  default: loud" }, "line 2"],
  ])("passes the original through with %s", async (_, files, cause) => {
    const options = within(folder(files), { model: scriptedModel(ANSWER) });
    expect(await rewritePrompt(PROMPT, options)).toEqual(ORIGINAL);
    expect(options.logger.warnings[0].cause).toContain(cause);
  });
});

describe("the middleware", () => {
  const echo = (...received) => received;

  it("is off by default, and then calls no model", async () => {
    const model = scriptedModel(ANSWER);
    expect(await withPromptRewrite(echo, within(folder(), { model }))(PROMPT)).toEqual([PROMPT]);
    expect(model.requests).toEqual([]);
  });

  it("is switched on by the settings, and keeps the other arguments and `this`", async () => {
    const seen = [];
    const box = folder({ ".agent-settings.yml": "agent:\n  promptRewrite: true" });
    const options = within(box, { model: scriptedModel(ANSWER), onRewrite: (...call) => seen.push(call) });
    const agent = {
      id: 7,
      run: withPromptRewrite(function (...received) {
        return [this.id, ...received];
      }, options),
    };
    expect(await agent.run(PROMPT, "more")).toEqual([7, ANSWER.rewritten, "more"]);
    expect(seen).toEqual([[ANSWER, PROMPT]]);
  });

  it.each([[""], [undefined], [[{ role: "user" }]]])("hands on %j, which is no prompt", async (message) => {
    expect(await withPromptRewrite(echo, within(folder(), { promptRewrite: true }))(message)).toEqual([message]);
  });

  it("lets the agent's own error out, and does not call it again", async () => {
    let calls = 0;
    const agent = () => Promise.reject(new Error(`failure ${++calls}`));
    await expect(withPromptRewrite(agent, within(folder(), { promptRewrite: true }))(PROMPT)).rejects.toThrow(
      "failure 1",
    );
  });
});
