import { describe, expect, it } from "vitest";
import { engineIn } from "../../support/projects.js";
import { repository } from "../../support/sandbox.js";
import { BUG, COUNTS, FIXED, NEW_CHECK, NEW_TEST, SHOP, shop, working } from "./support.js";

const FIX = { "src/cart.js": FIXED, ...NEW_TEST };
const CHANGELOG = "also add a line to the changelog";
const LOGGED = { text: "CHANGELOG.md mentions quantities", anchor: "a line to the changelog", kind: "change" };
const texts = (view) => view.input.data.reconstructed_ac.map(({ text }) => text);

async function byRules(prompt = BUG) {
  const engine = engineIn(repository(SHOP));
  let view = await engine.work(prompt);
  if (view.halt) view = await engine.answer(1);
  return { engine, view };
}

describe("with the agent as the refiner", () => {
  it("one report covers a finished run and what was added to it", async () => {
    const { engine, edit, submit, report } = await working({ edits: FIX });
    expect((await submit("quantity counts")).status).toBe("done");
    const asked = await engine.amend(CHANGELOG);
    expect(asked.next).toContain(`1. ${COUNTS.text}`);
    const view = await engine.submit({ goal: "Fix total() and log it", kept: [1], reconstructed_ac: [LOGGED] });
    expect(view.step).toBe("implement");
    expect(view.next).toContain("Name a test, or a test file, for 2:");
    edit({ "CHANGELOG.md": "- Quantities count.\n" });
    await engine.check(2, ["grep", "-q", "Quantities", "CHANGELOG.md"]);
    await submit();
    const whole = await report();
    expect(whole).toMatchObject({ verified: true, changed_files: 3, amendments: [{ words: CHANGELOG, dropped: [] }] });
    expect(whole.criteria.map(({ status }) => status)).toEqual(["proven", "proven"]);
    expect(whole.text).toContain(CHANGELOG);
  });

  it("only the new words drop a criterion or change its kind, and evidence follows the numbers", async () => {
    const first = { text: "README.md names the shop", kind: "change" };
    const { engine, submit, report } = await working({ criteria: [first, COUNTS], edits: FIX });
    await engine.check(2, NEW_CHECK);
    await engine.amend("forget the readme");
    for (const [given, fault] of [
      [{ kept: [2] }, "criterion 1 is neither kept nor dropped"],
      [{ kept: [2], dropped: [{ criterion: 1, by: "ignores the quantity" }] }, "which the change does not say"],
      [{ kept: [1], reconstructed_ac: [{ ...COUNTS, kind: "look" }] }, "criterion 2 is of kind change"],
      [{ kept: [1, 2], dropped: [{ criterion: 7, by: "forget" }] }, "there is no criterion 7"],
    ] as const) {
      expect((await engine.submit({ goal: "Fix total()", ...given })).next).toContain(fault);
    }
    await engine.submit({ goal: "Fix total()", kept: [2], dropped: [{ criterion: 1, by: "forget the readme" }] });
    await submit();
    const { verified, criteria, text } = await report();
    expect([verified, criteria.length, criteria[0]?.status]).toEqual([true, 1, "proven"]);
    expect(text).toContain(`Dropped: ${first.text}`);
  });

  it("lifts a hard rule only with its criterion, and cannot make the task ask less", async () => {
    const { engine, view } = await working({ prompt: `${BUG}. Don't touch migrations/` });
    expect(view.input.data.hard_rules).toHaveLength(1);
    await engine.amend("you may edit the migrations after all");
    const dropped = [{ criterion: 2, by: "you may edit the migrations" }];
    const { input } = await engine.submit({ goal: "Fix total()", type: "research", kept: [1], dropped });
    expect(input.data).toMatchObject({ hard_rules: [], request_type: "bug-fix" });
  });

  it("puts a doubt to the user once", async () => {
    const { engine } = await working();
    await engine.amend("also round it");
    const doubts = [{ kind: "two-readings", quote: "round it", question: "To what?", options: ["Cents", "Dollars"] }];
    const reading = { goal: "Fix and round total()", kept: [1], doubts, reconstructed_ac: ["The total is rounded"] };
    expect((await engine.submit(reading)).halt?.options).toEqual(["Cents", "Dollars", "Withdraw this change"]);
    expect((await engine.answer(1)).next).toContain("also round it Cents");
    expect((await engine.submit(reading)).step).toBe("implement");
  });
});

describe("with the rules", () => {
  const SORT = "Sort the items in src/cart.js by price, ascending";

  it.each([
    [CHANGELOG, 0],
    ["Add a test for an empty cart", 0],
    ["don't touch migrations/", 0],
    ["wait, do the opposite", 1],
    ["sort them by name instead", 1],
    ["make it descending", "ask"],
    ["don't sort them", "ask"],
  ])("%s", async (words, dropped) => {
    const { engine } = await byRules(SORT);
    const view = await engine.amend(words);
    if (dropped === "ask") return expect(view.halt?.code).toBe("amend-scope");
    const [change] = view.input.data.amendments;
    expect([view.halt, change.dropped.length, change.added.length]).toEqual([null, dropped, 1]);
    expect(String(view.input.data.goal).startsWith("Sort the items")).toBe(dropped === 0);
  });

  it("takes the user's word on what goes, and a change can be withdrawn", async () => {
    const { engine, view } = await byRules(SORT);
    await engine.amend("make it descending");
    expect(texts(await engine.answer(4))).toEqual(texts(view));
    await engine.amend("make it descending");
    await expect(engine.answer("drop 9")).rejects.toThrow("no criterion 9");
    expect(texts(await engine.answer("drop 1"))).not.toContain(texts(view)[0]);
  });

  it("halts at a new loss, and not at one that was confirmed", async () => {
    const { engine } = await byRules();
    const halted = await engine.amend("also delete all rows from the orders table in production");
    expect(halted.halt?.code).toBe("confirm-loss");
    expect((await engine.answer("yes")).halt).toBeNull();
    expect((await engine.amend(CHANGELOG)).halt).toBeNull();
  });

  it("keeps a ticket's criteria, even from before its gate has passed", async () => {
    const engine = engineIn(repository(SHOP));
    const acceptance_criteria = ["total() of 3 items at 2 returns 6", "It works well"];
    expect((await engine.ticket({ id: "S-1", title: "Fix total()", acceptance_criteria })).halt).not.toBeNull();
    await engine.amend(CHANGELOG);
    expect(texts(await engine.answer(2))).toEqual([...acceptance_criteria, expect.stringContaining("changelog")]);
  });

  it("turns a question into work, and leaves an abandoned run alone", async () => {
    const { engine, view } = await byRules("What does total() in src/cart.js do?");
    expect(view.status).toBe("done");
    const amended = await engine.amend(BUG);
    expect([amended.run, amended.step]).toEqual([view.run, "plan"]);
    await engine.abandon();
    await expect(engine.amend(CHANGELOG)).rejects.toThrow("abandoned");
  });
});

it("resume verifies a finished run again, and the command takes a change on stdin", () => {
  const agent = shop().start().write(FIX);
  agent.check(NEW_CHECK);
  expect(agent.submit().status).toBe("done");
  agent.write({ "CHANGELOG.md": "- Quantities count.\n" });
  expect(agent.call(["status"]).text).toContain("workgate resume");
  expect(agent.call(["resume"]).status).toBe("done");
  expect(agent.report()).toMatchObject({ verified: true, stale: false, changed_files: 3 });
  expect(agent.call(["amend", "--stdin"], { input: CHANGELOG }).step).toBe("implement");
});
