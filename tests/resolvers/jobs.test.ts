import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { describe, expect, it, onTestFinished } from "vitest";
import { Attempt } from "../../resolvers/commands/attempt.js";
import { runJob, StillRunning, stopJobs } from "../../resolvers/commands/job.js";
import { livenessOf } from "../../resolvers/commands/liveness.js";
import { CHECKOUT, folder } from "../support/sandbox.js";

const SOON = { timeout: 30_000 };
const HELD = "echo $$ >>starts; while [ ! -e go ]; do sleep 0.02; done; echo done $$";

function jobOf(script: string, env = {}) {
  const project = folder();
  const job = join(project.base, "job");
  const command = { argv: ["sh", "-c", script], cwd: project.root, env: { ...project.env, ...env }, seconds: 100 };
  const starts = () => (existsSync(project.path("starts")) ? project.read("starts").trim().split("\n") : []);
  onTestFinished(() => Attempt.latestIn(job)?.end());
  let calls = 0;
  return {
    project,
    job,
    command,
    starts,
    run: (waiting = {}) => runJob(job, () => command, { until: Date.now() + 100_000, progress() {}, ...waiting }),
    /** As a caller whose time is already up. */
    ask: () => runJob(job, () => command, { until: Date.now() - 1000 * ++calls, progress() {} }),
    release: () => project.write({ go: "" }),
    async started(count = 1) {
      await expect
        .poll(() => starts().length === count && !!Attempt.latestIn(job)?.process("command"), SOON)
        .toBe(true);
      const attempt = Attempt.latestIn(job);
      return { attempt, supervisor: attempt.process("supervisor"), child: attempt.process("command") };
    },
  };
}

describe("a job", () => {
  it("runs in the user's environment, less git's repository", async () => {
    const { output } = await jobOf("env", { GIT_DIR: "/x", GIT_INDEX_FILE: "/x/i", FORCE_COLOR: "1", CI: "" }).run();
    expect(output).not.toMatch(/^(?:GIT_DIR|GIT_INDEX_FILE|NO_COLOR)=/m);
    expect(output.split("\n")).toEqual(expect.arrayContaining(["FORCE_COLOR=1", "CI=", "GIT_AUTHOR_NAME=test"]));
  });

  it("is started once for eight processes, and all get its result", async () => {
    const { project, job, command, starts, release } = jobOf(HELD);
    const contents = `import { runJob } from "./resolvers/commands/job.js";
      process.send("ready");
      process.once("message", ({ job, command }) =>
        runJob(job, () => command, { until: Infinity, progress() {} }).then((r) => process.send(r.output, () => process.exit())));`;
    const outfile = join(project.base, "ask.cjs");
    buildSync({
      stdin: { contents, resolveDir: CHECKOUT },
      bundle: true,
      platform: "node",
      outfile,
      logLevel: "error",
    });
    const callers = Array.from({ length: 8 }, () => spawn(process.execPath, [outfile], { stdio: [0, 1, 2, "ipc"] }));
    await Promise.all(callers.map((caller) => once(caller, "message")));
    const outputs = callers.map((caller) => once(caller, "message"));
    for (const caller of callers) caller.send({ job, command });
    release();
    const told = (await Promise.all(outputs)).map(([output]) => output);
    expect(starts()).toHaveLength(1);
    expect(told).toEqual(Array(8).fill(`done ${starts()[0]}\n`));
  });

  it("remembers a failure, and not a full disk", async () => {
    const failing = jobOf("echo $$ >>starts; exit 1");
    expect(await failing.run()).toEqual(await failing.run());
    expect(failing.starts()).toHaveLength(1);

    const full = jobOf("[ -e go ] || { echo 'write: No space left on device'; exit 1; }");
    expect((await full.run()).exit).toBe(1);
    full.release();
    expect((await full.run()).exit).toBe(0);
  });

  it("can be started after its preparation threw", async () => {
    const { job, run } = jobOf("true");
    const prepare = () => JSON.parse("no room");
    await expect(runJob(job, prepare, { until: 0, progress() {} })).rejects.toThrow(SyntaxError);
    expect((await run()).exit).toBe(0);
  });

  it("goes on when the wait is aborted", async () => {
    const { run, started, release, starts } = jobOf(HELD);
    const abort = new AbortController();
    const waiting = expect(run({ signal: abort.signal })).rejects.toThrow(StillRunning);
    await started();
    abort.abort();
    await waiting;
    release();
    expect((await run()).exit).toBe(0);
    expect(starts()).toHaveLength(1);
  });

  it("is stopped with its folder", async () => {
    const { job, ask, started } = jobOf(HELD);
    await expect(ask()).rejects.toThrow(StillRunning);
    const { child } = await started();
    stopJobs(job);
    await expect.poll(() => livenessOf(child), SOON).toBe("ended");
  });
});

describe.runIf(process.platform === "linux")("a supervisor", () => {
  it("that gets no CPU is not taken for dead, however old its pulse", async () => {
    const { ask, run, started, release, starts } = jobOf(HELD);
    await expect(ask()).rejects.toThrow(StillRunning);
    const { attempt, supervisor } = await started();
    await expect.poll(() => existsSync(attempt.file("pulse")), SOON).toBe(true);
    process.kill(supervisor.pid, "SIGSTOP");
    try {
      utimesSync(attempt.file("pulse"), 1, 1);
      await expect(ask()).rejects.toThrow(StillRunning);
    } finally {
      process.kill(supervisor.pid, "SIGCONT");
    }
    release();
    expect((await run()).exit).toBe(0);
    expect(starts()).toHaveLength(1);
  });

  it("that died with its caller is replaced, its command is ended, and the next caller stays to the end", async () => {
    const { ask, started, release } = jobOf(HELD);
    await expect(ask()).rejects.toThrow(StillRunning);
    const { supervisor, child } = await started();
    process.kill(supervisor.pid, "SIGKILL");
    await expect.poll(() => livenessOf(supervisor), SOON).toBe("ended");
    const late = ask();
    await started(2);
    await expect.poll(() => livenessOf(child), SOON).toBe("ended");
    release();
    expect((await late).exit).toBe(0);
  });
});
