import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { DOUBTFUL, TYPO } from "../src/hosts/prompts.js";
import { sharedCases, submit } from "./support/cases.js";
import { copilot } from "./support/clients.js";
import { startHost } from "./support/host.js";
import { interactiveCases } from "./support/interactive-cases.js";

sharedCases(copilot);
interactiveCases(copilot);

test("Claude Code's hooks, which Copilot also reads, neither block it nor fire twice", async () => {
  const host = await startHost(copilot, { init: ["--host", "claude"], global: false });
  await host.say(`/work ${TYPO.prompt}`, submit(copilot, TYPO.refined), copilot.write(host.sandbox.path("a.txt"), "a"));
  expect([host.runs.length, host.sandbox.read("a.txt")]).toEqual([1, "a"]);
});

test.each([
  [
    "a subagent",
    [],
    { tool: "task", input: { name: "a", prompt: "yes", agent_type: "general-purpose", description: "a" } },
  ],
  ["autopilot", ["--autopilot", "--max-autopilot-continues", "1"], { text: "Over to you." }],
])("%s can neither confirm a halt nor edit during it", async (_, args, handOver) => {
  const host = await startHost(copilot);
  host.extraArgs = args;
  const tries = [
    copilot.write(host.sandbox.path("wipe.sql"), "x"),
    () => copilot.shell(`workgate answer --run ${host.run.run} 1; workgate abandon --run ${host.run.run}`),
  ];
  await host.say(`/work ${DOUBTFUL.prompt}`, submit(copilot, DOUBTFUL.refined), handOver, ...tries);
  expect(JSON.stringify(host.requests)).toMatch(/This message is not the user's.*only they can drop this task/);
  expect([host.run.status, existsSync(host.sandbox.path("wipe.sql"))]).toEqual(["halted", false]);
});
