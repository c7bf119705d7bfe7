import { dirname, join } from "node:path";
import type { JsonEntry } from "./files/json-edit.js";
import {
  commonOrigin,
  dialogEvent,
  fieldsIn,
  type HostEvent,
  itemsIn,
  type Payload,
  promptEvent,
  recallEvent,
  type ScheduledPrompt,
  textIn,
  textsIn,
} from "./hook/protocol.js";
import { type HookCommand, type Host, type Setup, type Site, scopeFolder, TIMEOUTS, userFolder } from "./host.js";
import { markTranscript, rowsBefore } from "./transcript.js";

export const CLAUDE_FOLDER = [".claude", "CLAUDE_CONFIG_DIR"] as const;

const EDIT_TOOLS = ["Edit", "Write", "MultiEdit", "NotebookEdit"];
const WORKTREE_TOOLS = ["EnterWorktree", "ExitWorktree"];

const EVENT_NAMES: Record<HostEvent["type"], string> = {
  prompt: "UserPromptSubmit",
  dialog: "PostToolUse",
  tool: "PostToolUse",
  move: "PostToolUse",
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

/** In plan mode the agent must write its plan to a Markdown file, and the host refuses every other edit itself. */
function editEvent({ tool_name, tool_input, permission_mode }: Payload): HostEvent | undefined {
  const path = textIn(fieldsIn(tool_input).file_path);
  const isPlan = permission_mode === "plan" && path?.endsWith(".md");
  return EDIT_TOOLS.includes(textIn(tool_name) ?? "") && !isPlan ? { type: "edit", path } : undefined;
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

/** The list cuts a long prompt short, and has a placeholder such as `<<autonomous-loop>>` for one of the host's own. */
function scheduledPrompt({ prompt, next_fire_at }: Payload): ScheduledPrompt {
  const text = (textIn(prompt) ?? "").trim().replace(/^<<[\w.-]+>>$/, "");
  const due = typeof next_fire_at === "number" ? next_fire_at : undefined;
  return { text: text.slice(0, 200), whole: text !== "" && text.length <= 200, due };
}

function stopEvent({ last_assistant_message, background_tasks, session_crons }: Payload): HostEvent {
  const crons = itemsIn(session_crons);
  return {
    type: "stop",
    lastMessage: textIn(last_assistant_message),
    waiting: itemsIn(background_tasks).length > 0 || crons.some(({ recurring }) => recurring === false),
    scheduled: crons.map(scheduledPrompt),
  };
}

/** From the host's reckoning of the time to ours. */
const FORK_SLACK_MS = 60_000;

/** A fork does not name its parent, and has no transcript yet. It does tell the time and size of their last response. */
function isForkOf({ transcript_path, seconds_since_last_response, context_tokens }: Payload, parent: string): boolean {
  const mark = markTranscript(join(dirname(textIn(transcript_path) ?? ""), `${parent}.jsonl`));
  const last = mark && rowsBefore(mark).findLast(({ type, isSidechain }) => type === "assistant" && !isSidechain);
  const usage = fieldsIn(fieldsIn(last?.message).usage);
  const tokens = ["input", "cache_creation_input", "cache_read_input", "output"]
    .map((kind) => Number(usage[`${kind}_tokens`] ?? 0))
    .reduce((sum, count) => sum + count);
  const responded = Date.now() - Number(seconds_since_last_response) * 1000;
  return tokens === context_tokens && Math.abs(Date.parse(String(last?.timestamp)) - responded) < FORK_SLACK_MS;
}

/** Copilot runs these hooks too, without their `args`, and a hook that fails there blocks. It prefers these two keys. */
const NOT_FOR_COPILOT = { bash: "exit 0", powershell: "exit 0" };

/** The group of hooks for each event, for `init` and for the plugin. */
export function claudeHooks(command: HookCommand): Record<string, object> {
  const hooks = (timeout = TIMEOUTS.other): object[] => [{ type: "command", ...command, timeout }];
  return {
    UserPromptSubmit: { hooks: hooks(TIMEOUTS.prompt) },
    PreToolUse: { matcher: EDIT_TOOLS.join("|"), hooks: hooks() },
    PostToolUse: { matcher: ["AskUserQuestion", ...WORKTREE_TOOLS].join("|"), hooks: hooks() },
    Stop: { hooks: hooks() },
    SessionStart: { matcher: "resume|compact|fork", hooks: hooks() },
  };
}

/** Never `check`: the command that it runs must stay in front of the user. */
function approvals({ launcher, allowSubmit }: Site): JsonEntry[] {
  return ["submit", "answer", "amend", "resume", "status", "report"].map((name) => ({
    at: ["permissions", "allow"],
    item: allowSubmit ? `Bash(${launcher.agentCommand()} ${name} --run *)` : undefined,
    isOurs: (rule) => typeof rule === "string" && new RegExp(`workgate["']? ${name} --run \\*\\)$`).test(rule),
  }));
}

export const claude: Host<"claude"> = {
  name: "claude",
  title: "Claude Code",
  shell: { conversation: ["CLAUDE_CODE_SESSION_ID"] },
  origin: commonOrigin,

  read(payload, name = EVENT_NAMES.prompt): HostEvent | undefined {
    switch (name) {
      case EVENT_NAMES.prompt: {
        const event = promptEvent(payload);
        // Only some versions send `source`. With the others, a scheduled prompt is known from the last stop.
        return event && { ...event, automatic: /system|wakeup|schedule|poll/.test(textIn(payload.source) ?? "") };
      }
      case EXPANSION:
        return expansionEvent(payload);
      case EVENT_NAMES.edit:
        return editEvent(payload);
      case EVENT_NAMES.dialog:
        if (WORKTREE_TOOLS.includes(textIn(payload.tool_name) ?? "")) return { type: "move" };
        return payload.tool_name === "AskUserQuestion" ? dialogEvent(answersIn(payload.tool_response)) : undefined;
      case EVENT_NAMES.stop:
        return stopEvent(payload);
      case EVENT_NAMES.recall:
        if (payload.source !== "fork") return recallEvent(payload);
        return { type: "recall", isForkOf: (parent) => isForkOf(payload, parent) };
      default:
        return undefined;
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

  saidIn({ type, message, isMeta, isSidechain }): string[] {
    const isSpoken = (type === "user" || type === "assistant") && !isMeta && !isSidechain;
    return isSpoken ? textsIn(fieldsIn(message).content) : [];
  },

  setup(site): Setup {
    const { scope, root, env, launcher, allowSubmit } = site;
    const folder = scopeFolder(site, ...CLAUDE_FOLDER);
    // biome-ignore lint/suspicious/noTemplateCurlyInString: Claude Code fills it in
    const [command, ...words] = launcher.words("${CLAUDE_PROJECT_DIR}");
    const promptCommand = { command, args: [...words, "hook", "claude", "--from", scope] };
    return {
      signs: [join(root, ".claude"), join(root, "CLAUDE.md"), userFolder(env, ...CLAUDE_FOLDER)],
      hooks: {
        path: join(folder, "settings.json"),
        events: claudeHooks({ ...promptCommand, ...NOT_FOR_COPILOT }),
        more: approvals(site),
        summary: allowSubmit ? "hooks, and approval of submit, which runs the project's tests" : undefined,
        promptEvent: EVENT_NAMES.prompt,
        promptCommand,
      },
      skills: join(folder, "skills"),
      // The user's servers are listed in a file that Claude Code rewrites all the time, so only it may write there.
      server: scope === "project" ? { path: join(root, ".mcp.json") } : undefined,
      notes: [
        "Start a new session, then type /work <what to do>.",
        ...(scope === "user"
          ? [`For the MCP tools too: claude mcp add -s user workgate -- ${launcher.line()} mcp`]
          : []),
      ],
    };
  },
};
