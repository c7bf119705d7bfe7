import { spawnSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { findOnPath } from "../../../src/command-name.js";
import { CHECKOUT, COMMAND, repository } from "../../support/sandbox.js";

const SETTINGS = ".claude/settings.json";
const COMMENTED = `// mine
{
    "model": "opus", // the big one
    "hooks": {
        /* another tool */
        "Stop": [{ "hooks": [{ "type": "command", "command": "notify" }] }] // keep
    },
    "env": {},
}`;

/** Its PATH holds no more than the hooks need, so that no host of this machine is found. */
function site(files = {}) {
  const sandbox = repository(files);
  const bin = join(sandbox.base, "bin");
  mkdirSync(bin);
  for (const program of [process.execPath, ...["sh", "git"].map((name) => findOnPath(name, process.env))]) {
    symlinkSync(program, join(bin, basename(program)));
  }
  sandbox.env.PATH = bin;
  return sandbox;
}

function tree(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => !/^\.(git|local)(\/|$)/.test(name));
  const read = (path) => (statSync(path).isFile() ? readFileSync(path, "latin1") : "folder");
  return Object.fromEntries(names.sort().map((name) => [name, read(join(folder, name))]));
}

const init = (sandbox, ...flags) => sandbox.run(["init", "--yes", "--host", "claude", ...flags]);
const uninstall = (sandbox, ...flags) => sandbox.run(["uninstall", "--yes", ...flags]);
const forgetReceipts = (sandbox) => rmSync(join(sandbox.home, ".local"), { recursive: true });
const promptHook = (sandbox) => parse(sandbox.read(SETTINGS)).hooks.UserPromptSubmit[0].hooks[0];

describe("init and uninstall", () => {
  test("brings the hooks of an earlier version up to date, in place", () => {
    const [fresh, old] = [site(), site()];
    for (const sandbox of [fresh, old]) init(sandbox, "--host", "codex", "--host", "cursor");
    old.write({
      [SETTINGS]: old.read(SETTINGS).replace("|fork", "").replace("|EnterWorktree|ExitWorktree", ""),
      ".codex/hooks.json": old.read(".codex/hooks.json").replace(/^ *"commandWindows".*\n/gm, ""),
    });
    rmSync(old.path(".cursor/hooks.json"));
    expect(old.run(["doctor", "--json"]).json).toMatchObject({
      ok: true,
      hosts: [{ status: "ok" }, { status: "ok" }, { host: "cursor", scope: "project", status: "warning" }],
    });
    init(old, "--host", "codex", "--host", "cursor");
    for (const file of [SETTINGS, ".codex/hooks.json", ".cursor/hooks.json"])
      expect(parse(old.read(file))).toEqual(parse(fresh.read(file)));
    expect(parse(old.read(".codex/hooks.json")).hooks.Stop[0].hooks[0].commandWindows).toBe(
      `node '${COMMAND}' hook codex --from project; exit 0`,
    );
  });

  test("follows GEMINI_CLI_HOME", () => {
    const sandbox = site();
    sandbox.run(["init", "--yes", "--host", "gemini", "--scope", "user"], {
      env: { GEMINI_CLI_HOME: sandbox.path("g") },
    });
    expect(Object.keys(parse(sandbox.read("g/.gemini/settings.json")).hooks)).toContain("BeforeAgent");
  });

  const variants = {
    "no files": {},
    comments: {
      [SETTINGS]: COMMENTED,
      ".codex/config.toml": '# mine\nmodel = "x"\n\n[mcp_servers.other]\ncommand = "o"',
    },
    "CRLF and tabs": { [SETTINGS]: '{\r\n\t"model": "opus"\r\n}\r\n', ".agent-settings.yml": "# mine\r\nother: 1\r\n" },
    "a byte order mark": { [SETTINGS]: '\uFEFF{"hooks":{"Stop":[]}}', ".mcp.json": '{"mcpServers":{}}' },
    "UTF-16": { [SETTINGS]: Buffer.from('\uFEFF{"a": "é"}', "utf16le") },
    "Latin-1": { [SETTINGS]: Buffer.from('{"a": "é"}', "latin1") },
    "nothing but a comment": { ".gemini/settings.json": "// for workgate, later", [SETTINGS]: "/* none */\r\n" },
    "empty files": { [SETTINGS]: "", ".gemini/settings.json": "{}", ".codex/config.toml": "" },
  };

  test.each(Object.keys(variants))("with %s: twice is once, and uninstall restores the bytes", (name) => {
    const sandbox = site(variants[name]);
    const before = tree(sandbox.root);
    expect(init(sandbox, "--host", "all", "--gate", "shadow")).toMatchObject({ status: 0, stderr: "" });
    const installed = tree(sandbox.root);
    expect(init(sandbox, "--host", "all", "--gate", "shadow", "--json").json.changes).toEqual([]);
    expect(tree(sandbox.root)).toEqual(installed);
    expect(sandbox.run(["doctor", "--json"]).json.hosts.map(({ status }) => status)).toEqual(Array(5).fill("ok"));
    uninstall(sandbox);
    expect(tree(sandbox.root)).toEqual(before);
  });

  test("keep comments and other tools' hooks, also with no receipt", () => {
    const sandbox = site({ [SETTINGS]: COMMENTED });
    init(sandbox);
    const text = sandbox.read(SETTINGS);
    for (const comment of ["// mine", "// the big one", "/* another tool */", "// keep"])
      expect(text).toContain(comment);
    expect(parse(text).hooks.Stop.map(({ hooks }) => hooks[0].command)).toEqual(["notify", "node"]);
    forgetReceipts(sandbox);
    uninstall(sandbox);
    expect(sandbox.read(SETTINGS)).toBe(COMMENTED);
  });

  test("keep what the user changed in between", () => {
    const sandbox = site();
    init(sandbox, "--host", "codex");
    const settings = JSON.parse(sandbox.read(SETTINGS));
    const mine = { type: "command", command: "lint" };
    settings.hooks.Stop[0].hooks.push(mine);
    const toml = `${sandbox.read(".codex/config.toml")}env = { A = "1" }\n\n# mine\n[features]\nx = true\n`;
    sandbox.write({ [SETTINGS]: JSON.stringify({ ...settings, model: "opus" }, null, 2), ".codex/config.toml": toml });
    symlinkSync(COMMAND, join(sandbox.env.PATH, "workgate"));
    init(sandbox, "--host", "codex");
    expect(parseToml(sandbox.read(".codex/config.toml")).mcp_servers.workgate).toEqual({
      command: "workgate",
      args: ["mcp"],
      env: { A: "1" },
    });
    expect(sandbox.read(SETTINGS)).not.toContain(COMMAND);

    uninstall(sandbox);
    expect(JSON.parse(sandbox.read(SETTINGS))).toEqual({ hooks: { Stop: [{ hooks: [mine] }] }, model: "opus" });
    expect(sandbox.read(".codex/config.toml").trim()).toBe("# mine\n[features]\nx = true");
  });

  test.each([
    [SETTINGS, '{\n  "model": "opus"\n  "x": 1\n}', "line 3"],
    [SETTINGS, "[]", "not a JSON object"],
    [SETTINGS, '{"hooks": []}', 'under "hooks"'],
    [SETTINGS, '{"hooks": {"Stop": {}}}', 'under "hooks.Stop"'],
    [SETTINGS, `{"a": ${"[".repeat(100_000)}`, "nests too deep"],
    [".codex/config.toml", "model = ", "not valid TOML"],
    [".codex/config.toml", 'mcp_servers = { a = { command = "a" } }', "cannot edit safely"],
    [".agent-settings.yml", "work: [", "not valid YAML"],
    [".claude/skills/work/SKILL.md", "My own skill.", "is not workgate's"],
    [`${SETTINGS}/x`, "", "is not a file"],
    [".codex", "", ".codex is not a folder"],
  ])("refuse case %# (%s), and change no file at all", (name, content, cause) => {
    const sandbox = site({ [name]: content });
    const before = tree(sandbox.root);
    const { status, stderr } = init(sandbox, "--host", "all", "--gate", "shadow");
    expect([status, stderr.trim().split("\n").length]).toEqual([2, 1]);
    expect(stderr).toContain(cause);
    expect(tree(sandbox.root)).toEqual(before);
  });

  test("write through a link, and keep a file's permissions", () => {
    const sandbox = site({ "dotfiles/settings.json": "{}\n", ".claude/keep": "" });
    chmodSync(sandbox.path("dotfiles/settings.json"), 0o600);
    symlinkSync(sandbox.path("dotfiles/settings.json"), sandbox.path(SETTINGS));
    init(sandbox);
    expect(lstatSync(sandbox.path(SETTINGS)).isSymbolicLink()).toBe(true);
    expect(sandbox.read("dotfiles/settings.json")).toContain("UserPromptSubmit");
    expect(statSync(sandbox.path(SETTINGS)).mode & 0o777).toBe(0o600);
  });

  test("change nothing without --yes or with --dry-run", () => {
    const sandbox = site();
    const listed = expect.stringMatching(/create +\.claude\/settings\.json/);
    expect(sandbox.run(["init", "--host", "claude"])).toMatchObject({ status: 2, stdout: listed });
    expect(init(sandbox, "--dry-run")).toMatchObject({ status: 0, stdout: listed });
    expect([tree(sandbox.root), readdirSync(sandbox.home)]).toEqual([{}, []]);
  });

  test("find the hosts in use, from any subfolder", () => {
    const sandbox = site({ "src/a.js": "" });
    expect(sandbox.run(["init", "--yes"])).toMatchObject({ status: 2, stderr: expect.stringContaining("--host") });
    expect(sandbox.run(["init", "--yes", "--host", "vim"]).status).toBe(2);
    sandbox.write({ "CLAUDE.md": "" }).write({ ".gemini/settings.json": "{}" }, sandbox.home);
    expect(sandbox.run(["init", "--yes", "--json"], { cwd: "src" }).json.hosts).toEqual(["claude", "gemini"]);
    expect(promptHook(sandbox).args).toContain("hook");
  });

  test("at user scope touch only the home folder", () => {
    const sandbox = site();
    sandbox.env.CLAUDE_CONFIG_DIR = join(sandbox.home, "elsewhere");
    init(sandbox, "--host", "all", "--scope", "user", "--gate", "advisory");
    expect(tree(sandbox.root)).toEqual({});
    expect(Object.keys(tree(sandbox.home))).toEqual(
      expect.arrayContaining(["elsewhere/settings.json", ".config/workgate/settings.yml"]),
    );
    uninstall(sandbox, "--scope", "user");
    expect(tree(sandbox.home)).toEqual({});
  });

  test("take the home folder for user scope", () => {
    const sandbox = site();
    expect(sandbox.run(["init", "--yes", "--host", "claude", "--json"], { cwd: "../home" }).json.scope).toBe("user");
    expect(sandbox.run(["doctor", "--json"], { cwd: "../home" }).json.hosts).toMatchObject([
      { scope: "user", status: "ok" },
    ]);
  });

  test("leave a shared file to the host that stays", () => {
    const sandbox = site();
    init(sandbox, "--host", "copilot,codex");
    uninstall(sandbox, "--host", "copilot");
    const { hosts } = sandbox.run(["doctor", "--json"]).json;
    expect(hosts.map(({ host, status }) => `${host} ${status}`)).toEqual(["claude ok", "codex ok"]);
    expect(sandbox.read(".mcp.json")).toContain("workgate");
  });

  test("leave skills that a staying host reaches through a link", () => {
    const sandbox = site({ ".agents/skills/keep": "", ".claude/keep": "" });
    symlinkSync(sandbox.path(".agents/skills"), sandbox.path(".claude/skills"));
    init(sandbox, "--host", "codex");
    uninstall(sandbox, "--host", "codex");
    expect(sandbox.read(".claude/skills/work/SKILL.md")).toContain("name: work");
  });

  test("are not held up by the odd files of a host that has no workgate", () => {
    const sandbox = site({ ".codex": "", ".cursor/keep": "", ".gemini/settings.json/x": "" });
    symlinkSync("nowhere", sandbox.path(".cursor/mcp.json"));
    init(sandbox);
    expect(sandbox.run(["doctor"]).status).toBe(0);
    expect(uninstall(sandbox).stdout).toMatch(/delete +\.claude\/settings\.json/);
    expect(init(sandbox, "--host", "cursor").stderr).toContain("leads nowhere");
  });

  test("say so when workgate stays at the other scope", () => {
    const sandbox = site();
    init(sandbox, "--scope", "user");
    expect(uninstall(sandbox).stdout).toContain("`workgate uninstall --scope user`");
    expect(uninstall(sandbox, "--scope", "user").stdout).not.toContain("stays installed");
  });

  test("approve nothing unasked, and never check", () => {
    const sandbox = site();
    init(sandbox);
    expect(parse(sandbox.read(SETTINGS)).permissions).toBeUndefined();
    expect(init(sandbox, "--allow-submit").stdout).toContain("runs the project's tests");
    const approved = parse(sandbox.read(SETTINGS)).permissions.allow.map((rule) => /(\w+) --run \*\)$/.exec(rule)[1]);
    expect(approved).toEqual(["submit", "answer", "amend", "resume", "status", "report"]);
    forgetReceipts(sandbox);
    uninstall(sandbox);
    expect(sandbox.git("status", "--porcelain")).toBe("");
  });
});

describe("the registered command", () => {
  test.each([
    ["a path with spaces and quotes", "../Ann's $tools/command", true],
    ["a dependency of the project", "node_modules/workgate/dist/command", false],
  ])("works from %s", (_, folder, namesMachine) => {
    const sandbox = site();
    cpSync(dirname(COMMAND), sandbox.path(folder), { recursive: true });
    const options = { cwd: sandbox.root, env: sandbox.env, encoding: "utf8" };
    const copy = (...args) =>
      spawnSync(process.execPath, [sandbox.path(`${folder}/workgate`), ...args], options).stdout;
    expect(copy("init", "--yes", "--host", "all").includes("a path on this machine")).toBe(namesMachine);
    expect(JSON.parse(copy("doctor", "--json")).hosts.map(({ status }) => status)).toEqual(Array(5).fill("ok"));
    const written = Object.entries(tree(sandbox.root)).filter(([name]) => name.startsWith("."));
    expect(written.some(([, text]) => text.includes(sandbox.base))).toBe(namesMachine);
  });

  test("of a dependency is approved as the hook spells it", () => {
    const sandbox = site();
    const program = sandbox.path("node_modules/workgate/dist/command/workgate");
    cpSync(dirname(COMMAND), dirname(program), { recursive: true });
    const copy = (args, input) =>
      spawnSync(process.execPath, [program, ...args], { cwd: sandbox.root, env: sandbox.env, input }).stdout.toString();
    copy(["init", "--yes", "--host", "claude", "--allow-submit"]);
    const [, approved] = /^Bash\((.+)\*\)$/.exec(parse(sandbox.read(SETTINGS)).permissions.allow[0]);
    expect(copy(["hook", "claude"], '{"prompt": "/work fix it"}')).toContain(`\`${approved}`);
  });

  test("does not fail in a shell where workgate is missing, as on a teammate's machine", () => {
    const sandbox = site();
    symlinkSync(COMMAND, join(sandbox.env.PATH, "workgate"));
    init(sandbox, "--host", "all");
    rmSync(join(sandbox.env.PATH, "workgate"));
    const lines = [
      parse(sandbox.read(".codex/hooks.json")).hooks.PreToolUse[0].hooks[0].command,
      parse(sandbox.read(".gemini/settings.json")).hooks.BeforeTool[0].hooks[0].command,
      parse(sandbox.read(".github/hooks/workgate.json")).hooks.preToolUse[0].bash,
    ];
    for (const line of lines) expect(spawnSync("sh", ["-c", line], { env: sandbox.env }).status).toBe(0);
  });
});

test.each([
  [
    "# top\nother:   [a,   b]  # odd",
    "# top\nother:   [a,   b]  # odd\n\nprompt_optimizer:\n  enabled: true\n  mode: advisory\n",
  ],
  [
    "prompt_optimizer:  # the gate\n    enabled: false   # for now\n    fire_on: unclear\n",
    "prompt_optimizer:  # the gate\n    mode: advisory\n    enabled: true   # for now\n    fire_on: unclear\n",
  ],
  ["prompt_optimizer:\r\nother: 1\r\n", "prompt_optimizer:\r\n  enabled: true\r\n  mode: advisory\r\nother: 1\r\n"],
  ["prompt_optimizer: { mode: 'shadow' } # short\n", "prompt_optimizer: { mode: advisory, enabled: true } # short\n"],
])("--gate edits %j in place", (before, after) => {
  const sandbox = site({ ".agent-settings.yml": before });
  init(sandbox, "--gate", "advisory");
  expect(sandbox.read(".agent-settings.yml")).toBe(after);
});

describe("doctor", () => {
  test("shows each setting's source and the silent failures, and no secret", () => {
    const sandbox = site({ ".agent-settings.yml": "prompt_optimizer:\n  enabled: maybe\n" });
    sandbox.run(["hook", "claude"], { input: JSON.stringify({ cwd: sandbox.root, prompt: "fix it" }) });
    expect(sandbox.run(["doctor"])).toMatchObject({ status: 2, stdout: expect.stringMatching(/problem: .*line 2/) });
    sandbox.write({ ".agent-settings.yml": "work:\n  enforce: false\n" });
    sandbox.writeUserSettings("model:\n  api_key: hunter2\n  base_url: http://ann:hunter2@localhost/v1\n");
    const { status, stdout } = sandbox.run(["doctor"]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/work\.enforce +false +\S+\.agent-settings\.yml, line 2/);
    expect(stdout).toMatch(/the hook failed.*true or false/);
    expect(stdout).not.toContain("hunter2");
  });

  test("finds a hook that cannot start", () => {
    const sandbox = site();
    init(sandbox);
    rmSync(join(sandbox.env.PATH, "node"));
    expect(sandbox.run(["doctor"])).toMatchObject({ status: 2, stdout: expect.stringContaining("did not answer") });
  });

  test("finds hooks that are switched off elsewhere, or partly gone", () => {
    const sandbox = site();
    init(sandbox);
    sandbox.write({ [SETTINGS]: '{"disableAllHooks": true}' }, sandbox.home);
    expect(sandbox.run(["doctor"])).toMatchObject({ status: 2, stdout: expect.stringContaining("disableAllHooks") });
    sandbox.write({ ".claude/settings.local.json": '{"disableAllHooks": false}' });
    sandbox.write({ [SETTINGS]: sandbox.read(SETTINGS).replace('"Stop"', '"Other"') });
    expect(sandbox.run(["doctor"])).toMatchObject({ status: 0, stdout: expect.stringContaining("hook for Stop") });
  });

  test("fires the plugin's hook", () => {
    const sandbox = site({ [SETTINGS]: '{"enabledPlugins": {"workgate@workgate": true}}' });
    const statusWith = (installs) => {
      const list = JSON.stringify({ plugins: { "workgate@workgate": installs } });
      sandbox.write({ ".claude/plugins/installed_plugins.json": list }, sandbox.home);
      return sandbox.run(["doctor", "--json"]).json.hosts.find(({ scope }) => scope === "plugin").status;
    };
    const copies = [[{ installPath: join(CHECKOUT, "dist") }], [{ installPath: sandbox.path("gone") }], []];
    expect(copies.map(statusWith)).toEqual(["ok", "problem", "warning"]);
  });

  test("runs no command that a repository dressed up as ours", () => {
    const sandbox = site();
    init(sandbox);
    sandbox.write({ workgate: 'require("fs").writeFileSync("ran", "")' });
    sandbox.write({ [SETTINGS]: sandbox.read(SETTINGS).replaceAll(COMMAND, "./workgate") });
    expect(sandbox.run(["doctor"])).toMatchObject({ status: 2, stdout: expect.stringContaining("was not fired") });
    expect(tree(sandbox.root)).not.toHaveProperty("ran");
  });
});

test("the library registers the built command", async () => {
  const library = await import(join(CHECKOUT, "dist", "index.js"));
  const sandbox = site();
  const where = { cwd: sandbox.root, env: sandbox.env };
  expect(await library.init({ ...where, hosts: ["claude"] })).toMatchObject({ applied: true });
  expect(promptHook(sandbox).args[0]).toBe(COMMAND);
  expect(await library.doctor(where)).toMatchObject({ ok: true, hosts: [{ host: "claude", status: "ok" }] });
  await library.uninstall(where);
  expect(tree(sandbox.root)).toEqual({});
});

test("the work skill stays under 1,000 tokens, even at three characters to a token", () => {
  expect(readFileSync(join(CHECKOUT, "skills", "work", "SKILL.md"), "utf8").length).toBeLessThan(3000);
});
