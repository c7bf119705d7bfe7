import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { expectRefusal, PROMPTS, shop } from "../../support/projects.js";
import { folder } from "../../support/sandbox.js";

const start = (sandbox, prompt, options = {}) => sandbox.run(["work", prompt, "--json"], options).json.run;
const inConversation = (id) => ({ env: { CLAUDE_CODE_SESSION_ID: id } });
const latestRevision = (sandbox, run) =>
  `.workgate/runs/${run}/${readdirSync(sandbox.path(`.workgate/runs/${run}`))
    .sort()
    .at(-1)}`;

describe("which run a command means", () => {
  it("starts a new run and keeps the old one", () => {
    const sandbox = shop();
    const runs = [start(sandbox, PROMPTS.medium), start(sandbox, PROMPTS.low)];
    const listed = sandbox.run(["list", "--json"]).json;
    expect(listed.map(({ run, status }) => [run, status])).toEqual(runs.toReversed().map((run) => [run, "halted"]));
  });

  it("refuses to choose between two halted runs", () => {
    const sandbox = shop();
    const [first, second] = [start(sandbox, PROMPTS.medium), start(sandbox, PROMPTS.medium)];
    expectRefusal(sandbox.run(["answer", "1"]), new RegExp(`--run: ${second}, ${first}`));
    expect(sandbox.run(["abandon", "--run", second]).status).toBe(0);
    expect(sandbox.run(["answer", "1", "--json"]).json.run).toBe(first);
  });

  it("gives an answer to the one run that asked for it", () => {
    const sandbox = shop();
    const halted = start(sandbox, PROMPTS.medium);
    start(sandbox, PROMPTS.high);
    expect(sandbox.run(["answer", "1", "--json"]).json.run).toBe(halted);
  });

  it("keeps conversations apart", () => {
    const sandbox = shop();
    const [mine] = ["a", "b"].map((id) => start(sandbox, PROMPTS.medium, inConversation(id)));
    expect(sandbox.run(["status", "--json"], inConversation("a")).json.run).toBe(mine);
    expectRefusal(sandbox.run(["answer", "1"], inConversation("c")), /no run here/);
  });

  it("gives a path-like conversation id nothing", () => {
    const sandbox = shop();
    start(sandbox, PROMPTS.medium, inConversation("../../escape"));
    expect(readdirSync(sandbox.path(".workgate")).sort()).toEqual([".gitignore", "runs"]);
  });
});

describe("where runs are kept", () => {
  it("has one root from any subfolder, and leaves git status clean", () => {
    const sandbox = shop();
    const run = start(sandbox, PROMPTS.low, { cwd: "src/cart" });
    expect(sandbox.run(["status", "--json"], { cwd: "docs" }).json.run).toBe(run);
    expect(existsSync(sandbox.path("src/cart/.workgate"))).toBe(false);
    expect(sandbox.git("status", "--porcelain")).toBe("");
  });

  it.each(["HOME", "TMPDIR"])("does not let a run in %s capture the folders below it", (variable) => {
    const sandbox = folder();
    const env = { [variable]: sandbox.base };
    start(sandbox, PROMPTS.low, { cwd: "..", env });
    expect(sandbox.run(["list", "--json"], { env }).json).toEqual([]);
  });

  it("keeps worktrees apart", () => {
    const sandbox = shop();
    sandbox.git("worktree", "add", "-q", join(sandbox.base, "second"));
    const runs = [".", "../second"].map((cwd) => start(sandbox, PROMPTS.low, { cwd }));
    const listed = [".", "../second"].map((cwd) => sandbox.run(["list", "--json"], { cwd }).json.map(({ run }) => run));
    expect(listed).toEqual(runs.map((run) => [run]));
  });

  it("writes nothing until there is something to keep", () => {
    const sandbox = folder();
    expect(sandbox.run(["list"]).stdout).toBe("There are no runs here.\n");
    expectRefusal(sandbox.run(["status"]), /no run here/);
    expect(readdirSync(sandbox.root)).toEqual([]);
  });

  it("gives prompts with no Latin letters ids of their own", () => {
    const sandbox = folder();
    const runs = [start(sandbox, "修一下"), start(sandbox, "修一下")];
    expect(runs[0]).not.toBe(runs[1]);
    for (const run of runs) expect(run).toMatch(/^\d{8}-\d{6}-\w{4}$/);
  });
});

describe("a run that cannot be read", () => {
  it.each(["nope", "../..", "a/b"])("is unknown as %j", (id) => {
    expectRefusal(shop().run(["status", "--run", id]), /there is no run/);
  });

  it.each([
    ["cut short", (text) => text.slice(0, 80), /is damaged.*not a JSON object/],
    ["empty", () => "", /is damaged/],
    ["of the wrong shape", (text) => text.replace('"status":"halted"', '"status":"lost"'), /is damaged.*status/],
    ["wrong inside a step's memory", (text) => text.replace('"phase":"confirming"', '"phase":7'), /is damaged.*phase/],
    ["from a newer release", (text) => text.replace('"format":2', '"format":99'), /format 99.*update workgate/],
  ])("when %s gets one line, and harms no other", (_, damage, cause) => {
    const sandbox = shop();
    const [broken, sound] = [start(sandbox, PROMPTS.medium), start(sandbox, PROMPTS.medium)];
    const file = latestRevision(sandbox, broken);
    const damaged = damage(sandbox.read(file));
    sandbox.write({ [file]: damaged });

    expectRefusal(sandbox.run(["answer", "1", "--run", broken]), cause);
    expect(sandbox.run(["list", "--json"]).json).toHaveLength(2);
    expect(sandbox.run(["answer", "1", "--run", sound]).status).toBe(0);
    expect(sandbox.read(file)).toBe(damaged);
  });

  it("does not pass its answer on to an older run", () => {
    const sandbox = shop();
    start(sandbox, PROMPTS.medium);
    const latest = start(sandbox, PROMPTS.medium);
    sandbox.write({ [latestRevision(sandbox, latest)]: "{" });
    expectRefusal(sandbox.run(["answer", "1"]), new RegExp(`${latest} is damaged`));
  });
});
