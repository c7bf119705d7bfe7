import { expect } from "vitest";
import { repository } from "../../support/sandbox.js";
import { DOUBTFUL, PROJECT, TYPO } from "./prompts.js";

/** Plays Claude Code's side of one conversation. Each event returns the hook's JSON, or `undefined` for silence. */
export function conversation(sandbox = repository(PROJECT), id = "one") {
  const send = (hook_event_name, fields = {}, options = {}) => {
    const input = JSON.stringify({ session_id: id, cwd: sandbox.root, hook_event_name, ...fields });
    const { status, stdout, stderr } = sandbox.run(["hook", "claude"], { input, ...options });
    expect([status, stderr]).toEqual([0, ""]);
    return stdout ? JSON.parse(stdout) : undefined;
  };
  const agent = (args, input) => sandbox.run(args, { input, env: { CLAUDE_CODE_SESSION_ID: id } });
  const context = (output) => output?.hookSpecificOutput?.additionalContext;
  const chat = {
    sandbox,
    send,
    agent,
    say: (prompt) => context(send("UserPromptSubmit", { prompt })),
    pick: (tool_response) => context(send("PostToolUse", { tool_name: "AskUserQuestion", tool_response })),
    recall: (source) => context(send("SessionStart", { source })),
    stop: (last_assistant_message = "Done.") => send("Stop", { last_assistant_message }),
    mayEdit(name = "src/total.js") {
      const output = send("PreToolUse", { tool_name: "Edit", tool_input: { file_path: sandbox.path(name) } });
      if (output)
        expect(output.hookSpecificOutput).toMatchObject({ hookEventName: "PreToolUse", permissionDecision: "deny" });
      return output === undefined;
    },
    get run() {
      return agent(["status", "--json"]).json;
    },
    work({ prompt, refined } = TYPO) {
      chat.say(`/work ${prompt}`);
      expect(agent(["submit", "--json"], refined).json.step).toBe("implement");
      return chat;
    },
    halt({ prompt, refined } = DOUBTFUL) {
      chat.say(`/work ${prompt}`);
      expect(agent(["submit", "--json"], refined).json.status).toBe("halted");
      return chat;
    },
  };
  return chat;
}
