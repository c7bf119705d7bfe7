import { type Adapter, dialogEvent, fieldsIn, type HostEvent, promptEvent, recallEvent, textIn } from "../protocol.js";

const EDIT_TOOLS = ["write_file", "replace"];

/** What a SessionStart hook added stands before the session's first prompt. */
function withoutHookContext(prompt: string): string {
  const [open, close] = ["<hook_context>", "</hook_context>\n\n"];
  const end = prompt.startsWith(open) ? prompt.indexOf(close) : -1;
  return end < 0 ? prompt : prompt.slice(end + close.length);
}

function answersIn(result: unknown): unknown[] {
  try {
    return Object.values(JSON.parse(String(fieldsIn(result).llmContent)).answers);
  } catch {
    // A dismissed dialog is reported in prose.
    return [];
  }
}

export const gemini: Adapter = {
  read(payload, name = "BeforeAgent"): HostEvent | undefined {
    switch (name) {
      case "BeforeAgent": {
        const event = promptEvent(payload);
        return event && { ...event, prompt: withoutHookContext(event.prompt) };
      }
      case "AfterTool":
        return payload.tool_name === "ask_user" ? dialogEvent(answersIn(payload.tool_response)) : undefined;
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
    const hookEventName = type === "recall" ? "SessionStart" : type === "dialog" ? "AfterTool" : "BeforeAgent";
    return { systemMessage: notice, hookSpecificOutput: context && { hookEventName, additionalContext: context } };
  },
};
