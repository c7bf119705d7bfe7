import { join } from "node:path";
import { fieldsIn, type HostEvent, promptEvent, textIn, textsIn } from "./hook/protocol.js";
import { type Host, type Setup, scopeFolder, sharedSkills, TIMEOUTS, userFolder } from "./host.js";

const PROMPT_EVENT = "beforeSubmitPrompt";
const EDIT_TOOLS = ["Write", "StrReplace", "Edit", "Delete"];

/** Written from descriptions of Cursor's hooks, and never run against the client. */
export const cursor: Host<"cursor"> = {
  name: "cursor",
  title: "Cursor",
  shell: { conversation: ["CURSOR_CONVERSATION_ID"], mark: "CURSOR_AGENT" },

  // The user's own hooks run in `~/.cursor`. On Windows a root is spelt `/c:/…`.
  origin: ({ conversation_id, workspace_roots, transcript_path }) => ({
    conversation: textIn(conversation_id),
    cwd: textIn([workspace_roots].flat()[0])?.replace(/^\/(?=\w:)/, ""),
    transcript: textIn(transcript_path),
  }),

  read(payload, name = PROMPT_EVENT): HostEvent | undefined {
    switch (name) {
      case PROMPT_EVENT: {
        const event = promptEvent(payload);
        return event && { ...event, mute: true };
      }
      case "preToolUse": {
        const { file_path, path } = fieldsIn(payload.tool_input);
        const isEdit = EDIT_TOOLS.includes(textIn(payload.tool_name) ?? "");
        return isEdit ? { type: "edit", path: textIn(file_path ?? path) } : undefined;
      }
      case "postToolUse":
        return { type: "tool" };
      default:
        // A turn that the user broke off, or that failed, is not to be started again.
        return name === "stop" && payload.status === "completed" ? { type: "stop" } : undefined;
    }
  },

  write({ type }, { context, refusal }): object {
    if (type === "stop") return { followup_message: refusal };
    return refusal ? { permission: "deny", agent_message: refusal } : { additional_context: context };
  },

  saidIn: ({ role, message }) => (role === "user" || role === "assistant" ? textsIn(fieldsIn(message).content) : []),

  setup(site): Setup {
    const { scope, root, env, launcher } = site;
    const folder = scopeFolder(site, ".cursor");
    // Exit 2 would block, and no other failure does.
    const command = `${launcher.line(".")} hook cursor --from ${scope}`;
    const handler = { command, timeout: TIMEOUTS.other };
    return {
      signs: [join(root, ".cursor"), join(root, ".cursorrules"), userFolder(env, ".cursor")],
      hooks: {
        path: join(folder, "hooks.json"),
        events: {
          [PROMPT_EVENT]: { command, timeout: TIMEOUTS.prompt },
          preToolUse: { ...handler, matcher: EDIT_TOOLS.join("|") },
          postToolUse: handler,
          stop: handler,
        },
        skeleton: { version: 1 },
        promptEvent: PROMPT_EVENT,
        promptCommand: { command },
        optional: true,
      },
      skills: sharedSkills(site),
      server: { path: join(folder, "mcp.json") },
      notes: [
        "Switch the workgate server on in the MCP settings, then type /work <what to do>.",
        "The hooks are untested in Cursor itself, so do not rely on them to hold edits.",
      ],
    };
  },
};
