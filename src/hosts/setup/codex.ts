import { join } from "node:path";
import { jsonEdit } from "../files/json-edit.js";
import { tomlServerEdit } from "../files/toml-edit.js";
import { hookEntries, skillFiles, TIMEOUTS } from "./entries.js";
import { type Hooks, type Host, scopeFolder, userFolder } from "./host.js";
import { launchLine, serverCommand } from "./launcher.js";

const FOLDER = [".codex", "CODEX_HOME"] as const;

export const codex: Host = {
  name: "codex",
  title: "Codex",
  signs: ({ root, env }) => [join(root, ".codex"), userFolder(env, ...FOLDER)],
  hooks(site): Hooks {
    // Codex has no name for the project's root, and runs hooks in the folder where it was started.
    const launch = launchLine(site.launcher, '"$(git rev-parse --show-toplevel)"');
    const command = `${launch} hook codex --from ${site.scope} || exit 0`;
    const hooks = (timeout = TIMEOUTS.other): object[] => [{ type: "command", command, timeout }];
    const entries = hookEntries({
      UserPromptSubmit: { hooks: hooks(TIMEOUTS.prompt) },
      PreToolUse: { matcher: "apply_patch", hooks: hooks() },
      Stop: { hooks: hooks() },
      SessionStart: { matcher: "resume|compact", hooks: hooks() },
    });
    const edit = jsonEdit(join(scopeFolder(site, ...FOLDER), "hooks.json"), "hooks", entries);
    return { edit, promptEvent: "UserPromptSubmit", promptCommand: { command } };
  },
  commands: (site) => skillFiles(join(scopeFolder(site, ".agents"), "skills"), site),
  server: (site) =>
    tomlServerEdit(join(scopeFolder(site, ...FOLDER), "config.toml"), "the MCP server", serverCommand(site.launcher)),
  notes: () => [
    "Review the new hooks with /hooks: Codex skips them in silence until you have.",
    "Type $work <what to do>. The bypass is $raw, since /raw is one of Codex's own commands.",
  ],
};
