import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Engine } from "../../../src/engine/engine.js";
import { noteUserReply } from "../../../src/engine/relayed-answer.js";
import { Session } from "../../../src/engine/session.js";
import { engineIn } from "../../support/projects.js";
import { BUG, FIXED, isAlive, NEW_CHECK, NEW_TEST, shop, WRONG } from "./support.js";

const fix = { "src/cart.js": FIXED, ...NEW_TEST };
const IMPATIENT = { env: { WORKGATE_WAIT_SECONDS: "0" } };
const SOON = { timeout: 30_000 };

/** Starts a grandchild, notes its id, and waits until the test lets it go. With an argument it passes at once. */
const SLOW = `
// total()
const fs = require("fs");
const home = process.env.HOME;
if (process.argv[2] || process.cwd().includes("scratch")) process.exit(0);
const child = require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 100000)"]);
fs.appendFileSync(home + "/pids", child.pid + "\\n");
setInterval(() => fs.existsSync(home + "/go") && process.exit(0), 20);
setTimeout(() => process.exit(1), 100000);
`;

function slowShop(settings = "test_command: node slow.js") {
  const agent = shop({ "slow.js": SLOW, ".agent-settings.yml": `work:\n  ${settings}\n` });
  const file = join(agent.project.home, "pids");
  const pids = () => (existsSync(file) ? readFileSync(file, "utf8").trim().split("\n").map(Number) : []);
  return {
    agent,
    pids,
    started: () => expect.poll(() => pids().length, SOON).toBeGreaterThan(0),
    ended: () => expect.poll(() => pids().some(isAlive), SOON).toBe(false),
    release: () => writeFileSync(join(agent.project.home, "go"), ""),
  };
}

describe("a suite that outlasts its caller", () => {
  it("goes on detached, and resume collects it", async () => {
    const { agent, pids, release, ended } = slowShop();
    agent.start().write(fix).check(NEW_CHECK);
    expect(agent.submit(undefined, IMPATIENT)).toMatchObject({
      exit: 0,
      step: "test",
      next_command: expect.stringContaining("resume"),
    });
    release();
    expect(agent.call(["resume"]).outcomes.report).toBe("SUCCESS");
    expect(pids()).toHaveLength(1);
    await ended();
  });

  it("does so from the library too, and runs again if the tree was edited meanwhile", async () => {
    const { agent, pids, release, started } = slowShop();
    agent.start().write({ "src/cart.js": WRONG });
    expect((await engineIn(agent.project, { waitSeconds: 0 }).submit({ summary: "done" })).step).toBe("test");
    await started();
    agent.write(fix);
    release();
    expect((await engineIn(agent.project).resume()).outcomes.test).toBe("SUCCESS");
    expect(pids()).toHaveLength(2);
  });

  it.each([
    ["test", "test_command: node slow.js", NEW_CHECK],
    ["verify", "test_command: node -v", ["node", "-e", 'process.env.SLOW && require("./slow.js")']],
  ])("survives a kill at %s", async (step, settings, check) => {
    const { agent, pids, release, started } = slowShop(settings);
    agent.start().write(fix).check(check);
    const { child, finished } = agent.project.start(["submit"], { input: "summary: done", env: { SLOW: "1" } });
    await started();
    child.kill("SIGKILL");
    await finished;
    expect(agent.call(["status"])).toMatchObject({ step, status: "running" });
    release();
    expect(agent.call(["resume"]).outcomes.report).toBe("SUCCESS");
    expect(pids()).toHaveLength(1);
  });

  it.each([
    ["skip", { status: "skipped" }],
    ["only test/cart.test.js", { status: "passed", narrowed_to: ["test/cart.test.js"] }],
  ])("takes the user's %j, on the record", async (reply, tests) => {
    const { agent, started, ended } = slowShop();
    agent.start().write(fix).check(NEW_CHECK);
    agent.submit(undefined, IMPATIENT);
    await started();
    for (const other of ["only ../project.js", "only --eval=1.0", "yes please"]) {
      expect(agent.project.run(["answer", other]).status).toBe(2);
    }
    expect(agent.answer(reply).status).toBe("done");
    expect(agent.report()).toMatchObject({ tests, verified: reply !== "skip" });
    await ended();
  });

  it("stops when the run is abandoned", async () => {
    const { agent, started, ended } = slowShop();
    agent.start().write(fix).submit(undefined, IMPATIENT);
    await started();
    agent.call(["abandon"]);
    await ended();
  });

  it("in a host, is never run by the hook, nor waived on the agent's word", async () => {
    const { agent, pids, started } = slowShop();
    const options = { cwd: agent.project.root, env: agent.project.env, conversation: "talk", waitSeconds: 0 };
    const hook = new Session({ ...options, hook: "claude" });
    const { run } = await new Engine(hook).work(`${BUG}. No plan.`);
    agent.write(fix);
    expect(await new Engine(hook).submit({ summary: "done" })).toMatchObject({ step: "test", status: "running" });
    expect(pids()).toEqual([]);

    const relay = engineIn(agent.project, options);
    await relay.resume();
    await started();
    expect((await relay.answer("skip")).halt.code).toBe("tests-running");
    noteUserReply(hook, run, "skip");
    expect((await relay.answer("skip")).halt.code).toBe("not-verified");
    noteUserReply(hook, run, "accept 1");
    await expect(relay.answer("accept 1,2,3")).rejects.toMatchObject({ code: "no-consent" });
  });
});

describe("a check", () => {
  it("ends with its whole process group at the time limit", async () => {
    const { agent, started, ended } = slowShop("check_timeout: 3");
    const { status, evidence } = agent.start().check(["node", "slow.js"]);
    expect([status, evidence.note]).toEqual(["could-not-run", expect.stringContaining("time limit")]);
    await started();
    await ended();
  });

  it("is collected by the same command", () => {
    const { agent, pids, release } = slowShop();
    expect(agent.start().check(["node", "slow.js"], undefined, IMPATIENT).next).toContain("still running");
    release();
    expect(agent.check(["node", "slow.js"]).status).toBe("passing");
    expect(pids()).toHaveLength(1);
  });

  it("counts for an agent that submits without collecting it", () => {
    const { agent, release } = slowShop("test_command: node -v");
    agent.start().write(fix).check(["node", "slow.js"], undefined, IMPATIENT);
    release();
    agent.submit();
    expect(agent.report().criteria[0]).toMatchObject({ status: "passing", evidence: { command: "node slow.js" } });
  });

  it("has the head and the tail of its output kept, and no shell", () => {
    const code = 'console.log(process.argv[1] + "\\n" + "x\\n".repeat(5e6) + "last"); process.exitCode = 1';
    const { output } = shop().start().check(["node", "-e", code, "$(date); `id`"]).evidence;
    expect(output).toMatch(/^\$\(date\); `id`\n.*\[output cut\].*last$/s);
    expect(output.length).toBeLessThan(4000);
  });
});
