import { type Adapter, dialogEvent, fieldsIn, type HostEvent, promptEvent, recallEvent, textIn } from "../protocol.js";

const EDIT_TOOLS = ["edit", "create", "apply_patch", "str_replace_editor"];

function answerIn(result: unknown): string | undefined {
  return /^User (?:selected|responded): (.+)$/s.exec(textIn(fieldsIn(result).textResultForLlm) ?? "")?.[1];
}

/** Copilot's payloads do not name their event, so the registration does. */
export const copilot: Adapter = {
  read(payload, name = "userPromptSubmitted"): HostEvent | undefined {
    switch (name) {
      case "userPromptSubmitted":
        return promptEvent(payload);
      case "preToolUse":
        if (!EDIT_TOOLS.includes(textIn(payload.toolName) ?? "")) return undefined;
        return { type: "edit", path: textIn(fieldsIn(payload.toolArgs).path) };
      case "postToolUse":
        return payload.toolName === "ask_user" ? dialogEvent([answerIn(payload.toolResult)]) : undefined;
      case "agentStop":
        return { type: "stop" };
      default:
        return name === "sessionStart" ? recallEvent(payload) : undefined;
    }
  },

  write({ type }, { context, refusal }): object {
    if (!refusal) return { additionalContext: context };
    if (type === "stop") return { decision: "block", reason: refusal };
    return { permissionDecision: "deny", permissionDecisionReason: refusal };
  },
};
