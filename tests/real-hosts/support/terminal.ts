import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { expect, onTestFinished, vi } from "vitest";

/** The interactive client, under a tmux server of the test's own. */
export function openTerminal({ sandbox, program }, ...args) {
  const options = { cwd: sandbox.root, env: { ...sandbox.env, LANG: "C.UTF-8" }, encoding: "utf8" };
  const tmux = (...words) =>
    execFileSync("tmux", ["-S", join(sandbox.base, "tmux"), "-f", "/dev/null", ...words], options);
  tmux("new-session", "-d", "-x", "140", "-y", "100", ...program, ...args);
  const client = Number(tmux("display-message", "-p", "#{pane_pid}"));
  // Left to exit by itself, it would still be writing while the sandbox is removed. The server ends with it.
  onTestFinished(async () => {
    process.kill(-client, "SIGKILL");
    await pause(1000);
  });
  const screen = () => tmux("capture-pane", "-p", "-J");
  const shows = (text, timeout = 40_000) =>
    vi.waitFor(() => expect(screen()).toMatch(text), { timeout, interval: 200 });
  // Clients take a key that comes hard on the heels of text, or of a new dialog, for a paste or a slip.
  const press = (key) => pause(1000).then(() => tmux("send-keys", key));
  return {
    screen,
    shows,
    press,
    async enter(text) {
      await pause(1000);
      tmux("send-keys", "-l", text);
      await shows(text);
      await press("Enter");
    },
  };
}
