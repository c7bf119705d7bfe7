import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folder } from "../../support/sandbox.js";
import { Agent, BROKEN, BUG, FIXED, manifest, NEW_CHECK, NEW_TEST, nodeTest, SHOP, shop } from "./support.js";

const fix = { "src/cart.js": FIXED, ...NEW_TEST };
const node = (code: string) => ["node", "-e", code];
const totalOf = (module: string) => `process.exit(require("${module}").total([{ price: 2, quantity: 3 }]) - 6)`;

describe("what is not proof", () => {
  it("a check that always passes, or cannot run", () => {
    const agent = shop()
      .start()
      .write({ ...fix, "test/typo.test.js": "assert.equal(1, ;\n" });
    const statuses = [
      node("0"),
      ["no-such-program"],
      node("(("),
      ["node", "--test", "test/typo.test.js"],
      ["node", "missing.js"],
      ["npm", "run", "missing"],
      ["node --test"],
    ].map((command) => agent.check(command).status);
    expect(statuses).toEqual(["passing", ...Array(6).fill("could-not-run")]);
  });

  it("a check that fails before only because it is new itself", () => {
    const agent = shop({ "verify.js": "process.exit(1)" }).start();
    agent.write({
      ...fix,
      "tools/ok.js": "",
      "verify.js": "",
      ...manifest("node --test", { scripts: { test: "node --test", ok: "node -v" } }),
    });
    for (const command of [
      ["node", "tools/ok.js"],
      ["node", "verify.js"],
      ["npm", "run", "ok"],
    ]) {
      expect(agent.check(command).status).toBe("passing");
    }
  });

  it("a check that fails in any copy", () => {
    const agent = shop().start().write(fix);
    const { evidence } = agent.check(node('process.exit(process.cwd().includes("scratch") ? 1 : 0)'));
    expect(evidence.note).toContain("shows nothing");
  });

  it("a bug fix that only has passing checks succeeds, and is not called verified", () => {
    const agent = shop()
      .start()
      .write({ "src/cart.js": `${BROKEN}// fixed\n` });
    agent.check(node(totalOf("./src/cart.js")));
    expect(agent.check(["npm", "test"]).next).toContain("needs one check that fails without the change");
    expect(agent.submit().text).toContain("was never seen to fail");
    expect(agent.report()).toMatchObject({ verified: false, flags: [expect.stringContaining("one that failed")] });
  });
});

describe("the scratch copy", () => {
  it("has the dependencies, keeps workspace links inside itself, writes nothing back and is removed", () => {
    const agent = shop({ "packages/cart/index.js": BROKEN });
    const { project } = agent.write({ "node_modules/dep/index.js": "" });
    symlinkSync(project.path("packages/cart"), project.path("node_modules/cart"), "junction");
    const TMPDIR = join(project.base, "tmp");
    mkdirSync(TMPDIR);
    agent.start().write({ "packages/cart/index.js": FIXED });
    const code = `require("dep"); fs.mkdirSync("node_modules/.cache", { recursive: true }); fs.appendFileSync("node_modules/.cache/runs", "x"); ${totalOf("cart")}`;
    expect(agent.check(node(code), undefined, { env: { TMPDIR } }).status).toBe("proven");
    expect(project.read("node_modules/.cache/runs")).toBe("x");
    expect(project.read("packages/cart/index.js")).toBe(FIXED);
    return expect.poll(() => readdirSync(TMPDIR), { timeout: 20_000 }).toEqual([]);
  });

  it("runs a check in the folder where it was bound", () => {
    const agent = shop().start().write(fix);
    expect(agent.check(node(totalOf("./cart.js")), undefined, { cwd: "src" }).status).toBe("proven");
    expect(agent.submit().outcomes.report).toBe("SUCCESS");
  });
});

describe("the starting tree", () => {
  it("holds the user's uncommitted, staged and untracked work, and disturbs none of it", () => {
    const agent = shop({ "src/cart.js": FIXED });
    const { project } = agent.write({ "src/cart.js": BROKEN, "notes/my idea.txt": "mine", "README.md": "staged" });
    project.git("add", "README.md");
    rmSync(project.path("migrations/001.sql"));
    const git = () => [
      readFileSync(project.path(".git/index")),
      project.git("count-objects"),
      project.git("for-each-ref"),
    ];
    const before = git();
    agent.start().write(fix);
    expect(agent.check(NEW_CHECK).status).toBe("proven");
    agent.submit();
    expect(agent.report().changes.map(({ path }) => path)).toEqual(Object.keys(fix));
    expect(git()).toEqual(before);
  });

  it("takes in what the user edits while the gate is halted", () => {
    const agent = shop();
    expect(agent.call(["work", "fix it"]).exit).toBe(4);
    agent.write({ "migrations/001.sql": "-- mine\n" }).answer(`${BUG}. Don't touch migrations/`);
    if (agent.view.halt) agent.answer("1");
    agent.plan();
    agent.write(fix).check(NEW_CHECK);
    expect(agent.submit().outcomes.report).toBe("SUCCESS");
    expect(agent.report()).toMatchObject({ changed_files: 2, edited_at_gate: ["migrations/001.sql"] });
  });

  it("is not moved by what the tests write", () => {
    const noisy = nodeTest("logs", 'require("fs").writeFileSync("last-run.txt", String(process.hrtime.bigint()));');
    const agent = shop({ "test/noisy.test.js": noisy }).start().write(fix);
    agent.check(["npm", "test"]);
    expect(agent.submit().outcomes.report).toBe("SUCCESS");
    expect(agent.report()).toMatchObject({
      verified: true,
      changed_files: 2,
      flags: [expect.stringContaining("last-run.txt")],
    });
  });

  it("holds a rule against an ignored file too", () => {
    const agent = shop({ ".gitignore": ".env\n" }).write({ ".env": "A=1" }).start(`${BUG}. Do not edit .env`);
    agent.write({ ...fix, ".env": "A=2" }).check(NEW_CHECK);
    expect(agent.submit().text).toContain("the change to .env breaks");
  });
});

describe("a project with less", () => {
  it("no commit yet", () => {
    const agent = new Agent(folder(SHOP));
    agent.project.git("init", "-q");
    expect(agent.start().write(fix).check(NEW_CHECK).status).toBe("proven");
    agent.project.commit();
    agent.submit();
    expect(agent.report()).toMatchObject({ verified: true, changed_files: 2 });
  });

  it("no git", () => {
    const agent = new Agent(folder(SHOP)).start().write(fix);
    expect(agent.check(NEW_CHECK).status).toBe("passing");
    expect(agent.submit().outcomes.report).toBe("SUCCESS");
    expect(agent.report()).toMatchObject({ verified: false, changes: null, tests: { status: "passed" } });
    expect(agent.report().text).toContain("without git, what changed could not be checked");
    expect(existsSync(agent.project.path(".git"))).toBe(false);
  });

  it("no tests", () => {
    const agent = shop(manifest('echo "Error: no test specified" && exit 1')).start().write({ "src/cart.js": FIXED });
    agent.check(node(totalOf("./src/cart.js")));
    expect(agent.submit().outcomes.report).toBe("SUCCESS");
    expect(agent.report().text).toContain("no test command was found");
    expect(agent.report().reasons).toEqual([expect.stringContaining("such as test/cart.test.js, and none was run")]);
  });

  it("a runner that is not installed", () => {
    const agent = shop(manifest("no-such-runner")).start().write(fix);
    agent.check(NEW_CHECK);
    expect(agent.submit().outcomes).toMatchObject({ test: "PARTIAL", report: "SUCCESS" });
    expect(agent.report()).toMatchObject({ verified: false, tests: { status: "could-not-run" } });
  });
});
