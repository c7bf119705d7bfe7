// Makes `dist` a Claude Code plugin. No build runs when a plugin is installed, so it must hold the built command.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import manifest from "../package.json" with { type: "json" };
import { claudeHooks } from "../src/hosts/claude.js";
import { SKILLS } from "../src/hosts/install/edits.js";

// biome-ignore lint/suspicious/noTemplateCurlyInString: Claude Code fills it in
const PROGRAM = "${CLAUDE_PLUGIN_ROOT}/command/workgate";

function write(name: string, content: string | object, mode = 0o644): void {
  const file = join("dist", name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`, { mode });
}

const { name, version, description, license } = manifest;
const hooks = claudeHooks({ command: "node", args: [PROGRAM, "hook", "claude", "--from", "plugin"] });

write(".claude-plugin/plugin.json", { name, version, description, license, author: { name } });
write("hooks/hooks.json", {
  hooks: Object.fromEntries(Object.entries(hooks).map(([event, group]) => [event, [group]])),
});
write(".mcp.json", { mcpServers: { workgate: { command: "node", args: [PROGRAM, "mcp"] } } });
write("bin/workgate", '#!/usr/bin/env node\nrequire("../command/workgate");\n', 0o755);
write("bin/package.json", { type: "commonjs" });
for (const [skill, text] of Object.entries(SKILLS)) write(`skills/${skill}/SKILL.md`, text);
