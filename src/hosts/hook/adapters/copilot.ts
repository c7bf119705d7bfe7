import { type Adapter, type HostEvent, promptEvent, recallEvent, textIn } from "../protocol.js";

const EDIT_TOOLS = ["edit", "create", "apply_patch", "str_replace_editor"];

/** Copilot's payloads do not name their event, so the registration does. */
export const copilot: Adapter = {
  read(payload, name = "userPromptSubmitted"): HostEvent | undefined {
    switch (name) {
      case "userPromptSubmitted":
        return promptEvent(payload);
      case "preToolUse":
        return EDIT_TOOLS.includes(textIn(payload.toolName) ?? "") ? { type: "edit" } : undefined;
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
