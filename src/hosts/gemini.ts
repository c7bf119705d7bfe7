import { join } from "node:path";
import type { JsonEntry } from "./files/json-edit.js";
import {
  commonOrigin,
  dialogEvent,
  fieldsIn,
  type HostEvent,
  promptEvent,
  recallEvent,
  textIn,
  textsIn,
} from "./hook/protocol.js";
import { type Host, type Setup, type Skill, TIMEOUTS, userFolder } from "./host.js";

const EDIT_TOOLS = ["write_file", "replace"];
/** In plan mode the agent must write its plan there, among the host's own temporary files. */
const PLAN_FILE = /\.gemini[\\/]tmp[\\/].+[\\/]plans[\\/][^\\/]+\.md$/;

const DESCRIPTIONS: Record<string, string> = {
  work: "Run a task through workgate",
  raw: "Send a request past workgate, exactly as typed",
  "prompt-structurer": "Turn a prose prompt into an XML prompt contract",
};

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

/** Gemini expands a command before the hook sees it, so the text opens with the tags that the hook knows it by. */
function commandText({ name, body, mark }: Skill): string {
  const prompt = `<command-name>/${name}</command-name>\n<command-args>{{args}}</command-args>\n\n${body}`;
  return `# ${mark}\ndescription = ${JSON.stringify(DESCRIPTIONS[name] ?? name)}\nprompt = ${JSON.stringify(prompt)}\n`;
}

/** Gemini also reads the skills that Codex and Copilot get, and renames a command and a skill that share a name. */
function skillsOff(): JsonEntry[] {
  return Object.keys(DESCRIPTIONS).map((name) => ({
    at: ["skills", "disabled"],
    item: name,
    isOurs: (item) => item === name,
  }));
}

export const gemini: Host<"gemini"> = {
  name: "gemini",
  title: "Gemini CLI",
  shell: { mark: "GEMINI_CLI" },
  origin: commonOrigin,

  read(payload, name = "BeforeAgent"): HostEvent | undefined {
    switch (name) {
      case "BeforeAgent": {
        const event = promptEvent(payload);
        return event && { ...event, prompt: withoutHookContext(event.prompt) };
      }
      case "AfterTool":
        return payload.tool_name === "ask_user" ? dialogEvent(answersIn(payload.tool_response)) : undefined;
      case "BeforeTool": {
        const path = textIn(fieldsIn(payload.tool_input).file_path);
        const isEdit = EDIT_TOOLS.includes(textIn(payload.tool_name) ?? "") && !PLAN_FILE.test(path ?? "");
        return isEdit ? { type: "edit", path } : undefined;
      }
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

  // `displayContent` is a prompt as typed, before files, commands and hooks added to it.
  saidIn({ type, content, displayContent }): string[] {
    if (type !== "user") return type === "gemini" ? textsIn(content) : [];
    const typed = textsIn(displayContent ?? content).map(withoutHookContext);
    return typed.filter((text) => !text.startsWith("<session_context>"));
  },

  setup({ scope, root, env, launcher }): Setup {
    // Unlike the other hosts' variables, this one names the folder above.
    const own = join(userFolder(env, "", "GEMINI_CLI_HOME"), ".gemini");
    const folder = scope === "project" ? join(root, ".gemini") : own;
    const path = join(folder, "settings.json");
    // Gemini quotes this variable itself.
    const command = `${launcher.line("$GEMINI_PROJECT_DIR")} hook gemini --from ${scope}; exit 0`;
    const hooks = (seconds = TIMEOUTS.other): object[] => [
      { name: "workgate", type: "command", command, timeout: seconds * 1000 },
    ];
    return {
      signs: [join(root, ".gemini"), join(root, "GEMINI.md"), own],
      hooks: {
        path,
        events: {
          BeforeAgent: { hooks: hooks(TIMEOUTS.prompt) },
          BeforeTool: { matcher: `^(${EDIT_TOOLS.join("|")})$`, hooks: hooks() },
          AfterTool: { matcher: "^ask_user$", hooks: hooks() },
          AfterAgent: { hooks: hooks() },
          SessionStart: { matcher: "resume", hooks: hooks() },
        },
        more: skillsOff(),
        promptEvent: "BeforeAgent",
        promptCommand: { command },
      },
      skills: (skill) => ({ path: join(folder, "commands", `${skill.name}.toml`), content: commandText(skill) }),
      server: { path },
      notes: ["Start a new session in a folder that you trust, then type /work <what to do>."],
    };
  },
};
