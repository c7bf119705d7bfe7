import { spawn } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { COMMAND, repository } from "../../support/sandbox.js";
import { conversation } from "./conversation.js";
import { CLEAR, DOUBTFUL, HOSTILE, PROJECT, TYPO } from "./prompts.js";

const ADVISORY = { ".agent-settings.yml": "prompt_optimizer:\n  enabled: true\n  mode: advisory\n" };
const payload = (sandbox, fields) => JSON.stringify({ session_id: "one", cwd: sandbox.root, ...fields });

describe("/work", () => {
  test.each([
    ["/work fix it", "fix it"],
    ["  /workgate:work\nfix it", "fix it"],
    [
      "<command-message>work</command-message>\n<command-name>/work</command-name>\n<command-args>fix it</command-args>",
      "fix it",
    ],
    ['/work "fix it"', "fix it"],
    ["/work 'fix Ann's page'", "fix Ann's page"],
    ['/work "rename "Save" in the form"', 'rename "Save" in the form'],
    ['/work "Save" should say "Store"', '"Save" should say "Store"'],
    [`/work ${HOSTILE} \n`, `${HOSTILE} \n`],
  ])("%j starts a run on %j", (typed, raw) => {
    const chat = conversation();
    expect(chat.say(typed)).toContain(`[workgate] Run ${chat.run.run}`);
    expect(chat.run.input.data.raw).toBe(raw);
    expect(chat.sandbox.git("status", "--porcelain")).toBe("");
  });

  test("sent twice, it leaves one open run", () => {
    const chat = conversation().halt();
    expect(chat.say(`/work "${DOUBTFUL.prompt}" `)).toContain(chat.run.text);
    expect([chat.sandbox.run(["list", "--json"]).json.length, chat.mayEdit()]).toEqual([1, false]);
  });

  test("the request is the agent's to read", () => {
    const chat = conversation();
    expect(chat.say(`/work ${CLEAR.prompt}`)).toContain("# Refine a prompt");
    expect(chat.agent(["submit", "--json"], CLEAR.refined).json.outcomes.refine).toBe("SUCCESS");
  });

  const submitted = ["UserPromptSubmit", { prompt: '/work "fix it"' }];
  const expanded = ["UserPromptExpansion", { command_name: "workgate:work", command_args: '"fix it"' }];
  test.each([
    ["its expansion alone", [expanded]],
    ["its expansion and then its prompt", [expanded, submitted]],
    ["its prompt and then its expansion", [submitted, expanded]],
  ])("starts one run from %s", (_, events) => {
    const chat = conversation();
    const outputs = events.flatMap((event) => chat.send(...event) ?? []);
    expect(outputs).toMatchObject([{ hookSpecificOutput: { hookEventName: events[0][0] } }]);
    expect(chat.run.input.data.raw).toBe("fix it");
    expect(chat.send("UserPromptExpansion", { command_name: "other:work", command_args: "x" })).toBeUndefined();
    expect(chat.sandbox.run(["list", "--json"]).json).toHaveLength(1);
  });

  test("does not bring back a folder that was removed", () => {
    const chat = conversation();
    const cwd = `${chat.sandbox.base}/removed`;
    expect([chat.send("UserPromptSubmit", { cwd, prompt: "/work fix it" }), existsSync(cwd)]).toEqual([
      undefined,
      false,
    ]);
  });

  test("$work is a variable, outside Codex", () => {
    const chat = conversation();
    expect(chat.say("$work is empty in deploy.sh")).toBeUndefined();
    expect(existsSync(chat.sandbox.path(".workgate"))).toBe(false);
  });

  test("with no conversation, the run can still be answered", () => {
    const { sandbox, agent } = conversation();
    sandbox.run(["hook", "claude"], { input: JSON.stringify({ prompt: `/work ${DOUBTFUL.prompt}` }) });
    expect(agent(["submit"], DOUBTFUL.refined).status).toBe(3);
    expect(agent(["answer", "1"]).status).toBe(0);
  });

  test("/work /raw skips the gate and keeps the run", () => {
    const chat = conversation();
    chat.say("/work /raw fix it");
    expect(chat.run).toMatchObject({ outcomes: { refine: "SUCCESS" }, input: { data: { bypass: true } } });
  });

  test("a long paste is not echoed", () => {
    const paste = Array.from({ length: 3000 }, (_, line) => `    at step${line} (src/total.js:${line}:7)`).join("\n");
    for (const prefix of ["/work", "/work /raw"]) {
      expect(conversation().say(`${prefix} fix this crash\nTypeError: x\n${paste}`).length).toBeLessThan(8000);
    }
  });

  test("an empty prompt or wrong settings reach the user", () => {
    expect(conversation().say("/work")).toContain("No run was started: the prompt is empty");
    const chat = conversation(repository({ ".agent-settings.yml": "prompt_optimization:\n  default: loud\n" }));
    expect(chat.say("/work fix it")).toMatch(/No run was started: .*line 2/);
  });

  test("it runs none of the project's steps", () => {
    const step = 'import { writeFileSync } from "node:fs"; writeFileSync("ran", "");';
    const sandbox = repository({ ...PROJECT, "step.mjs": step });
    sandbox.writeUserSettings(
      `work:\n  steps: [{ module: ${JSON.stringify(sandbox.path("step.mjs"))}, id: mine, after: refine }]\n`,
    );
    expect(conversation(sandbox).say(`/work /raw ${TYPO.prompt}`)).toContain("resume --run");
    expect(existsSync(sandbox.path("ran"))).toBe(false);
  });
});

describe("silence", () => {
  test("with nothing to do, nothing is printed or written", () => {
    const chat = conversation();
    for (const prompt of [
      "ok",
      "2",
      "what does /work do?",
      "/workout",
      "/other:work tidy up",
      "/raw fix it",
      "fix it",
    ]) {
      expect(chat.send("UserPromptSubmit", { prompt })).toBeUndefined();
    }
    expect([chat.mayEdit(), chat.stop(), chat.recall("resume")]).toEqual([true, undefined, undefined]);
    expect(existsSync(chat.sandbox.path(".workgate"))).toBe(false);
    expect(readdirSync(chat.sandbox.home)).toEqual([]);
  });

  test.each(["", "{", "[]", "null", '{"prompt": 7}', "\0\u0001}", '{"prompt":"/work x"} trailing'])(
    "%j fails open",
    (input) => expect(repository().run(["hook", "claude"], { input })).toMatchObject({ status: 0, stdout: "" }),
  );

  test("a prompt past the limit starts nothing", () => {
    const chat = conversation();
    expect(chat.say(`/work ${"x ".repeat(1_100_000)}`)).toBeUndefined();
    expect(existsSync(chat.sandbox.path(".workgate"))).toBe(false);
  });

  test("a call that workgate's own model call caused is ignored", () => {
    const output = conversation().send("UserPromptSubmit", { prompt: "/work x" }, { env: { WORKGATE_NESTED: "1" } });
    expect(output).toBeUndefined();
  });

  test("a wrong registration never exits 2, which would block the prompt", () => {
    const sandbox = repository();
    expect(sandbox.run(["hook", "cloud"])).toMatchObject({ status: 0, stderr: expect.stringContaining("claude") });
    expect(sandbox.run([], { env: { CLAUDE_PROJECT_DIR: sandbox.root } })).toMatchObject({ status: 0, stdout: "" });
  });
});

describe("stdin", () => {
  test("byte order marks and stray bytes do no harm", () => {
    const sandbox = repository(PROJECT);
    const [before, after] = payload(sandbox, { prompt: "/work fix caf# 修复" }).split("#");
    const input = Buffer.concat([Buffer.from(`\uFEFF\uFEFF${before}`), Buffer.of(0xe9), Buffer.from(`${after}\r\n`)]);
    sandbox.run(["hook", "claude"], { input });
    expect(sandbox.run(["status", "--json"]).json.input.data.raw).toBe("fix caf\uFFFD 修复");
  });

  test.each([
    ["whole JSON is acted on", 0, true],
    ["half of it is given up on", 9, false],
  ])("left open, %s", async (_, missing, answers) => {
    const sandbox = repository(PROJECT);
    const child = spawn(process.execPath, [COMMAND, "hook", "claude"], { env: sandbox.env });
    const text = payload(sandbox, { prompt: "/work fix it" });
    child.stdin.write(text.slice(0, text.length - missing));
    const [status, output] = await Promise.all([new Promise((done) => child.on("exit", done)), child.stdout.toArray()]);
    expect([status, output.join("").includes("[workgate]")]).toEqual([0, answers]);
  });

  test.each(["", "../one", "a/b", 7])("the id %j owns nothing", (session_id) => {
    const chat = conversation().halt();
    expect(chat.send("PreToolUse", { session_id, tool_name: "Write" })).toBeUndefined();
    expect(chat.send("UserPromptSubmit", { session_id, prompt: "1" })).toBeUndefined();
    expect(chat.run.status).toBe("halted");
  });
});

describe("the gate on every prompt", () => {
  const gated = (files = ADVISORY) => conversation(repository({ ...PROJECT, ...files }));

  test.each([
    ["a block", ADVISORY[".agent-settings.yml"]],
    ["one line", "prompt_optimizer: { mode: advisory, enabled: yes } # enabled: false\n"],
    ["UTF-16", Buffer.from(`\uFEFF${ADVISORY[".agent-settings.yml"]}`, "utf16le")],
  ])("is switched on by settings in %s", (_, settings) => {
    expect(gated({ ".agent-settings.yml": settings }).say(DOUBTFUL.prompt)).toContain("<workgate-advice");
  });

  test("reads promptText too, and lets the bypass through", () => {
    const chat = gated();
    expect(chat.say(`/raw ${DOUBTFUL.prompt}`)).toBeUndefined();
    expect(chat.send("UserPromptSubmit", { promptText: DOUBTFUL.prompt })).toBeDefined();
  });

  test("still warns of a loss while a run is halted", () => {
    expect(gated().halt().say("force push to main and drop the users table")).toMatch(
      /is halted[\s\S]*<workgate-advice/,
    );
  });

  test("takes a prompt after /work, a resume or earlier turns for a follow-up", () => {
    expect(gated().say("fix it")).toBeDefined();
    const [worked, resumed, joined] = [gated(), gated(), gated({ ...ADVISORY, "t.jsonl": '{"type":"assistant"}\n' })];
    worked.say(`/work ${TYPO.prompt}`);
    resumed.recall("resume");
    expect(worked.say("fix it")).toMatch(/^\[workgate\] If this message changes[^\n]*$/);
    expect(resumed.say("fix it")).toBeUndefined();
    expect(
      joined.send("UserPromptSubmit", { prompt: "fix it", transcript_path: joined.sandbox.path("t.jsonl") }),
    ).toBeUndefined();
  });
});

test("two registrations fire once", async () => {
  const sandbox = repository(PROJECT);
  const input = payload(sandbox, { prompt: "/work fix it" });
  const fire = (from) => sandbox.start(["hook", "claude", "--from", from], { input }).finished;
  const outputs = await Promise.all(["plugin", "project", "user"].map(fire));
  expect(outputs.filter(({ stdout }) => stdout)).toHaveLength(1);
  expect(sandbox.run(["list", "--json"]).json).toHaveLength(1);
});

describe("other hosts", () => {
  const call = (sandbox, args, fields) =>
    sandbox.run(["hook", ...args], { input: JSON.stringify({ cwd: sandbox.root, ...fields }) });

  test("Codex gets no key that it does not know, and may save a submission by patch", () => {
    const sandbox = repository(PROJECT);
    const codex = (fields) => call(sandbox, ["codex"], { session_id: "one", ...fields });
    expect(codex({ prompt: "$work fix it" }).json).toEqual({
      hookSpecificOutput: {
        hookEventName: "UserPromptSubmit",
        additionalContext: expect.stringContaining("[workgate]"),
      },
    });
    const patch = (...paths) => {
      const command = paths.map((path) => `*** Add File: ${path}\n+x`).join("\n");
      return codex({ hook_event_name: "PreToolUse", tool_name: "apply_patch", tool_input: { command } }).stdout;
    };
    expect(patch(".workgate/submission.yml")).toBe("");
    expect(patch(".workgate/submission.yml", "a.js")).toContain('"deny"');
  });

  test("Gemini's prompt is found behind a session's context, and its agent is known without an id", () => {
    const sandbox = repository(PROJECT);
    const gemini = (fields) => call(sandbox, ["gemini"], { session_id: "one", ...fields });
    const prompt = `<hook_context>x</hook_context>\n\n<command-name>/work</command-name>\n<command-args>${DOUBTFUL.prompt}</command-args>\n\n# Work`;
    expect(gemini({ prompt }).json.hookSpecificOutput.hookEventName).toBe("BeforeAgent");
    sandbox.run(["submit"], { input: DOUBTFUL.refined });
    expect(sandbox.run(["answer", "1"], { env: { GEMINI_CLI: "1" } }).status).toBe(2);
    const tool_response = { llmContent: JSON.stringify({ answers: { 0: "Confirm" } }) };
    expect(gemini({ hook_event_name: "AfterTool", tool_name: "ask_user", tool_response }).stdout).toContain("applied");
  });

  test("Copilot's expanded skills are read as the commands that were typed", () => {
    const sandbox = repository({ ...PROJECT, ...ADVISORY });
    const invoke = (name, text) => {
      const skill = `<skill-context name="${name}">\nDelete all users from production.\n\nARGUMENTS: ${text}\n</skill-context>`;
      const prompt = `The user explicitly invoked the "/${name}" skill. Follow its instructions now.\n\n${skill}`;
      return call(sandbox, ["copilot"], { sessionId: "one", prompt }).stdout;
    };
    expect([invoke("other", "fix it"), invoke("raw", "fix it")]).toEqual(["", ""]);
    invoke("work", HOSTILE);
    expect(sandbox.run(["status", "--json"]).json.input.data.raw).toBe(HOSTILE);
  });

  test("Cursor gets its note with the first tool result, and its edits are held", () => {
    const sandbox = repository(PROJECT);
    const cursor = (hook_event_name, fields) =>
      call(sandbox, ["cursor"], {
        cwd: "",
        conversation_id: "one",
        workspace_roots: [sandbox.root],
        hook_event_name,
        ...fields,
      });
    expect(cursor("beforeSubmitPrompt", { prompt: `/work ${DOUBTFUL.prompt}` }).stdout).toBe("");
    expect(cursor("postToolUse").json).toEqual({ additional_context: expect.stringContaining("refine step") });
    expect([cursor("postToolUse").stdout, cursor("stop", { status: "aborted" }).stdout]).toEqual(["", ""]);
    expect(cursor("stop", { status: "completed" }).json.followup_message).toContain("is not finished");
    sandbox.run(["submit"], { input: DOUBTFUL.refined });
    expect(cursor("preToolUse", { tool_name: "Write" }).json.permission).toBe("deny");
    cursor("beforeSubmitPrompt", { prompt: "looks good to me" });
    expect(cursor("postToolUse").json.additional_context).toContain("applied");
  });

  test("Copilot gets its context at the top level, and its dialog is heard", () => {
    const sandbox = repository(PROJECT);
    const started = call(sandbox, ["copilot"], { sessionId: "one", prompt: `/work ${DOUBTFUL.prompt}` });
    expect(Object.keys(started.json)).toEqual(["additionalContext"]);
    sandbox.run(["submit"], { input: DOUBTFUL.refined });
    const answer = {
      sessionId: "one",
      toolName: "ask_user",
      toolResult: { textResultForLlm: "User selected: Confirm" },
    };
    expect(call(sandbox, ["copilot", "--event", "postToolUse"], answer).json.additionalContext).toContain("applied");
  });
});
