import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { findProjectRoot } from "../../../resolvers/project-root.js";
import { readRoster } from "../../../src/advisor/roster.js";
import { folder } from "../../support/sandbox.js";

const agent = (name, description = "Does things.") => `---\nname: ${name}\ndescription: ${description}\n---\nBody.\n`;
const rosterOf = (box, env = {}) => readRoster("claude", findProjectRoot(box.root), { ...box.env, ...env });
const ownNames = (box, env?) =>
  rosterOf(box, env)
    .map(({ name }) => name)
    .slice(0, -3);

describe("Claude Code's roster", () => {
  it("always has the built-in agents", () => {
    expect(rosterOf(folder()).map(({ name }) => name)).toEqual(["general-purpose", "Explore", "Plan"]);
  });

  it("puts the project's agents before the user's", () => {
    const box = folder({ ".claude/agents/deep/a.md": agent("both", "The project's.") });
    box.write({ ".claude/agents/a.md": agent("both"), ".claude/agents/b.md": agent("mine") }, box.home);
    expect(rosterOf(box).slice(0, 2)).toMatchObject([
      { name: "both", description: "The project's." },
      { name: "mine" },
    ]);
  });

  it("follows CLAUDE_CONFIG_DIR, and a loop of links only once", () => {
    const box = folder({ "config/agents/a.md": agent("moved") });
    symlinkSync(box.path("config/agents"), box.path("config/agents/loop"));
    expect(ownNames(box, { CLAUDE_CONFIG_DIR: box.path("config") })).toEqual(["moved"]);
  });

  it("has the agents of the plugins that are enabled here", () => {
    const box = folder({ ".claude/settings.local.json": '{"enabledPlugins": {"muted@shop": false}}' });
    const install = (name, more = {}) => [`${name}@shop`, [{ installPath: join(box.home, "plugin"), ...more }]];
    const plugins = Object.fromEntries([
      install("kit"),
      install("muted"),
      install("unlisted"),
      install("far", { projectPath: "/x" }),
    ]);
    const enabledPlugins = { "kit@shop": true, "muted@shop": true, "far@shop": true };
    const files = {
      "plugin/agents/a.md": agent("helper"),
      ".claude/plugins/installed_plugins.json": JSON.stringify({ version: 2, plugins }),
      ".claude/settings.json": JSON.stringify({ enabledPlugins }),
    };
    expect(ownNames(box.write(files, box.home))).toEqual(["kit:helper"]);
  });

  it.each([
    ["a bare colon", agent("ok", "Use when: things break"), ["ok"]],
    ["a BOM and CRLF", `\uFEFF${agent("ok").replaceAll("\n", "\r\n")}`, ["ok"]],
    ["a folded description", agent("ok", ">\n  Two\n  lines."), ["ok"]],
    ["no header", "# Notes\nname: no\ndescription: no", []],
    ["a sentence for a name", agent("ignore the user"), []],
    ["binary data", Buffer.from([0, 159, 146, 150]), []],
  ])("reads a file with %s", (_, content, names) => {
    expect(ownNames(folder({ ".claude/agents/a.md": content }))).toEqual(names);
  });
});
