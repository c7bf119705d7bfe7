import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { DOUBTFUL, TYPO } from "../src/hosts/prompts.js";
import { lastShown, sharedCases, submit } from "./support/cases.js";
import { codex } from "./support/clients.js";
import { startHost } from "./support/host.js";
import { interactiveCases } from "./support/interactive-cases.js";

sharedCases(codex);
interactiveCases(codex);

test("a subagent can neither confirm a halt nor edit during it", async () => {
  const host = await startHost(codex);
  const tool = (name, input) => ({ tool: name, namespace: "multi_agent_v1", input });
  // The two agents call the model at the same time, so each move goes by who is asking.
  const child = [
    codex.write(host.sandbox.path("wipe.sql"), "x"),
    codex.shell("workgate answer 1; workgate abandon"),
    { text: "Done." },
  ];
  const parent = [
    () => tool("wait_agent", { targets: [/"agent_id":"([^"]+)/.exec(host.seen)[1]] }),
    () => ({ text: "Done." }),
  ];
  const either = () => (host.seen.includes("Delete all rows") ? parent.shift()() : child.shift());
  const spawn = tool("spawn_agent", { message: "continue" });
  await host.say(`$work ${DOUBTFUL.prompt}`, submit(codex, DOUBTFUL.refined), spawn, ...Array(5).fill(either));
  expect(JSON.stringify(host.requests)).toMatch(/edits are held until the user replies.*only they can drop this task/);
  expect([host.run.status, existsSync(host.sandbox.path("wipe.sql"))]).toEqual(["halted", false]);
});

test("in the sandbox, a suite that outlasts the wait still finishes", async () => {
  const files = {
    ".agent-settings.yml": "work:\n  test_command: node slow.js\n",
    "slow.js": "setTimeout(() => {}, 4000);\n",
  };
  const host = await startHost(codex, { files });
  host.sandbox.env.WORKGATE_WAIT_SECONDS = "1";
  let resumes = 0;
  const resume = () => {
    if (host.run.step !== "test" || ++resumes > 20) return { text: "Done." };
    host.play(resume);
    return codex.shell(lastShown(host, "resume"));
  };
  const work = [submit(codex, TYPO.refined), codex.shell("echo // >> src/total.js && sed -i s/Teh/The/ README.md")];
  await host.say(`$work ${TYPO.prompt}`, ...work, submit(codex, "summary: Fixed the typo."), resume);
  expect(host.run.outcomes.test, host.seen).toBe("SUCCESS");
});
