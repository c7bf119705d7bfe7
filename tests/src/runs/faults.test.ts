import { spawn } from "node:child_process";
import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { FUZZ_TIMEOUT, runs } from "../../support/fuzz.js";
import { engineIn, expectRefusal, LOSS_PROMPT, PROMPTS, shop } from "../../support/projects.js";
import { CHECKOUT, COMMAND, folder } from "../../support/sandbox.js";

const KILLS = runs(20);
const LIBRARY = pathToFileURL(join(CHECKOUT, "dist/index.js")).href;

/** Makes a function of `fs` fail as a faulty disk would, since no test can fill or protect a real one for every user. */
function faultyDisk(sandbox, name, code) {
  const preload = `
    const fs = require("node:fs");
    fs.${name} = () => { throw Object.assign(new Error("${code}"), { code: "${code}", syscall: "${name}" }); };
    require("node:module").syncBuiltinESMExports();`;
  sandbox.write({ "fault.cjs": preload }, sandbox.base);
  return { env: { NODE_OPTIONS: `--require ${JSON.stringify(join(sandbox.base, "fault.cjs"))}` } };
}

/** A process that corrects a run over and over (a loss keeps it halted), and prints each correction once it is committed. */
function writer(sandbox, run, name, count, env = {}) {
  const program = `
    import { writeSync } from "node:fs";
    import { createEngine } from ${JSON.stringify(LIBRARY)};
    const engine = createEngine();
    for (let n = 0; n < ${count}; n += 1) {
      await engine.answer("add column ${name}_" + n, { run: "${run}" });
      writeSync(1, "add column ${name}_" + n + "\\n");
    }`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", program], {
    cwd: sandbox.root,
    env: { ...sandbox.env, ...env },
  });
  let output = "";
  child.stdout.on("data", (chunk) => (output += chunk));
  const committed = new Promise<string[]>((resolve) =>
    child.on("close", () => resolve(output.split("\n").slice(0, -1))),
  );
  return {
    child,
    committed,
    started: new Promise((resolve) => child.stdout.once("data", resolve).once("close", resolve)),
  };
}

describe("committed state", () => {
  it(`survives ${KILLS} kills at random moments`, FUZZ_TIMEOUT, async () => {
    const sandbox = folder();
    const engine = engineIn(sandbox);
    for (const delay of fc.sample(fc.integer({ min: 0, max: 40 }), { seed: 1, numRuns: KILLS, unbiased: true })) {
      const { run } = await engine.work(LOSS_PROMPT);
      const { child, committed, started } = writer(sandbox, run, "killed", 1000);
      await started;
      await sleep(delay);
      child.kill("SIGKILL");
      const acknowledged = await committed;
      expect(acknowledged).not.toEqual([]);
      expect((await engine.status({ run })).input.data.answers.slice(0, acknowledged.length)).toEqual(acknowledged);
      expect((await engine.answer("1", { run })).outcomes.refine).toBe("SUCCESS");
    }
  });

  it.each([
    ["hard links", () => ({})],
    ["no hard links", (sandbox) => faultyDisk(sandbox, "linkSync", "EPERM").env],
  ])("survives 8 racing writers, with %s", async (_, envOf) => {
    const sandbox = folder();
    const { run } = await engineIn(sandbox).work(LOSS_PROMPT);
    const env = envOf(sandbox);
    const writers = Array.from({ length: 8 }, (_, index) => writer(sandbox, run, `w${index}`, 5, env));
    const acknowledged = (await Promise.all(writers.map(({ committed }) => committed))).flat();
    expect(acknowledged).toHaveLength(40);
    expect((await engineIn(sandbox).status({ run })).input.data.answers.toSorted()).toEqual(acknowledged.toSorted());
  });
});

describe("a write that fails", () => {
  it.each([
    ["fsyncSync", "ENOSPC", /the disk is full/],
    ["mkdirSync", "EROFS", /read-only/],
    ["mkdirSync", "EACCES", /permission is denied/],
  ])("in %s with %s is named, and leaves the run as it was", (name, code, cause) => {
    const sandbox = shop();
    const before = sandbox.run(["work", PROMPTS.medium, "--json"]).json;
    expectRefusal(sandbox.run(["answer", "1"], faultyDisk(sandbox, name, code)), cause);
    expect(sandbox.run(["status", "--json"]).json).toEqual(before);
    expect(readdirSync(sandbox.path(`.workgate/runs/${before.run}`)).join()).not.toContain(".tmp");
  });

  it("is named when a file stands where the folder should", () => {
    expectRefusal(folder({ ".workgate": "" }).run(["work", PROMPTS.low]), /a file is in the way/);
  });

  it("does not follow a link out of the project", () => {
    const sandbox = shop();
    symlinkSync(sandbox.home, sandbox.path(".workgate"));
    expectRefusal(sandbox.run(["work", PROMPTS.low]), /it is a link/);
    expect(existsSync(join(sandbox.home, "runs"))).toBe(false);
  });

  it("to a closed pipe is named, and the run is kept", async () => {
    const sandbox = shop();
    const child = spawn(process.execPath, [COMMAND, "work", PROMPTS.medium], { cwd: sandbox.root, env: sandbox.env });
    child.stdout.destroy();
    let stderr = "";
    child.stderr.on("data", (chunk) => (stderr += chunk));
    await new Promise((resolve) => child.on("close", resolve));
    expect(stderr).toBe("workgate: cannot write the output: the pipe is closed\n");
    expect(sandbox.run(["status", "--json"]).json.status).toBe("halted");
  });
});
