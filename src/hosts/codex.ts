import { join } from "node:path";
import { claude } from "./claude.js";
import { commonOrigin, fieldsIn, type HostEvent, textIn, textsIn } from "./hook/protocol.js";
import { type Host, type Launcher, type Setup, scopeFolder, sharedSkills, TIMEOUTS, userFolder } from "./host.js";

const FOLDER = [".codex", "CODEX_HOME"] as const;
/** Codex has no name for the project's root, and runs hooks in the folder where it was started. */
const PROJECT_FOLDER = "$(git rev-parse --show-toplevel)";

/** A patch has a path only when it touches a single file. */
function patchedPath(input: unknown): string | undefined {
  const patch = textIn(fieldsIn(input).command) ?? "";
  const patched = [...patch.matchAll(/^[ \t]*\*\*\* (?:\w+ File|Move to): (.+)/gm)];
  return patched.length === 1 ? patched[0]?.[1] : undefined;
}

/** A quoted word ends at its quote there, so the whole path goes inside. */
function powerShellLaunch(launcher: Launcher): string {
  const [command, script] = launcher.words(PROJECT_FOLDER);
  if (!script) return command;
  return `${command} ${launcher.kind === "dependency" ? `"${script}"` : `'${script.replace(/['‘’]/g, "$&$&")}'`}`;
}

/** It speaks Claude Code's protocol, and fails a hook for any key that it does not know. */
export const codex: Host<"codex"> = {
  name: "codex",
  title: "Codex",
  dollarCommands: true,
  // A subagent has a thread of its own within the session. Older versions name only the thread.
  shell: { conversation: ["CODEX_SESSION_ID", "CODEX_THREAD_ID"] },
  origin: commonOrigin,
  write: claude.write,

  read(payload, name): HostEvent | undefined {
    const isPatch = name === "PreToolUse" && payload.tool_name === "apply_patch";
    return isPatch ? { type: "edit", path: patchedPath(payload.tool_input) } : claude.read(payload, name);
  },

  // These events are what the user was shown. The model's own input also holds skills and notes in the user's role.
  saidIn({ type, payload }): string[] {
    const event = fieldsIn(type === "event_msg" && payload);
    if (event.type === "user_message" || event.type === "agent_message") return textsIn(event.message);
    const item = fieldsIn(event.type === "item_completed" && event.item);
    return item.type === "UserMessage" || item.type === "AgentMessage" ? textsIn(item.content) : [];
  },

  setup(site): Setup {
    const { scope, root, env, launcher } = site;
    const folder = scopeFolder(site, ...FOLDER);
    const command = `${launcher.line(`"${PROJECT_FOLDER}"`)} hook codex --from ${scope} || exit 0`;
    // Windows PowerShell 5.1 cannot parse `||`.
    const commandWindows = `${powerShellLaunch(launcher)} hook codex --from ${scope}; exit 0`;
    const hooks = (timeout = TIMEOUTS.other): object[] => [{ type: "command", command, commandWindows, timeout }];
    return {
      signs: [join(root, ".codex"), userFolder(env, ...FOLDER)],
      hooks: {
        path: join(folder, "hooks.json"),
        events: {
          UserPromptSubmit: { hooks: hooks(TIMEOUTS.prompt) },
          PreToolUse: { matcher: "apply_patch", hooks: hooks() },
          Stop: { hooks: hooks() },
          SessionStart: { matcher: "resume|compact", hooks: hooks() },
        },
        promptEvent: "UserPromptSubmit",
        promptCommand: { command },
        windowsCommand: commandWindows,
      },
      skills: sharedSkills(site),
      server: { path: join(folder, "config.toml") },
      notes: [
        "Review the new hooks with /hooks: Codex skips them in silence until you have.",
        "Type $work <what to do>. The bypass is $raw, since /raw is one of Codex's own commands.",
      ],
    };
  },
};
