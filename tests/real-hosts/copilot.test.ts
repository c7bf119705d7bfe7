import { expect, test } from "vitest";
import { TYPO } from "../src/hosts/prompts.js";
import { sharedCases } from "./support/cases.js";
import { copilot } from "./support/clients.js";
import { startHost } from "./support/host.js";
import { interactiveCases } from "./support/interactive-cases.js";

sharedCases(copilot);
interactiveCases(copilot);

test("Claude Code's hooks, which Copilot also reads, neither block it nor fire twice", async () => {
  const host = await startHost(copilot, { init: ["--host", "claude"], global: false });
  await host.say(`/work ${TYPO.prompt}`, copilot.write(host.sandbox.path("a.txt"), "a"));
  expect([host.runs.length, host.sandbox.read("a.txt")]).toEqual([1, "a"]);
});
