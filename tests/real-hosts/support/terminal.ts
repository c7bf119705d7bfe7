import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";

/** The interactive client, under a tmux server of the test's own. */
export function openTerminal({ sandbox, program }, ...args) {
  const options = { cwd: sandbox.root, env: { ...sandbox.env, LANG: "C.UTF-8" }, encoding: "utf8" };
  const tmux = (...words) =>
    execFileSync("tmux", ["-S", join(sandbox.base, "tmux"), "-f", "/dev/null", ...words], options);
  tmux("new-session", "-d", "-x", "140", "-y", "100", ...program, ...args);
  onTestFinished(() => void tmux("kill-server"));
  const screen = () => tmux("capture-pane", "-p", "-J");
  const shows = (text) => vi.waitFor(() => expect(screen()).toMatch(text), { timeout: 40_000, interval: 200 });
  const press = (key) => tmux("send-keys", key);
  return {
    screen,
    shows,
    press,
    async enter(text) {
      tmux("send-keys", "-l", text);
      await shows(text);
      // Clients take an Enter that comes hard on the heels of text for part of a paste.
      await new Promise((resolve) => setTimeout(resolve, 500));
      press("Enter");
    },
  };
}
