import { join } from "node:path";
import { type FileEdit, OWN_FILE_MARK, ownFile } from "../files/file-edit.js";
import { type JsonEntry, jsonEdit } from "../files/json-edit.js";
import { hookEntries, SKILLS, serverEdit, skillText, TIMEOUTS } from "./entries.js";
import { type Hooks, type Host, type Site, scopeFolder, userFolder } from "./host.js";
import { launchLine } from "./launcher.js";

const settingsFile = (site: Site): string => join(scopeFolder(site, ".gemini"), "settings.json");

/** Gemini expands a command before the hook sees it, so the text opens with the tags that the hook knows it by. */
function commandFile(site: Site, name: string, description: string): FileEdit {
  const skill = skillText(SKILLS[name] ?? "", site);
  const body = skill.slice(skill.indexOf("\n---\n") + "\n---\n".length).trim();
  const prompt = `<command-name>/${name}</command-name>\n<command-args>{{args}}</command-args>\n\n${body}`;
  const lines = [
    `# ${OWN_FILE_MARK}`,
    `description = ${JSON.stringify(description)}`,
    `prompt = ${JSON.stringify(prompt)}`,
  ];
  return ownFile(join(scopeFolder(site, ".gemini"), "commands", `${name}.toml`), `/${name}`, `${lines.join("\n")}\n`);
}

/** Gemini also reads the skills that Codex and Copilot get, and renames a command and a skill that share a name. */
function skillsOff(): JsonEntry[] {
  return Object.keys(SKILLS).map((name) => ({
    at: ["skills", "disabled"],
    item: name,
    isOurs: (item) => item === name,
  }));
}

export const gemini: Host = {
  name: "gemini",
  title: "Gemini CLI",
  signs: ({ root, env }) => [join(root, ".gemini"), join(root, "GEMINI.md"), userFolder(env, ".gemini")],
  hooks(site): Hooks {
    // Gemini quotes this variable itself.
    const command = `${launchLine(site.launcher, "$GEMINI_PROJECT_DIR")} hook gemini --from ${site.scope}; exit 0`;
    const hooks = (seconds = TIMEOUTS.other): object[] => [
      { name: "workgate", type: "command", command, timeout: seconds * 1000 },
    ];
    const entries = hookEntries({
      BeforeAgent: { hooks: hooks(TIMEOUTS.prompt) },
      BeforeTool: { matcher: "^(write_file|replace)$", hooks: hooks() },
      AfterTool: { matcher: "^ask_user$", hooks: hooks() },
      AfterAgent: { hooks: hooks() },
      SessionStart: { matcher: "resume", hooks: hooks() },
    });
    return {
      edit: jsonEdit(settingsFile(site), "hooks", [...entries, ...skillsOff()]),
      promptEvent: "BeforeAgent",
      promptCommand: { command },
    };
  },
  commands: (site) => [
    commandFile(site, "work", "Run a task through workgate"),
    commandFile(site, "raw", "Send a request past workgate, exactly as typed"),
    commandFile(site, "prompt-structurer", "Turn a prose prompt into an XML prompt contract"),
  ],
  server: (site) => serverEdit(settingsFile(site), site),
  notes: () => ["Start a new session in a folder that you trust, then type /work <what to do>."],
};
