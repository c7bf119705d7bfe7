import { type Adapter, fieldsIn, type HostEvent, promptEvent, recallEvent, textIn } from "../protocol.js";

const EDIT_TOOLS = ["write_file", "replace"];

export const gemini: Adapter = {
  read(payload, name = "BeforeAgent"): HostEvent | undefined {
    switch (name) {
      case "BeforeAgent":
        return promptEvent(payload);
      case "BeforeTool":
        if (!EDIT_TOOLS.includes(textIn(payload.tool_name) ?? "")) return undefined;
        return { type: "edit", path: textIn(fieldsIn(payload.tool_input).file_path) };
      case "AfterAgent":
        return { type: "stop", lastMessage: textIn(payload.prompt_response) };
      default:
        return name === "SessionStart" ? recallEvent(payload) : undefined;
    }
  },

  write({ type }, { context, refusal, notice }): object {
    if (refusal) return { decision: "deny", reason: refusal };
    const hookEventName = type === "recall" ? "SessionStart" : "BeforeAgent";
    return { systemMessage: notice, hookSpecificOutput: context && { hookEventName, additionalContext: context } };
  },
};
