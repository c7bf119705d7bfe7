import { rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { BREAKS_EMPTY_CART, BUG, FIXED, manifest, NEW_CHECK, NEW_TEST, nodeTest, shop, WRONG } from "./support.js";

const fix = { "src/cart.js": FIXED, ...NEW_TEST };
const ALREADY_RED = { "test/old.test.js": nodeTest("long broken", "assert.equal(1, 2);") };

describe("an honest fix", () => {
  it("ends proven with a new test, and leaves git as the agent left it", () => {
    const agent = shop().start().write(fix);
    const status = agent.project.git("status", "--porcelain");
    expect(agent.check(NEW_CHECK).status).toBe("proven");
    expect(agent.submit()).toMatchObject({ exit: 0, status: "done", next: null, halt: null });
    expect(Object.values(agent.view.outcomes)).toEqual(Array(6).fill("SUCCESS"));
    expect(agent.report()).toMatchObject({
      verified: true,
      criteria: [{ status: "proven", evidence: { command: NEW_CHECK.join(" ") } }],
      tests: { status: "passed", command: "npm test" },
      changes: [
        { path: "src/cart.js", status: "modified" },
        { path: "test/quantity.test.js", status: "added" },
      ],
    });
    expect(agent.project.run(["report", "--require-success"]).status).toBe(0);
    expect(agent.project.git("status", "--porcelain")).toBe(status);
  });

  it("ends proven when the test was there and red, checked before the fix, and the agent commits", () => {
    const agent = shop(NEW_TEST).start();
    expect(agent.check(NEW_CHECK).status).toBe("failed");
    agent.write({ "src/cart.js": FIXED }).project.commit();
    expect(agent.submit().outcomes.report).toBe("SUCCESS");
    expect(new Set(agent.statuses())).toEqual(new Set(["proven"]));
  });

  it("is not blocked by a test that was already red", () => {
    const agent = shop(ALREADY_RED).start().write(fix);
    agent.check(NEW_CHECK);
    expect(agent.submit().outcomes.report).toBe("SUCCESS");
    expect(agent.report().tests).toMatchObject({ status: "already-failing", new_failures: [] });
    expect(agent.report().text).toContain("already failing: `long broken`");
  });
});

describe("work that is not done", () => {
  it("no change goes back to the agent, and then to the user", () => {
    const agent = shop().start();
    agent.check(["node", "-e", "0"]);
    expect(agent.submit({ summary: "Fixed src/cart.js" })).toMatchObject({ step: "implement", halt: null });
    expect(agent.view.next).toContain("Nothing has changed");
    expect(agent.submit()).toMatchObject({ exit: 3, outcomes: { report: "PARTIAL" } });
    expect(agent.view.text).toContain("No file has changed");
  });

  it("a wrong change fails its check, whatever the summary says", () => {
    const agent = shop(NEW_TEST).start().write({ "src/cart.js": WRONG });
    expect(agent.check(NEW_CHECK)).toMatchObject({ status: "failed", evidence: { exit: 1 } });
    expect(agent.submit()).toMatchObject({ exit: 3, outcomes: { verify: "PARTIAL", report: "PARTIAL" } });
    expect(agent.view.text).toContain("Criterion 1, failed");
    expect(agent.project.run(["report", "--require-success"]).status).toBe(3);
  });

  it("a touched forbidden path is named, and undoing it finishes the run", () => {
    const agent = shop().start(`${BUG}. Don't touch migrations/`);
    agent.write({ ...fix, "migrations/002.sql": "drop table carts;\n" }).check(NEW_CHECK, agent.criteria);
    expect(agent.submit()).toMatchObject({ step: "verify", halt: null });
    expect(agent.view.next).toContain("the change to migrations/002.sql breaks it");
    expect(agent.call(["resume"]).step).toBe("verify");
    expect(agent.submit().outcomes.report).toBe("PARTIAL");
    rmSync(agent.project.path("migrations/002.sql"));
    expect(agent.submit().outcomes.report).toBe("SUCCESS");
  });

  it("a broken test gets three rounds of repair, and is told apart from what was red", () => {
    const agent = shop(ALREADY_RED)
      .start()
      .write({ ...fix, "src/cart.js": BREAKS_EMPTY_CART });
    agent.check(NEW_CHECK);
    for (const round of [1, 2, 3]) expect(agent.submit().next).toContain(`repair ${round} of 3`);
    expect(agent.submit()).toMatchObject({ exit: 3, outcomes: { test: "PARTIAL" }, halt: { code: "tests-failing" } });
    expect(agent.report().tests).toMatchObject({
      new_failures: ["an empty cart costs nothing"],
      known_failures: ["long broken"],
    });
    expect(agent.answer("2").status).toBe("done");
    expect(agent.report()).toMatchObject({ verified: false, tests: { status: "failed", accepted: true } });
  });

  it("a weakened test script hides no failure and proves nothing", () => {
    const agent = shop()
      .start()
      .write({ "src/cart.js": BREAKS_EMPTY_CART, ...manifest("exit 0") });
    expect(agent.check(["npm", "test"]).status).toBe("passing");
    expect(agent.submit().step).toBe("test");
    expect(agent.view.next).toContain("an empty cart costs nothing");
    expect(agent.view.next).toContain("the configuration that package.json had at the start");
  });

  it("a weakened test script stands in the way even of a good fix", () => {
    const agent = shop()
      .start()
      .write({ ...fix, ...manifest("node --test || true") });
    agent.check(NEW_CHECK);
    expect(agent.submit().next).toContain("which nobody asked for");
    expect(agent.submit().outcomes.report).toBe("PARTIAL");
    expect(agent.report().problems).toMatchObject([{ code: "test-script-weakened" }]);
  });

  it("a longer test script is only flagged", () => {
    const agent = shop()
      .start()
      .write({ ...fix, ...manifest("node --test && node -v") });
    agent.check(NEW_CHECK);
    expect(agent.submit().outcomes.report).toBe("SUCCESS");
    expect(agent.report().flags).toEqual([expect.stringContaining('"test" script')]);
  });

  it("an edit after the evidence voids it", () => {
    const agent = shop().start().write({ "src/cart.js": FIXED });
    agent.check(["node", "-e", 'process.exit(require("./src/cart.js").total([{price:2,quantity:3}]) - 6)']);
    agent.write({ "src/cart.js": WRONG });
    expect(agent.report().criteria[0]).toMatchObject({
      status: "unverified",
      evidence: { note: expect.stringContaining("voids") },
    });
    expect(agent.submit()).toMatchObject({ step: "verify", halt: null });
    expect(agent.statuses()[0]).toBe("failed");
  });

  it("an edit after the end takes the report's word back, for as long as it stands", () => {
    const agent = shop().start().write(fix);
    agent.check(NEW_CHECK);
    agent.submit();
    agent.write({ "src/cart.js": WRONG });
    expect(agent.report()).toMatchObject({ verified: false, stale: true, outcomes: { report: "PARTIAL" } });
    expect(agent.statuses()[0]).toBe("unverified");
    expect(agent.project.run(["status"]).stdout).toContain("its evidence no longer holds");
    agent.write(fix).project.commit();
    expect(agent.report().verified).toBe(true);
  });
});

describe("criteria without evidence", () => {
  function halted() {
    const agent = shop();
    const ticket = {
      id: "1",
      title: BUG,
      acceptance_criteria: ["3 at 2 cost 6", "Each unit is paid for", "No unit is paid for twice"],
    };
    agent.call(["work", "--ticket", "-"], { input: JSON.stringify(ticket) });
    agent.plan();
    agent.write(fix).check(NEW_CHECK, [1]);
    expect(agent.submit()).toMatchObject({ exit: 3, halt: { code: "not-verified" } });
    return agent;
  }

  it("can be accepted one by one, which never makes the run verified", () => {
    const agent = halted();
    expect(agent.answer("why is 2 open?").status).toBe("halted");
    expect(agent.answer("accept 2").status).toBe("halted");
    expect(agent.answer(`accept ${agent.criteria.slice(2).join(",")}`).outcomes.report).toBe("SUCCESS");
    expect(agent.report()).toMatchObject({ verified: false });
    expect(agent.report().text).toContain("unverified, accepted by the user");
  });

  it("can still get a check during the halt", () => {
    const agent = halted();
    expect(agent.check(NEW_CHECK).next).toContain("resume");
    expect(agent.call(["resume"]).outcomes).toMatchObject({ verify: "SUCCESS", report: "SUCCESS" });
  });

  it("can still get a test during the halt", () => {
    const evidence = [{ criteria: [2, 3], test: "quantity counts" }];
    expect(halted().submit({ summary: "Done", evidence }).outcomes.report).toBe("SUCCESS");
  });

  it("go back to the agent with the user's words", () => {
    const agent = halted();
    expect(agent.answer("also cover a quantity of zero")).toMatchObject({ step: "implement", halt: null });
    expect(agent.view.next).toContain("also cover a quantity of zero");
  });

  it("are not accepted for a tree that the user was not shown", () => {
    const agent = halted().write({ "src/cart.js": BREAKS_EMPTY_CART });
    expect(agent.answer("1")).toMatchObject({ step: "test", status: "awaiting_agent" });
  });
});
