import { appendFileSync } from "node:fs";
import { expect, test } from "vitest";
import { hostNamed } from "../../../src/hosts/list.js";
import { markTranscript, messagesBefore } from "../../../src/hosts/transcript.js";
import { folder } from "../../support/sandbox.js";

const item = (type, text) => ({
  type: "event_msg",
  payload: { type: "item_completed", item: { type, content: [{ text }] } },
});

/** The user asks and the agent answers. All else is a tool's, a subagent's, the host's or workgate's. */
const ROWS = {
  claude: [
    { type: "user", message: { content: "asked" } },
    { type: "user", isMeta: true, message: { content: "scheduled" } },
    { type: "user", message: { content: [{ type: "tool_result", content: "output" }] } },
    { type: "user", message: { content: "Stop hook feedback:\n[workgate] note" } },
    { type: "assistant", isSidechain: true, message: { content: [{ type: "text", text: "subagent" }] } },
    {
      type: "assistant",
      message: {
        content: [
          { type: "thinking", thinking: "hm" },
          { type: "text", text: "answered" },
        ],
      },
    },
  ],
  codex: [
    item("UserMessage", "asked"),
    { type: "response_item", payload: { type: "message", role: "user", content: [{ text: "<skill>work</skill>" }] } },
    item("CommandExecution", "output"),
    item("AgentMessage", "answered"),
  ],
  gemini: [
    { type: "user", content: [{ text: "<session_context>\nfiles</session_context>" }] },
    { type: "user", content: [{ text: "asked" }, { text: "<hook_context>[workgate] note</hook_context>" }] },
    { type: "user", content: [{ functionResponse: { response: { output: "output" } } }] },
    { type: "gemini", content: "answered" },
  ],
  copilot: [
    { type: "user.message", data: { content: "asked" } },
    { type: "user.message", data: { content: "go on", source: "autopilot" } },
    { type: "user.message", data: { content: "[workgate] note" } },
    { type: "assistant.message", agentId: "a1", data: { content: "subagent" } },
    { type: "assistant.message", data: { content: "answered" } },
  ],
};

test.each(Object.keys(ROWS))("%s: only what the two had said before the mark counts", (name) => {
  const text = ROWS[name].map((row) => `${JSON.stringify(row)}\n`).join("");
  const path = folder({ "t.jsonl": `null\n{"cut\n${text}` }).path("t.jsonl");
  const mark = markTranscript(path);
  appendFileSync(path, text.replace("answered", "this turn"));
  expect(messagesBefore(mark, hostNamed(name))).toEqual(["asked", "answered"]);
  expect(messagesBefore({ ...mark, path: `${path}.gone` }, hostNamed(name))).toEqual([]);
});
