import { type Adapter, dialogEvent, fieldsIn, type HostEvent, promptEvent, recallEvent, textIn } from "../protocol.js";

const EDIT_TOOLS = ["edit", "create", "apply_patch", "str_replace_editor"];

/** The interactive client expands a skill before the hook sees it. This gives back what the user typed. */
function asTyped(prompt: string): string {
  const command = /^The user explicitly invoked the "(\/[^"\s]{1,200})" skill\./.exec(prompt)?.[1];
  if (!command) return prompt;
  const label = "\nARGUMENTS: ";
  const [start, end] = [prompt.indexOf(label), prompt.lastIndexOf("\n</skill-context>")];
  return start >= 0 && end > start ? `${command} ${prompt.slice(start + label.length, end)}` : command;
}

function answerIn(result: unknown): string | undefined {
  return /^User (?:selected|responded): (.+)$/s.exec(textIn(fieldsIn(result).textResultForLlm) ?? "")?.[1];
}

/** Copilot's payloads do not name their event, so the registration does. */
export const copilot: Adapter = {
  read(payload, name = "userPromptSubmitted"): HostEvent | undefined {
    switch (name) {
      case "userPromptSubmitted": {
        const event = promptEvent(payload);
        return event && { ...event, prompt: asTyped(event.prompt) };
      }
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
