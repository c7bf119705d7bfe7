import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, renameSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { engineIn, expectRefusal, LOSS_PROMPT, PROMPTS, shop } from "../../support/projects.js";
import { CHECKOUT } from "../../support/sandbox.js";

const DAY = 24 * 60 * 60 * 1000;
const daysAgo = (days) => ({ now: () => new Date(Date.now() - days * DAY) });

async function abandonedRun(engine) {
  const { run } = await engine.work(PROMPTS.low);
  await engine.abandon({ run });
  return run;
}

it("keeps prompts to their owner, also in a folder that an earlier release left open", async () => {
  const sandbox = shop().write({ ".workgate/.gitignore": "*\n" });
  chmodSync(sandbox.path(".workgate"), 0o755);
  await engineIn(sandbox, { conversation: "a" }).work(PROMPTS.low);
  const names = ["", ...readdirSync(sandbox.path(".workgate"), { recursive: true, encoding: "utf8" })];
  expect(names).toContain("conversations/a.run");
  expect(names.filter((name) => statSync(sandbox.path(`.workgate/${name}`)).mode & 0o077)).toEqual([".gitignore"]);
});

it("traces each transition, and loads pino for nothing else", () => {
  const sandbox = shop({ "probe.cjs": 'process.on("exit", () => console.error(Object.keys(require.cache).join()));' });
  const work = (env) => sandbox.run(["work", PROMPTS.low], { env: { NODE_OPTIONS: "-r ./probe.cjs", ...env } }).stderr;
  expect(work({})).not.toContain("vendor-pino");
  const lines = work({ WORKGATE_DEBUG: "1" }).split("\n");
  expect(lines.join()).toContain("vendor-pino");
  const logged = lines.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));
  expect(logged).toContainEqual(
    expect.objectContaining({ level: 20, machine: "refine", event: "scored", to: "asking" }),
  );
  expect(logged).toContainEqual(
    expect.objectContaining({
      level: 20,
      machine: "run",
      from: "running",
      event: "halt",
      to: "halted",
      step: "refine",
    }),
  );
});

describe("among many runs", () => {
  function copies(sandbox, run, count) {
    for (let copy = 0; copy < count; copy++) {
      cpSync(sandbox.path(`.workgate/runs/${run}`), sandbox.path(`.workgate/runs/${run}-${copy}`), { recursive: true });
    }
  }
  function status(sandbox) {
    const RECORD_READS_TO = join(sandbox.base, "reads.json");
    const NODE_OPTIONS = `-r ${JSON.stringify(join(CHECKOUT, "tests/support/record-reads.cjs"))}`;
    const result = sandbox.run(["status", "--json"], { env: { NODE_OPTIONS, RECORD_READS_TO } });
    const reads = JSON.parse(readFileSync(RECORD_READS_TO, "utf8")).filter((file) => file.includes(".workgate/runs/"));
    return { result, runsRead: new Set(reads).size };
  }

  it("finds the one old open run without reading the ended ones again", async () => {
    const sandbox = shop();
    const { run } = await engineIn(sandbox, daysAgo(1)).work(PROMPTS.low);
    copies(sandbox, await abandonedRun(engineIn(sandbox)), 40);
    expect(status(sandbox).result.json.run).toBe(run);
    const { result, runsRead } = status(sandbox);
    expect([result.json.run, runsRead]).toEqual([run, 2]);
  });

  it("stops reading once too many are open", async () => {
    const sandbox = shop();
    copies(sandbox, (await engineIn(sandbox).work(PROMPTS.low)).run, 40);
    const { result, runsRead } = status(sandbox);
    expectRefusal(result, /over 5 runs are open/);
    expect(runsRead).toBe(6);
  });
});

describe("prune", () => {
  it("takes old runs that have ended, with all that they kept, and no other", async () => {
    const sandbox = shop().write({ "draft.txt": "uncommitted" });
    const old = await abandonedRun(engineIn(sandbox, { ...daysAgo(40), conversation: "a" }));
    const open = (await engineIn(sandbox, daysAgo(400)).work(PROMPTS.low)).run;
    const recent = await abandonedRun(engineIn(sandbox, daysAgo(2)));
    sandbox.write({ ".workgate/runs/20200101-000000-0000/1.json": "{", [`.workgate/work/${old}/left`]: "" });
    sandbox.write({ ".workgate/conversations/a.schedule": "[]" });
    const everything = () => readdirSync(sandbox.path(".workgate"), { recursive: true }).sort();
    const before = everything();

    const kept = { open: 1, recent: 1, unreadable: 1 };
    expect(sandbox.run(["prune", "--dry-run", "--json"]).json).toEqual({ dry_run: true, removed: [old], kept });
    expect(everything()).toEqual(before);
    expect(sandbox.run(["prune"]).stdout).toBe("Removed 1 run. Kept: 1 open, 1 recent, 1 unreadable.\n");
    expect(everything()).toEqual(before.filter((name) => !name.includes(old) && !name.startsWith("conversations/a.")));

    const engine = engineIn(sandbox);
    expect((await engine.prune({ olderThan: "49h" })).removed).toEqual([]);
    expect((await engine.prune({ olderThan: 0 })).removed).toEqual([recent]);
    expect((await engine.status()).run).toBe(open);
  });

  it("removes nothing on a bad age or a misspelt option", async () => {
    const sandbox = shop();
    const engine = engineIn(sandbox);
    await abandonedRun(engineIn(sandbox, daysAgo(400)));
    expectRefusal(sandbox.run(["prune", "--older-than", "3m"]), /such as 12h, 30d or 8w/);
    for (const options of [{ olderThan: -1 }, { olderThan: "" }, { dry_run: true }, "30d"]) {
      await expect(engine.prune(options)).rejects.toMatchObject({ code: "usage" });
    }
    expect(await engine.list()).toHaveLength(1);
  });

  it("does not follow a link out of the project", async () => {
    const sandbox = shop();
    const run = await abandonedRun(engineIn(sandbox, daysAgo(400)));
    renameSync(sandbox.path(".workgate/runs"), join(sandbox.base, "elsewhere"));
    symlinkSync(join(sandbox.base, "elsewhere"), sandbox.path(".workgate/runs"));
    await expect(engineIn(sandbox).prune()).rejects.toThrow("it is a link");
    expect(existsSync(join(sandbox.base, "elsewhere", run))).toBe(true);
  });
});

describe("stats", () => {
  it("has nothing to say, and writes nothing, before the first run", () => {
    const sandbox = shop();
    expect(sandbox.run(["stats"]).stdout).toBe("There are no runs here.\n");
    expect(existsSync(sandbox.path(".workgate"))).toBe(false);
  });

  it("counts each halt once, by what the user made of it", async () => {
    const sandbox = shop();
    const engine = engineIn(sandbox);
    await engine.work(PROMPTS.high);
    await abandonedRun(engine);
    await engine.answer(PROMPTS.high, await engine.work(PROMPTS.low).then(({ run }) => ({ run })));
    const { run } = await engine.work(LOSS_PROMPT);
    await engine.resume({ run });
    await engine.answer("1", { run });
    await engine.work(PROMPTS.low);
    sandbox.write({ ".workgate/runs/20200101-000000-0000/1.json": "{" });

    expect(await engine.stats()).toMatchObject({ runs: 5, silent: 1, open: 4, abandoned: 1, unreadable: 1 });
    expect(sandbox.run(["stats"]).stdout).toContain(
      "4 halts at the gate: 1 changed the request, 1 confirmed, 1 abandoned, 1 unanswered\n",
    );
  });
});
