import {
  type Adapter,
  dialogEvent,
  fieldsIn,
  type HostEvent,
  type Payload,
  promptEvent,
  recallEvent,
  textIn,
} from "../protocol.js";

const EDIT_TOOLS = ["Edit", "Write", "MultiEdit", "NotebookEdit", "apply_patch"];

const EVENT_NAMES: Record<HostEvent["type"], string> = {
  prompt: "UserPromptSubmit",
  dialog: "PostToolUse",
  edit: "PreToolUse",
  stop: "Stop",
  recall: "SessionStart",
};

/** `init` does not register this event, which tells nothing that the prompt does not, but a user's own set-up may. */
const EXPANSION = "UserPromptExpansion";

function expansionEvent({ command_name, command_args }: Payload): HostEvent | undefined {
  if (command_name !== "work" && command_name !== "workgate:work") return undefined;
  return { type: "prompt", prompt: `/work ${textIn(command_args) ?? ""}`, expanded: true };
}

/** Codex edits with a patch, which has a path only when it touches a single file. */
function editedPath(input: unknown): string | undefined {
  const { file_path, command } = fieldsIn(input);
  const patched = [...(textIn(command) ?? "").matchAll(/^[ \t]*\*\*\* (?:\w+ File|Move to): (.+)/gm)];
  return textIn(file_path) ?? (patched.length === 1 ? patched[0]?.[1] : undefined);
}

/** A dialog that timed out carries answers too, which the user never gave. A note is part of its answer. */
function answersIn(result: unknown): unknown[] {
  const { answers, annotations, response, afkTimeoutMs } = fieldsIn(result);
  if (afkTimeoutMs !== undefined) return [];
  const chosen = Object.entries(fieldsIn(answers)).flatMap(([question, answer]) => {
    const { unanswered, notes } = fieldsIn(fieldsIn(annotations)[question]);
    return unanswered || answer === "[No preference]" ? [] : [answer, notes];
  });
  return [...chosen, response];
}

/** Claude Code's protocol. Codex speaks it too, and fails a hook for any key that it does not know. */
export const claude: Adapter = {
  read(payload, name = EVENT_NAMES.prompt): HostEvent | undefined {
    switch (name) {
      case EVENT_NAMES.prompt:
        return promptEvent(payload);
      case EXPANSION:
        return expansionEvent(payload);
      case EVENT_NAMES.edit:
        if (!EDIT_TOOLS.includes(textIn(payload.tool_name) ?? "")) return undefined;
        return { type: "edit", path: editedPath(payload.tool_input) };
      case EVENT_NAMES.dialog:
        return payload.tool_name === "AskUserQuestion" ? dialogEvent(answersIn(payload.tool_response)) : undefined;
      case EVENT_NAMES.stop:
        return { type: "stop", lastMessage: textIn(payload.last_assistant_message) };
      default:
        return name === EVENT_NAMES.recall ? recallEvent(payload) : undefined;
    }
  },

  write(event, { context, refusal, notice }): object {
    const { type } = event;
    const hookEventName = type === "prompt" && event.expanded ? EXPANSION : EVENT_NAMES[type];
    if (refusal && type === "stop") return { decision: "block", reason: refusal };
    if (refusal) {
      return { hookSpecificOutput: { hookEventName, permissionDecision: "deny", permissionDecisionReason: refusal } };
    }
    return { systemMessage: notice, hookSpecificOutput: context && { hookEventName, additionalContext: context } };
  },
};
