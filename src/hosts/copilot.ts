import { join } from "node:path";
import {
  commonOrigin,
  dialogEvent,
  fieldsIn,
  type HostEvent,
  type Origin,
  promptEvent,
  recallEvent,
  textIn,
  textsIn,
} from "./hook/protocol.js";
import { type Host, type Setup, sharedSkills, TIMEOUTS, userFolder } from "./host.js";

const FOLDER = [".copilot", "COPILOT_HOME"] as const;
const PROMPT_EVENT = "userPromptSubmitted";
const EDIT_TOOLS = ["edit", "create", "apply_patch", "str_replace_editor"];
/** In plan mode the agent must write its plan there, among the session's own files. */
const PLAN_FILE = /[\\/]session-state[\\/][^\\/]+[\\/]plan\.md$/;
/** Nothing else in the payload tells autopilot's prompt from the user's. */
const AUTOPILOT = "You have not yet marked the task as complete";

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

export const copilot: Host<"copilot"> = {
  name: "copilot",
  title: "Copilot CLI",
  shell: { conversation: ["COPILOT_AGENT_SESSION_ID"], hidesSubagents: true },

  // A subagent has a session of its own, and a prompt's payload does not name the transcript.
  origin(payload, env): Origin {
    const { conversation, cwd } = commonOrigin(payload);
    const parent = textIn(payload.parentAgentId);
    if (parent) return { conversation: parent, subagent: conversation, cwd };
    const transcript = conversation && join(userFolder(env, ...FOLDER), "session-state", conversation, "events.jsonl");
    return { conversation, cwd, transcript };
  },

  // The payloads do not name their event, so the registration does.
  read(payload, name = PROMPT_EVENT): HostEvent | undefined {
    switch (name) {
      case PROMPT_EVENT: {
        const event = promptEvent(payload);
        return event && { ...event, prompt: asTyped(event.prompt), automatic: event.prompt.startsWith(AUTOPILOT) };
      }
      case "preToolUse": {
        const path = textIn(fieldsIn(payload.toolArgs).path);
        const isEdit = EDIT_TOOLS.includes(textIn(payload.toolName) ?? "") && !PLAN_FILE.test(path ?? "");
        return isEdit ? { type: "edit", path } : undefined;
      }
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

  saidIn({ type, data, agentId }): string[] {
    const { content, source } = fieldsIn(data);
    const isSpoken = type === "assistant.message" || (type === "user.message" && (source ?? "user") === "user");
    return isSpoken && !agentId ? textsIn(content).map(asTyped) : [];
  },

  setup(site): Setup {
    const { scope, root, env, launcher } = site;
    const own = userFolder(env, ...FOLDER);
    // Copilot refuses a tool whose hook fails, and a teammate without workgate must not lose their tools to that.
    const line = (event: string): string =>
      `${launcher.line(".")} hook copilot --event ${event} --from ${scope}; exit 0`;
    const handler = (event: string, more: object = {}): [string, object] => [
      event,
      { type: "command", bash: line(event), powershell: line(event), timeoutSec: TIMEOUTS.other, ...more },
    ];
    return {
      signs: [own],
      hooks: {
        path: join(scope === "project" ? join(root, ".github") : own, "hooks", "workgate.json"),
        events: Object.fromEntries([
          handler(PROMPT_EVENT, { timeoutSec: TIMEOUTS.prompt }),
          handler("preToolUse", { matcher: EDIT_TOOLS.join("|") }),
          handler("postToolUse", { matcher: "ask_user" }),
          handler("agentStop"),
          handler("sessionStart"),
        ]),
        skeleton: { version: 1 },
        promptEvent: PROMPT_EVENT,
        promptCommand: { command: line(PROMPT_EVENT) },
      },
      skills: sharedSkills(site),
      server:
        scope === "project"
          ? { path: join(root, ".mcp.json") }
          : { path: join(own, "mcp-config.json"), more: { tools: ["*"] } },
      notes: ["Start a new session in a folder that you trust, then type /work <what to do>."],
    };
  },
};
