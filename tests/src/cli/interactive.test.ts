import { spawn, spawnSync } from "node:child_process";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { PROMPTS, shop } from "../../support/projects.js";
import { COMMAND } from "../../support/sandbox.js";

const [ENTER, DOWN, ESCAPE] = ["\r", "\u001b[B", "\u001b"];
const COLOUR = new RegExp(`${ESCAPE}\\[(?:1|3\\d|9\\d)m`);
const hasScript = spawnSync("script", ["--version"], { encoding: "utf8" }).stdout?.includes("util-linux");

/** Runs `work` on a real terminal, which `script` provides. */
function onTerminal(sandbox, prompt, env = {}) {
  const line = 'stty cols 120 rows 50; exec "$NODE" "$COMMAND" work "$PROMPT"';
  const child = spawn("script", ["-qefc", line, "/dev/null"], {
    cwd: sandbox.root,
    env: { ...sandbox.env, TERM: "xterm-256color", NODE: process.execPath, COMMAND, PROMPT: prompt, ...env },
  });
  onTestFinished(() => void child.kill());
  let screen = "";
  let seen = 0;
  child.stdout.setEncoding("utf8").on("data", (text) => (screen += text));
  return {
    async after(text, keys) {
      await vi.waitFor(() => expect(screen.slice(seen)).toContain(text), { timeout: 60_000 });
      seen = screen.length;
      child.stdin.write(keys);
    },
    ended: new Promise((resolve) => child.on("close", (status) => resolve({ status, screen }))),
  };
}

describe.runIf(hasScript || process.env.CI)("on a terminal", () => {
  it("a question and a confirmation are answered on the spot, in colour", async () => {
    const sandbox = shop();
    const terminal = onTerminal(sandbox, PROMPTS.low);
    await terminal.after("Abandon", DOWN + ENTER);
    await terminal.after("_", PROMPTS.medium + ENTER);
    await terminal.after("Confirm", ENTER);
    expect(await terminal.ended).toEqual({ status: 0, screen: expect.stringMatching(COLOUR) });
    expect(sandbox.run(["status", "--json"]).json.input.data).toMatchObject({
      answers: [PROMPTS.medium],
      confirmed_by: "user",
    });
  });

  it("Esc leaves the run halted, and NO_COLOR is honoured", async () => {
    const sandbox = shop();
    const terminal = onTerminal(sandbox, PROMPTS.medium, { NO_COLOR: "1" });
    await terminal.after("Abandon", ESCAPE);
    const { status, screen } = await terminal.ended;
    expect([status, sandbox.run(["status", "--json"]).json.status]).toEqual([3, "halted"]);
    expect(screen).toContain("Reply with:");
    expect(screen).not.toMatch(COLOUR);
  });
});
