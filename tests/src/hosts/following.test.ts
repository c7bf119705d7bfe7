import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { COMMAND } from "../../support/sandbox.js";
import { conversation } from "./conversation.js";
import { CLEAR, TYPO } from "./prompts.js";

describe("a turn that no person typed", () => {
  test("is known by its source, or from the schedule that the last stop listed", () => {
    const chat = conversation().halt();
    const session_crons = [
      { prompt: "continue" },
      { prompt: "/work 1" },
      { prompt: `${"check ".repeat(160)}… [+9 chars]` },
    ];
    chat.send("Stop", { session_crons });
    chat.send("UserPromptSubmit", { prompt: "yes", source: "schedule_wakeup" });
    for (const prompt of ["continue", "/work 1", "check ".repeat(200)])
      expect(chat.say(prompt)).toContain("not the user's");
    expect(chat.mayEdit()).toBe(false);
    expect(chat.say("1")).toContain("applied");
  });

  test("that the host writes itself is known by its time", () => {
    const chat = conversation().halt();
    const schedule = (next_fire_at) =>
      chat.send("Stop", { session_crons: [{ prompt: "<<autonomous-loop>>", next_fire_at }] });
    schedule(1);
    expect(chat.say("Check on your work.")).toContain("not the user's");
    schedule(8e15);
    expect(chat.say("yes")).toContain("applied");
  });

  test("holds a Copilot subagent's own subagent too, and sends neither back", () => {
    const chat = conversation().halt();
    const copilot = (event, sessionId, parentAgentId, fields) => {
      const input = JSON.stringify({ cwd: chat.sandbox.root, sessionId, parentAgentId, ...fields });
      return chat.sandbox.run(["hook", "copilot", "--event", event], { input }).stdout;
    };
    copilot("userPromptSubmitted", "child", "one", { prompt: "yes" });
    expect(copilot("preToolUse", "grandchild", "child", { toolName: "create" })).toContain('"deny"');
    expect(chat.sandbox.run(["abandon"], { env: { COPILOT_AGENT_SESSION_ID: "child" } }).stderr).toContain("only they");
    chat.say("yes");
    expect(copilot("agentStop", "child", "one")).toBe("");
  });
});

describe("a ticket that is named after /work", () => {
  const TICKET = "# Apply discounts\n\n## Acceptance criteria\n\n- total(5, 2) returns 3\n- total(5, 9) returns 0\n";

  test.each(["--ticket issue.md", '--ticket "issue.md"', "issue.md", "@issue.md"])(
    "gives its criteria: %s",
    (words) => {
      const chat = conversation();
      chat.sandbox.write({ "issue.md": TICKET });
      expect(chat.say(`/work ${words}`)).toContain("2. total(5, 9) returns 0");
      expect(chat.run.input.kind).toBe("ticket");
    },
  );

  test("starts no run when it is not there", () => {
    expect(conversation().say("/work --ticket gone.md")).toMatch(/No run was started: .*gone\.md/);
  });
});

describe("in the middle of the work", () => {
  test("cancel ends the run", () => {
    const chat = conversation().work();
    expect(chat.say("cancel")).toContain("abandoned");
    expect([chat.stop(), chat.recall("resume"), chat.run.status]).toEqual([undefined, undefined, "abandoned"]);
  });

  test("stop sets it aside until /work", () => {
    const chat = conversation().work();
    expect([chat.say("stop"), chat.stop(), chat.recall("resume")]).toEqual([undefined, undefined, undefined]);
    expect(chat.say("/work")).toContain("implement step");
  });

  test("the user's word to skip the tests is not asked for again", () => {
    const chat = conversation();
    const waits = "setTimeout(() => {}, 100000);";
    chat.sandbox.write({ ".agent-settings.yml": "work:\n  test_command: node slow.js\n", "slow.js": waits }).commit();
    chat.sandbox.env.WORKGATE_WAIT_SECONDS = "0";
    chat.work().sandbox.write({ "README.md": "The shop.\n", "src/total.js": "export const total = () => 0;\n" });
    expect(chat.say("just skip the tests please")).toContain("Do not ask the user again");
    expect(chat.agent(["submit"], "summary: Fixed it.").stdout).toContain("resume --run");
    expect(chat.say("skip")).toContain("takes this now");
    const skipped = chat.agent(["answer", "skip", "--json"]);
    expect(skipped.stderr).toBe("");
    expect(skipped.json).toMatchObject({
      status: "done",
      outcomes: { test: "PARTIAL" },
    });
  });

  test("a skip that the engine would refuse is not relayed, and the user hears what they can do", async () => {
    const chat = conversation();
    chat.sandbox.write({ "slow.js": "// total()\nif (process.env.SLOW) setTimeout(() => {}, 100000);" }).commit();
    chat.work({ ...CLEAR, refined: `${CLEAR.refined}\nplan: [Start the sum at 0]` });
    chat.sandbox.write({ "src/total.js": "export const total = () => 0;\n" });
    expect(chat.agent(["check", "1", "--", "node", "slow.js"]).status).toBe(0);
    Object.assign(chat.sandbox.env, { SLOW: "1", WORKGATE_WAIT_SECONDS: "0" });
    chat.agent(["submit"], "summary: Fixed it.");
    await expect.poll(() => chat.agent(["resume", "--json"]).json.step, { timeout: 30_000 }).toBe("verify");
    const told = chat.say("skip");
    expect([told.includes("--file"), chat.agent(["answer", "skip"]).status]).toEqual([false, 2]);
    expect(told).toContain('type "cancel"');
    expect(chat.say("cancel")).toContain("abandoned");
  });
});

describe("what changes while edits are held", () => {
  const report = (chat) => chat.agent(["report", "--json"]).json;

  test("in the agent's turn is its work, and is flagged", () => {
    const [halted, passed] = [conversation().halt(), conversation()];
    passed.say(`/work ${TYPO.prompt}`);
    for (const chat of [halted, passed]) chat.sandbox.write({ "wipe.sql": "delete from orders;\n" });
    halted.stop();
    halted.say("yes");
    passed.agent(["submit"], TYPO.refined);
    for (const chat of [halted, passed]) {
      chat.agent(["submit"], "summary: Done.");
      expect(report(chat)).toMatchObject({
        changes: [{ path: "wipe.sql" }],
        text: expect.stringMatching(/before the gate had passed: wipe\.sql/),
      });
    }
  });

  test("after that turn is the user's", () => {
    const chat = conversation().halt();
    chat.stop();
    chat.sandbox.write({ "mine.txt": "x" });
    chat.send("UserPromptSubmit", { prompt: "continue", source: "schedule_wakeup" });
    chat.stop();
    chat.say("yes");
    expect(report(chat)).toMatchObject({ changes: [], edited_at_gate: ["mine.txt"] });
  });
});

describe("a fork", () => {
  function fork(parent, id, context_tokens) {
    const usage = { input_tokens: 5, cache_read_input_tokens: 900, output_tokens: 95 };
    const row = { type: "assistant", timestamp: new Date(Date.now() - 3_600_000), message: { usage } };
    const { home } = parent.sandbox.write({ "one.jsonl": `${JSON.stringify(row)}\n` }, parent.sandbox.home);
    const chat = conversation(parent.sandbox, id);
    const facts = { transcript_path: join(home, `${id}.jsonl`), seconds_since_last_response: 3600, context_tokens };
    chat.send("SessionStart", { source: "fork", ...facts });
    return chat;
  }

  test("shares its parent's halt until one of them answers it", () => {
    const parent = conversation().halt();
    const [first, second] = [fork(parent, "first", 1000), fork(parent, "second", 1000)];
    expect([parent.mayEdit(), first.mayEdit()]).toEqual([false, false]);
    expect(first.say("yes")).toContain("applied");
    expect([second.say("cancel"), parent.say("cancel"), first.run.status]).toEqual([
      undefined,
      undefined,
      "awaiting_agent",
    ]);
  });

  test("of another conversation cannot answer it", () => {
    const parent = conversation().halt();
    expect([fork(parent, "other", 1001).say("yes"), parent.run.status]).toEqual([undefined, "halted"]);
  });
});

describe("a move to another worktree", () => {
  function move(chat) {
    const cwd = join(chat.sandbox.base, "side");
    chat.sandbox.git("worktree", "add", "-q", cwd);
    const edit = (fields) =>
      chat.send("PreToolUse", { cwd, tool_name: "Edit", tool_input: { file_path: "README.md" }, ...fields });
    return { cwd, edit };
  }
  const changed = (chat) => chat.sandbox.run(["report", "--json"]).json.changes.map(({ path }) => path);

  test("is followed at the first edit, unless a subagent makes it", () => {
    const chat = conversation().work();
    const { cwd, edit } = move(chat);
    edit({ agent_id: "a1" });
    chat.sandbox.write({ "notes.txt": "x" }, cwd);
    expect(changed(chat)).toEqual([]);
    edit();
    chat.sandbox.write({ "README.md": "The shop.\n" }, cwd);
    const options = { cwd: "../side", env: { CLAUDE_CODE_SESSION_ID: "one" }, input: "summary: Fixed it." };
    expect(chat.sandbox.run(["submit", "--json"], options).json.status).toBe("done");
    expect(changed(chat)).toEqual(["README.md"]);

    chat.send("UserPromptSubmit", { cwd, prompt: `/work ${TYPO.prompt}` });
    chat.agent(["submit"], TYPO.refined);
    chat.sandbox.write({ "later.txt": "x" }, cwd);
    expect(changed(chat)).toEqual(["later.txt"]);
  });

  test("is not followed by a run that has changes where it was", () => {
    const chat = conversation().work();
    chat.sandbox.write({ "README.md": "The shop.\n" });
    const told = chat.send("PostToolUse", { cwd: move(chat).cwd, tool_name: "EnterWorktree" });
    expect(told.hookSpecificOutput.additionalContext).toContain(`has changes in ${chat.sandbox.root}`);
    expect(changed(chat)).toEqual(["README.md"]);
  });
});

test("where nothing can be written, a hold is not enforced, and the user is told", () => {
  const chat = conversation().halt();
  const send = (fields) => {
    const input = JSON.stringify({ session_id: "one", cwd: chat.sandbox.root, ...fields });
    const limited = [
      "-c",
      'ulimit -f 0 && exec "$@"',
      "sh",
      process.execPath,
      COMMAND,
      "hook",
      "claude",
      "--from",
      "user",
    ];
    return JSON.parse(spawnSync("sh", limited, { input, env: chat.sandbox.env, encoding: "utf8" }).stdout);
  };
  expect(send({ prompt: "yes" }).systemMessage).toMatch(/cannot write.*edits are not held/);
  for (const _again of [1, 2])
    expect(send({ hook_event_name: "PreToolUse", tool_name: "Edit" })).toEqual({
      systemMessage: expect.stringMatching(/edits are not held.*cannot write/),
    });
  expect(chat.mayEdit()).toBe(false);
});
