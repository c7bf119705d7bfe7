// V8 compiles a function when it is first called, and caches only what it has compiled. So the build makes the
// commonest calls once, each adding to the cache that the one before it left.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const PRELOAD = fileURLToPath(new URL("save-compiled.cjs", import.meta.url));
const FILES = {
  ".agent-settings.yml": "# The gate\nprompt_optimizer:\n  enabled: true\n  mode: advisory\n",
  "package.json": '{ "scripts": { "test": "vitest run" }, "dependencies": { "react": "19.0.0" } }',
  "login.ts": "",
};
const CLEAR = "Add a test for `parseUser()` in login.ts, then remove the old flag. Don't change the API.";
const PROMPTS = [
  "improve it",
  CLEAR,
  "Why does the login page crash?\nTypeError: user is undefined\n    at login (login.ts:3:1)",
  "Drop the users table in production, and speed up the search",
  "Añade un botón para exportar los pedidos",
  "修复登录页面的错误",
];

function calls(cwd) {
  const hook = (event) => [["hook", "claude", "--from", "project"], JSON.stringify({ cwd, ...event })];
  return [
    ...PROMPTS.map((prompt, index) => hook({ session_id: `first-${index}`, prompt })),
    hook({ session_id: "first-0", prompt: "now the same for the other page" }),
    hook({ session_id: "first-0", prompt: "and delete the old one too" }),
    hook({ session_id: "run", prompt: `/work ${CLEAR}` }),
    hook({ session_id: "run", hook_event_name: "Stop" }),
    ...PROMPTS.slice(0, 4).map((prompt) => [["work", "--stdin"], prompt]),
    [["score", CLEAR]],
    [["mcp"]],
  ];
}

/** A call that fails, as for want of git, only leaves less in the cache. */
export function warmUp(command) {
  const home = mkdtempSync(join(tmpdir(), "workgate-warm-up-"));
  const cwd = join(home, "project");
  // None of the builder's settings, keys or V8 flags may reach these calls.
  const options = { cwd, env: { HOME: home, PATH: process.env.PATH }, timeout: 30_000 };
  try {
    mkdirSync(cwd);
    for (const [name, content] of Object.entries(FILES)) writeFileSync(join(cwd, name), content);
    spawnSync("git", ["init"], options);
    for (const [args, input] of calls(cwd)) {
      spawnSync(process.execPath, ["--require", PRELOAD, resolve(command), ...args], { ...options, input });
    }
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
