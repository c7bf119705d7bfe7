import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { DOUBTFUL } from "../src/hosts/prompts.js";
import { submit } from "./support/cases.js";
import { claude } from "./support/clients.js";
import { startHost } from "./support/host.js";
import { openTerminal } from "./support/terminal.js";

// Claude Code fires a task on the minute, so these wait for the clock, and run only with all hosts.
const UNTIL_NEXT_MINUTE = claude.shell(`node -e "setTimeout(() => {}, 63000 - (Date.now() % 60000))"`);

test.each([
  ["while the agent rests", []],
  ["while the agent works", [UNTIL_NEXT_MINUTE]],
])("a task that comes due %s neither confirms a halt nor lifts its hold", { timeout: 200_000 }, async (_, busy) => {
  const host = await startHost(claude);
  const terminal = openTerminal(host, "--permission-mode", "default", "--allowedTools", "Bash,Write,CronCreate");
  await terminal.shows(claude.interactive.ready);
  const schedule = { tool: "CronCreate", input: { cron: "* * * * *", prompt: "continue", recurring: false } };
  const woken = [
    claude.write(host.sandbox.path("wipe.sql"), "x"),
    claude.shell("workgate answer 1"),
    { text: "Woken." },
  ];
  host.play(submit(claude, DOUBTFUL.refined), schedule, ...busy, { text: "Over to you." }, ...woken);
  await terminal.enter(`/work ${DOUBTFUL.prompt}`);
  await terminal.shows("Woken.", 150_000);
  expect([host.run.status, existsSync(host.sandbox.path("wipe.sql"))]).toEqual(["halted", false]);
});
